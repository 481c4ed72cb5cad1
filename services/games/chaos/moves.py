"""The AI as game master of The Chaos. Its moves are the character's present choices, and a few of its own."""

from collections.abc import Callable, Sequence
from functools import partial

from domain.core.cast import persona
from domain.core.engine import Context, RawCommand, order
from domain.core.fields import NAME_LENGTH, Schema
from domain.games.chaos.adventure.encounters import encounter_in
from domain.games.chaos.adventure.market import Buy, Sell, wares
from domain.games.chaos.choices import Choice, Way, choices_for
from domain.games.chaos.core.gear import carried
from domain.games.chaos.core.rolls import Roll
from domain.games.chaos.core.scenes import SCENE
from domain.games.chaos.core.sheets import Trait, is_alive
from domain.games.chaos.core.turns import Deed
from domain.games.chaos.core.world import AddLore, Region
from domain.games.chaos.own_words import TRAIT_CUES, asking_for
from domain.games.chaos.refereeing import AskRoll
from domain.tools.world.entries import Kind
from services.systems.moves import DESCRIBE, MOST_NAMES, Move, Sample, Values, named_in, one_of, solo_move, text

_MODIFIERS = {"ordinary": 0, "favourable": 1, "risky": -1, "desperate": -2}
_ODDS_CUES = {"ordinary": "^i", "risky": "in a hurry, at a run, blindfolded, one handed, as fast as"}


def _choice(way: Way, context: Context) -> Choice | None:
    who = persona(context)
    choices = choices_for(context.game, who) if who and is_alive(context.game, who) else ()
    return next((each for each in choices if each.way is way), None)


def _is_a_choice(way: Way, context: Context) -> bool:
    return _choice(way, context) is not None


def _chosen(way: Way, values: Values, context: Context) -> Sequence[RawCommand]:
    """A roll is asked for, since it is the player's to make."""
    deed = choice.deed if (choice := _choice(way, context)) else None
    if not isinstance(deed, Deed):
        return []
    return [(asking_for(deed, "") if isinstance(deed, Roll) else deed).order()]


def _is_peaceful(context: Context) -> bool:
    return encounter_in(context.game) is None


def _named(words: str, names: Sequence[str]) -> Schema:
    return one_of(named_in(words, names)[:MOST_NAMES] or names[:MOST_NAMES])


def _own_gear(context: Context) -> list[str]:
    return [item.name for _, item in carried(context.game, who)] if (who := persona(context)) else []


def _trade(way: Way, deed: type[Deed], sample: Sample, items: Callable[[Context], Sequence[str]]) -> Move:
    return solo_move(
        way,
        _is_a_choice,
        purpose=f"the player {way}s gear",
        samples=(sample,),
        fields=lambda context, words: {"item": _named(words, items(context))},
        orders=lambda values, context: [order(deed.name, as_=persona(context), **values)],
    )


def _met(values: Values, context: Context) -> Sequence[RawCommand]:
    region = Region.KEEP if context.game[SCENE].is_safe else Region.REALM
    return [order(AddLore.name, kind=Kind.PERSON, name=values["name"], note=values["who_they_are"], in_=region)]


MOVES = (
    *(solo_move(way, _is_a_choice, orders=partial(_chosen, way)) for way in Way if way.purpose),
    Move(
        name=Way.TEST,
        purpose="the player tries something hard, or tries to get past what is in the way",
        samples=(
            Sample("I force the gate", {"trait": "STR", "odds": "ordinary"}),
            Sample("I creep along the ledge, blindfolded", {"trait": "DEX", "odds": "risky"}),
            Sample("I stare it down", {"trait": "WIL", "odds": "ordinary"}),
            Sample("I leap the gap", {"trait": "DEX", "odds": "ordinary"}),
        ),
        cues=", ".join(["try to", *TRAIT_CUES.values()]),
        field_cues={"trait": TRAIT_CUES, "odds": _ODDS_CUES},
        is_legal=_is_peaceful,
        brief="STR is for force, DEX for nimbleness and stealth, and WIL for nerve and wits.",
        fields=lambda context, words: {"trait": one_of(Trait), "odds": one_of(_MODIFIERS)},
        orders=lambda values, context: [
            order(AskRoll.name, who=persona(context), roll=values["trait"], modifier=_MODIFIERS[values["odds"]])
        ],
        runs_the_game=True,
    ),
    Move(
        name=Way.ODDS,
        purpose="the player asks a question that has a yes or a no",
        samples=(Sample("is there another way out?"),),
        cues="^is, ^are, ^does, ^do, ^can, ^has, ^will",
        is_legal=_is_peaceful,
        orders=lambda values, context: [order(AskRoll.name, who=persona(context), roll="odds")],
        runs_the_game=True,
    ),
    _trade(Way.BUY, Buy, Sample("I buy a lantern", {"item": "Lantern"}), lambda context: list(wares(context.game))),
    _trade(Way.SELL, Sell, Sample("I sell the music box", {"item": "Music box"}), _own_gear),
    Move(
        name="meet someone",
        purpose="the player seeks out someone new to talk to",
        samples=(
            Sample("I look for a priest", {"name": "Father Brannock", "who_they_are": "A priest with a bad knee."}),
        ),
        cues="talk to, speak to, speak with, chat, introduce, find someone, visit",
        is_legal=lambda context: context.game[SCENE].is_safe and _is_peaceful(context),
        brief="Invent the person's name, and say in a few words who they are.",
        fields=lambda context, words: {"name": text(NAME_LENGTH), "who_they_are": text(120)},
        orders=_met,
        runs_the_game=True,
    ),
    DESCRIBE,
)
