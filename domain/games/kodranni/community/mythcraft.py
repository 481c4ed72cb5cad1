"""The Storyteller crafts a Myth from any mix of effects, and switches each off and on."""

from collections.abc import Callable, Sequence
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import TITLE_LENGTH, Faces, Number, Pick, Several, Text
from domain.core.wording import Option, fold
from domain.games.kodranni.community.myths import (
    EFFECTS,
    MOST_EFFECTS,
    ON_TIDES,
    ON_TRAITS,
    Effect,
    EffectSet,
    Kind,
    active_myths,
    craft,
)
from domain.games.kodranni.sheet.skills import Skill, skills

_KINDS = [
    Option(Kind.FREE_DIE, "Free Exertion die", "One more die, at no cost", ("free die",)),
    Option(Kind.FORCED_COST, "Forced cost", "1 Exertion is lost, with no die for it"),
    Option(Kind.ADVANTAGE, "Advantage", "One tier up"),
    Option(Kind.DISADVANTAGE, "Disadvantage", "One tier down"),
    Option(Kind.OMEN_FACES, "Omen faces", "Flags faces with your text"),
    Option(Kind.PRACTICE, "Practice", "More or less on each award"),
    Option(Kind.GIFTED, "Gifted", "Practice as if the Foundation were 3"),
    Option(Kind.TIDE_START, "Tide start", "+ is toward the foe’s rout"),
    Option(Kind.TIDE_STEP, "Tide step", "Changes the margin per step"),
    Option(Kind.GRANT_TRAIT, "Grant Trait", "For the whole community"),
    Option(Kind.DENY_TRAIT, "Deny Trait", "For the whole community"),
]
_TAKEN_BY = {
    "amount": {Kind.PRACTICE, *ON_TIDES},
    "faces": {Kind.OMEN_FACES},
    "text": {Kind.OMEN_FACES, *ON_TRAITS},
    "skills": {Kind.PRACTICE, Kind.GIFTED},
}


def add_effect(game: Game, myth: Named, effect: Effect) -> EffectSet:
    for key, kinds in _TAKEN_BY.items():
        if effect.kind not in kinds and getattr(effect, key):
            raise Refusal(f"The effect “{effect.kind}” takes no {key}.")
        if effect.kind in kinds and key != "skills" and not getattr(effect, key):
            raise MissingField(key, f"The effect “{effect.kind}” needs its {key}.")
    held = game[EFFECTS.of(myth)]
    if len(held) >= MOST_EFFECTS:
        raise Refusal(f"A Myth has at most {MOST_EFFECTS} effects.", code=Code.LIMIT)
    return EffectSet(myth=myth, place=max(held, default=0) + 1, effect=effect)


def check_title(game: Game, title: str, renamed: Named | None = None) -> None:
    if any(fold(myth.named.name) == fold(title) and myth.named != renamed for myth in active_myths(game)):
        raise Refusal(f"“{title}” is already a Myth. Add to it with “myth effect”.")


def _takes(key: str) -> Callable[[Context], bool]:
    return lambda context: context.given.get("effect") in _TAKEN_BY[key]


def _active(context: Context) -> Sequence[Option[Named]]:
    return [Option(myth.named, myth.named.name) for myth in active_myths(context.game)]


def _effects(context: Context) -> Sequence[Option[int]]:
    effects = context.game[EFFECTS.of(context.given["myth"])] if "myth" in context.given else {}
    return [Option(n, str(each), "On" if each.on else "Off", (each.kind,)) for n, each in effects.items()]


ACTIVE_MYTH = Pick("active Myth", _active, bare=True)
TRIGGER = Text("When it applies", 200, example="Against slavers")
_AMOUNT = Number("Amount", -20, 20, when=_takes("amount"), usual=lambda context: (1, 2, 3, -1, -2, -3))
_FACES = Faces("Omen faces", 20, when=_takes("faces"))
_TEXT = Text("The Omen’s meaning, or the Trait", TITLE_LENGTH, when=_takes("text"))
_SKILLS = Several("Skill (none means all)", skills, when=_takes("skills"))


class CraftMyth(
    Command, command="myth craft", who=Who.STORYTELLER, example="myth craft The Long Winter effect:advantage"
):
    """Craft a Foundation Myth, with its first effect if you like."""

    button = "Craft a Myth"
    verb = "Craft"
    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True)]
    story: Annotated[str, Text("What is told of it", key="summary", is_long=True)] = ""
    trigger: Annotated[str, TRIGGER] = ""
    effect: Annotated[Kind | None, Pick("effect", lambda context: _KINDS)] = None
    amount: Annotated[int, _AMOUNT] = 0
    faces: Annotated[tuple[int, ...], _FACES] = ()
    text: Annotated[str, _TEXT] = ""
    skills: Annotated[tuple[Skill, ...], _SKILLS] = ()

    def decide(self, context: Context) -> Events:
        check_title(context.game, self.title)
        if self.effect is None and (self.amount or self.faces or self.text or self.skills):
            raise MissingField("effect", "Say which effect that is for.")
        crafted = craft(context.game, self.title, self.story, self.trigger)
        yield crafted
        if self.effect:
            effect = Effect(kind=self.effect, amount=self.amount, faces=self.faces, text=self.text, skills=self.skills)
            yield add_effect(context.game, crafted.myth, effect)


class CompoundMyth(
    Command, command="myth effect", who=Who.STORYTELLER, example="myth effect Winter practice amount:+1"
):
    """Add an effect to a Myth."""

    button = "Add to a Myth"
    verb = "Add the effect"
    myth: Annotated[Named, ACTIVE_MYTH]
    effect: Annotated[Kind, Pick("effect", lambda context: _KINDS, bare=True)]
    amount: Annotated[int, _AMOUNT] = 0
    faces: Annotated[tuple[int, ...], _FACES] = ()
    text: Annotated[str, _TEXT] = ""
    skills: Annotated[tuple[Skill, ...], _SKILLS] = ()

    def decide(self, context: Context) -> Events:
        effect = Effect(kind=self.effect, amount=self.amount, faces=self.faces, text=self.text, skills=self.skills)
        yield add_effect(context.game, self.myth, effect)


class ToggleEffect(Command, command="myth toggle", who=Who.STORYTELLER, example="myth toggle Winter advantage"):
    """Switch one of a Myth's effects off, or on again."""

    button = "Switch a Myth’s effect"
    verb = "Switch"
    myth: Annotated[Named, ACTIVE_MYTH]
    place: Annotated[int, Pick("effect", _effects, bare=True, key="effect")]

    def decide(self, context: Context) -> Events:
        effect = context.game[EFFECTS.of(self.myth)][self.place]
        yield EffectSet(myth=self.myth, place=self.place, effect=effect.model_copy(update={"on": not effect.on}))
