"""A player's action in their own words. With no AI they pick a choice, and the odds die answers what is in doubt."""

import re
from dataclasses import replace
from typing import Annotated

from domain.core.campaign import PREFERENCES
from domain.core.engine import Context, Events, Game, Named, Offer, Refusal, Words, order
from domain.core.fields import TITLE_LENGTH
from domain.core.wording import clipped, fold, listed
from domain.core.wording.cues import affirmed, hinted_at
from domain.games.chaos.adventure.encounters import encounter_in
from domain.games.chaos.adventure.market import Buy, Sell, wares
from domain.games.chaos.adventure.resting import Length, Rest
from domain.games.chaos.adventure.trying import Odds, TraitRoll, obstacle_in
from domain.games.chaos.adventure.watches import take_time
from domain.games.chaos.choices import Choice, Way, choices_for
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.gear import carried
from domain.games.chaos.core.rolls import Roll, Rolled
from domain.games.chaos.core.scenes import SCENE, Narrated, decks_referee
from domain.games.chaos.core.sheets import Trait
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Acted, Deed
from domain.games.chaos.refereeing import AskRoll, Wanted
from domain.tools.ai.commands import Act, has_a_game_master
from domain.tools.solo import HERO, WHAT_NOW

TRAIT_CUES = {
    Trait.STR.value: "force, lift, push, pull, break, smash, bash, climb, swim, haul, shove, heave, kick, pry",
    Trait.DEX.value: "sneak, creep, jump, leap, balance, pick, slip, crawl, steal, hide, tiptoe, squeeze",
    Trait.WIL.value: "resist, persuade, lie, bluff, pray, concentrate, recall, study, ignore, think, convince, steel",
}


_MANNERS = {Way.ATTACK: (Way.ALL_OUT, Way.GUARDED), Way.GO_ON: (Way.CREEP,)}
"""They say how a plainer way is done, so they win over it."""
_OPEN_QUESTION = r"(what|who|whose|where|when|why|which|how)s?\b"
_IN_DOUBT = "try, attempt, hope, see if, see whether, look for, find, ask, check, ^is, ^are, ^does, ^do, ^can, ^will"


def _ware_named(game: Game, who: Named, choice: Choice, words: str) -> Deed:
    things = {thing.name: thing for thing, _ in carried(game, who)}
    names = wares(game) if choice.way is Way.BUY else things
    cues = {name: ",".join(word for word in name.split() if word.lower() not in ("and", "of", "a")) for name in names}
    if len(named := hinted_at(words, cues)) == 1:
        return (
            Buy(character=who, ware=named[0]) if choice.way is Way.BUY else Sell(character=who, thing=things[named[0]])
        )
    raise Refusal(f"{choice.label} what?", Offer(choice.label, order(choice.deed.name), opens=True))


def _choices_by_way(game: Game, who: Named, words: str) -> dict[str, Choice]:
    """Of several of one way, such as jobs, the one that the words name, or else the first."""
    said, choices = set(re.findall(r"\w{4,}", fold(words))), dict[str, Choice]()
    for each in sorted(choices_for(game, who), key=lambda each: -len(said.intersection(fold(each.label).split()[1:]))):
        choices.setdefault(each.way.value, each)
    return choices


def deed_meant(game: Game, who: Named, words: str) -> Deed | None:
    """None where nothing is at stake."""
    choices = _choices_by_way(game, who, words)
    is_a_question, words = words.endswith("?"), affirmed(words)
    if is_a_question and re.match(_OPEN_QUESTION, fold(words)):
        raise Refusal("The dice can only say yes or no. Make a guess, as in “Is it a trap?”")
    # A bed is always to be had in a safe place, though it is offered only to someone who needs it.
    has_a_bed = game[SCENE].is_safe and not encounter_in(game)
    open_ways = {way.value: way.cues for way in Way if way.cues and (way in choices or (way is Way.REST and has_a_bed))}
    ways, traits = [] if is_a_question else hinted_at(words, open_ways), hinted_at(words, TRAIT_CUES)
    if (obstacle := obstacle_in(game)) and not is_a_question and (traits or not ways):
        return TraitRoll(
            character=who, trait=obstacle.trait if obstacle.trait in traits or not traits else Trait(traits[0])
        )
    if ways and ways[0] not in choices:
        return Rest(character=who, length=Length.LONG)
    if ways:
        manners = {each.value: each.cues for each in _MANNERS.get(Way(ways[0]), ()) if each in choices}
        choice = choices[next(iter(hinted_at(words, manners)), ways[0])]
        return choice.deed if isinstance(choice.deed, Deed) else _ware_named(game, who, choice, words)
    if foe := encounter_in(game):
        labels = listed((each.label.lower() for each in choices.values()), "or")
        raise Refusal(f"With {foe.name} here, say which you do: {labels}.", WHAT_NOW)
    if traits and not is_a_question:
        return TraitRoll(character=who, trait=Trait(traits[0]))
    return Odds(character=who) if is_a_question or hinted_at(words, {"doubt": _IN_DOUBT}) else None


def asking_for(roll: Roll, label: str) -> AskRoll:
    wanted = Wanted(roll.trait if isinstance(roll, TraitRoll) else roll.name)
    return AskRoll(characters=(roll.character,), roll=wanted, label=clipped(" ".join(label.split()), TITLE_LENGTH))


class _InOwnWords(Deed):
    words: Words
    meant: Deed | None

    def play(self, chance: Chance) -> Events:
        yield Acted(character=self.character, words=self.words)
        is_open_ended = isinstance(self.meant, Odds) or (
            isinstance(self.meant, TraitRoll) and not obstacle_in(chance.game)
        )
        if self.meant is None and decks_referee(chance.game):
            yield Narrated(text="Nothing stands in the way of that.")
        for event in self.meant.play(chance) if self.meant else ():
            if not isinstance(event, Acted):
                yield event
            if is_open_ended and isinstance(event, Rolled):
                yield Narrated(text=chance.draw(Table.FAVOURS if event.succeeds else Table.SETBACKS).whole)
        if isinstance(self.meant, Odds) and not str(self.words).endswith("?"):
            yield from take_time(chance, self.character)


class Do(Act, command="do", example="do I put my shoulder to the door"):
    """Say what your character does, or ask a question that has a yes or a no."""

    character: Annotated[Named, replace(HERO, bare=False)]

    def decide(self, context: Context) -> Events:
        game = context.game
        if has_a_game_master(context):
            return super().decide(context)
        meant = deed_meant(game, self.character, self.words) if decks_referee(game) else None
        if isinstance(meant, Roll) and game[PREFERENCES].physical_dice:
            return asking_for(meant, self.words).decide(context)
        return _InOwnWords(character=self.character, words=context.pen.write(self.words), meant=meant).decide(context)
