"""A player's action in their own words. With no model to rule on it, the words pick one of the present choices."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.asks import Asked
from domain.core.cast import Presence, require
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, Named, RawCommand, Refusal, order
from domain.core.engine.values import token
from domain.core.fields import Pick, Text, among
from domain.core.roll_secrecy import Sight
from domain.core.wording import listed
from domain.core.wording.cues import affirmed, hinted_at
from domain.games.crawler.core.bands import band_of
from domain.games.crawler.core.combat_stats import attacks_of
from domain.games.crawler.core.stats import Stat
from domain.games.crawler.play.choices import Choice, Way, choices_for
from domain.games.crawler.play.town import VisitTown
from domain.games.crawler.play.voices import Spoke
from domain.tools.ai.commands import LONGEST_QUESTION, Act, has_a_game_master
from domain.tools.solo import HERO, WHAT_NOW

STAT_CUES = {
    Stat.STR.value: "force, lift, push, pull, break, smash, bash, climb, haul, shove, heave, kick, pry",
    Stat.INT.value: "think, study, work out, solve, read, examine, recall, figure, decipher",
    Stat.CON.value: "endure, hold my breath, wade, tough, grit, push through, walk through, bear",
    Stat.DEX.value: "sneak, creep, jump, leap, balance, pick, slip, crawl, hide, tiptoe, squeeze",
    Stat.CHA.value: "talk, persuade, lie, bluff, charm, flatter, sing, convince, ask, bribe",
}


def _named(words: str, names: Sequence[str]) -> str | None:
    return next(iter(hinted_at(words, {name: ",".join([name, *name.split()]) for name in names})), None)


def order_meant(game: Game, who: Named, way: Way, words: str) -> RawCommand | None:
    """Of the present choices of one way, the one that the words name, or else the likeliest."""
    choices = {each.subject: each for each in reversed(choices_for(game, who)) if each.way is way}
    if not choices:
        return None
    if way is Way.TOWN:
        return order(VisitTown.name)
    wanted = choices[_named(words, list(filter(None, choices))) or next(reversed(choices))].order
    values = dict(wanted.values)
    if way is Way.ATTACK and (attack := _named(words, [each.name for each in attacks_of(game, who)])):
        values["with"] = attack
    if way is Way.TRY and (stats := hinted_at(words, STAT_CUES)):
        values["stat"] = stats[0]
    return RawCommand(wanted.command, values | ({} if way in (Way.GO_ON, Way.REST) else {"as": token(who)}))


def _way_meant(game: Game, who: Named, choices: Sequence[Choice], words: str) -> Way | None:
    ways = {each.way for each in choices}
    if Way.TRY in ways and hinted_at(words, STAT_CUES):
        return Way.TRY
    hinted = hinted_at(words, {way.value: way.cues for way in Way if way in ways})
    if hinted:
        return Way(hinted[0])
    if Way.ATTACK in ways and _named(words, [each.name for each in attacks_of(game, who)]):
        return Way.ATTACK
    return Way.TRY if Way.TRY in ways else None


class Do(Act, command="do", example="do I swing at the nearest rat"):
    """Say what your crawler does, where the dungeon runs itself."""

    character: Annotated[Named, HERO]

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        if has_a_game_master(context) or not band_of(game, who).is_solo:
            yield from super().decide(context)
            return
        require(game, who, Presence.PLAYING)
        choices, words = choices_for(game, who), affirmed(self.words)
        if not (way := _way_meant(game, who, choices, words)) or not (wanted := order_meant(game, who, way, words)):
            labels = listed((each.label for each in choices), "or") or "wait for the others"
            raise Refusal(f"The dungeon does not follow. Just now you can: {labels}.", WHAT_NOW)
        command = context.commands.command_for(wanted, context)
        yield Spoke(name=who.name, words=context.pen.write(self.words))
        yield from command.decide_if_allowed(context)


class TurnAsked(Asked, topic="crawler.turn-asked.1"):
    @property
    def wording(self) -> str:
        return f"{self.wanted.values['stat']} to get past" if "stat" in self.wanted.values else "to attack"


class AskTurn(Command, command="ask turn", who=Who.STORYTELLER, example="ask turn attack"):
    """Ask a crawler to roll the attack, or the try at an obstacle, that their words describe."""

    button = "Ask for a turn’s roll"
    character: Annotated[Named, HERO]
    way: Annotated[Way, Pick("roll", among((Way.ATTACK, Way.TRY)), bare=True, key="roll")]
    words: Annotated[str, Text("Their words", LONGEST_QUESTION, key="text")] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, who := self.character, Presence.PLAYING)
        if not (wanted := order_meant(context.game, who, self.way, self.words)):
            raise Refusal(f"{who} cannot {self.way} just now.")
        values = {key: value for key, value in wanted.values.items() if key not in ("as", "inspire")}
        yield TurnAsked(who=(who,), wanted=RawCommand(wanted.command, values), label="", stakes="", sight=Sight.PUBLIC)
