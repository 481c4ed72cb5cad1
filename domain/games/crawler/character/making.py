"""Making a crawler, from a ready build or by hand."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from domain.core.cast import CHARACTERS, TAKEN_NAMES, Entered, Presence, check_room, newcomer
from domain.core.commands import Command
from domain.core.engine import Context, Events, Game, Refusal
from domain.core.fields import NAME, NAME_LENGTH, Number, Pick, Text
from domain.core.wording import Option, fold, listed
from domain.games.crawler.core.decks import (
    Card,
    Table,
    Tag,
    any_of,
    boons_on,
    cards_of,
    item_on,
    lines_of,
    read_build,
    read_card,
    skill_on,
    stats_on,
)
from domain.games.crawler.core.items import Item, issue
from domain.games.crawler.core.purses import STARTING_GOLD, Source, share_gold
from domain.games.crawler.core.sheets import HIGHEST_POOL, MOST_LEARNT, Entry, Figure, Gift, SheetWritten, full
from domain.games.crawler.core.stats import USUAL_SCORE, Attack, Skill, Stat, modifier
from domain.games.crawler.core.worlds import WORLD, Tweak, total

USUAL_HB = 10
BARE_EVADE = 10
MOST_POINTS = 64
"""In the five stats together, for a player who sets them by hand."""
BY_HAND = "By hand"
_BLANK = read_build(f"{BY_HAND}: Five stats of your choosing. // Punch (damage 1d4, ranks 1, str)")


class SheetMade(SheetWritten, topic="crawler.sheet-made.1"):
    def told(self) -> str:
        assert self.hb
        figures = [f"{stat} {score}" for stat, score in self.scores] + [f"{self.hb.most} HB"]
        return " · ".join([*figures, listed((*self.attacks, *self.skills))])


def builds(game: Game) -> dict[str, Card]:
    return {card.name: card for card in (*map(read_build, lines_of(game, Table.BUILDS)), _BLANK)}


def kit_of(lines: Sequence[str]) -> tuple[tuple[Attack, ...], tuple[Skill, ...], tuple[Item, ...]]:
    """A part with a stat is an attack or a skill, and any other is an item."""
    cards = [read_card(line) for line in lines[:MOST_LEARNT]]
    learnt = [skill_on(card) for card in cards if stats_on(card)]
    return (
        tuple(each for each in learnt if isinstance(each, Attack)),
        tuple(each for each in learnt if not isinstance(each, Attack)),
        tuple(item_on(card) for card in cards if not stats_on(card)),
    )


def _builds(context: Context) -> Sequence[Option[str]]:
    return [Option(name, name, card.text) for name, card in builds(context.game).items()]


def _races(context: Context) -> Sequence[Option[str]]:
    return [Option(card.name, card.name, str(boons_on(card))) for card in cards_of(context.game, Table.RACES)]


def _ancestry(game: Game, name: str) -> tuple[str, tuple[Gift, ...]]:
    """Any name will do, and one of the roster's brings its traits."""
    card = next((each for each in cards_of(game, Table.RACES) if fold(each.name) == fold(name)), None)
    if not (card and str(boons_on(card))):
        return name, ()
    return card.name, (Gift(name=card.name, source=Entry.RACE, boons=boons_on(card)),)


def _likeliest_build(context: Context) -> str:
    is_by_hand = any(stat.lower() in context.stated for stat in Stat)
    return BY_HAND if is_by_hand else next(iter(builds(context.game)))


def _score(stat: Stat) -> Number:
    return Number(stat, 3, 18, key=stat.lower(), when=lambda context: context.given.get("build") == BY_HAND)


class Create(Command, command="create", example="create Mara Brawler"):
    """Make a crawler, from a ready build or with stats of your own. With no name, one is drawn."""

    button = "Make a crawler"
    verb = "Enter the dungeon"
    called: Annotated[str, NAME] = ""
    build: Annotated[str, Pick("build", _builds, bare=True, suggest=_likeliest_build)]
    strength: Annotated[int | None, _score(Stat.STR)] = None
    intelligence: Annotated[int | None, _score(Stat.INT)] = None
    constitution: Annotated[int | None, _score(Stat.CON)] = None
    dexterity: Annotated[int | None, _score(Stat.DEX)] = None
    charisma: Annotated[int | None, _score(Stat.CHA)] = None
    race: Annotated[str, Text("Race", NAME_LENGTH, seldom=True, recent=_races)] = ""

    @classmethod
    def asks_first(cls, values: Mapping[str, str], context: Context) -> bool:
        return not values

    def decide(self, context: Context) -> Events:
        game, card = context.game, builds(context.game)[self.build]
        check_room(game, context.actor.member)
        scores, (attacks, skills, items) = self._scores(context, card), kit_of(card.more)
        who = newcomer(game, self.called or _drawn_name(context))
        evade = card.tags.get(Tag.EVADE, BARE_EVADE + modifier(scores[Stat.DEX]))
        figures = {Figure.EVADE: evade, Figure.DR: card.tags.get(Tag.DR, 0), Figure.MOVE: 6, Figure.STEP: 1}
        world, (race, gifts) = game[WORLD].facets, _ancestry(game, self.race or "Human")
        hb = card.tags.get(Tag.HB, USUAL_HB + modifier(scores[Stat.CON])) + total(world, Tweak.HB)
        yield Entered(character=who, presence=Presence.PLAYING, player=context.actor.member)
        yield SheetMade(
            character=who,
            scores=tuple(scores.items()),
            figures=(*figures.items(), (Figure.NUMBER, len(game[CHARACTERS]))),
            story=((Entry.RACE, race),),
            gifts=gifts,
            attacks=(*attacks, *(each for facet in world for each in facet.attacks))[:MOST_LEARNT],
            skills=skills,
            hb=full(max(1, min(HIGHEST_POOL, hb))),
            mana=full(max(0, card.tags.get(Tag.MANA, 0) + total(world, Tweak.MANA))),
        )
        yield from share_gold(game, [who], STARTING_GOLD, Source.PURSE)
        for item in items:
            yield from issue(game, who, item)

    def _scores(self, context: Context, card: Card) -> dict[Stat, int]:
        own = (self.strength, self.intelligence, self.constitution, self.dexterity, self.charisma)
        scores = {stat: given or card.tags.get(Tag[stat], USUAL_SCORE) for stat, given in zip(Stat, own, strict=True)}
        if any(own) and (points := sum(scores.values())) > MOST_POINTS and not context.actor.storyteller:
            raise Refusal(f"Those stats come to {points}, and a new crawler has at most {MOST_POINTS} in all.")
        return scores


def _drawn_name(context: Context) -> str:
    name = any_of(context, cards_of(context.game, Table.NAMES)).name[: NAME_LENGTH - 4]
    names = (name, *(f"{name} {count}" for count in range(2, 1000)))
    return next(each for each in names if each not in context.game[TAKEN_NAMES])
