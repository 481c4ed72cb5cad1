"""A check: d20 + ranks + modifier + a third of the level, at or above the DC. Short by 1 or 2 is a partial success."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.core.asks import ASKED, Ask, Asked, ask_answered, respond
from domain.core.cast import CharacterEvent, Presence, party, require, target
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, Named, RawCommand, Refusal, order
from domain.core.fields import TITLE_LENGTH, Number, Pick, Text, on_or_off
from domain.core.roll_secrecy import AUDIENCE, CharactersThrow, Sight, Veil, is_unasked, veil_for
from domain.core.wording import Option, fold
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.combat_stats import D20, bare, check_bonus
from domain.games.crawler.core.dice import D20Roll, d20
from domain.games.crawler.core.sheets import INSPIRED, SKILLS
from domain.games.crawler.core.stats import STAT_NAMES, Skill, Stat
from domain.games.crawler.core.turns import Roll
from domain.tools.free_dice.own_dice import OwnDice

PARTIAL_MARGIN = 2
USUAL_DC = 12


class Outcome(StrEnum):
    SUCCESS = "success"
    PARTIAL = "partial"
    FAILURE = "failure"


def outcome_of(total: int, dc: int) -> Outcome:
    return Outcome.SUCCESS if total >= dc else Outcome.PARTIAL if total >= dc - PARTIAL_MARGIN else Outcome.FAILURE


def chance_of_success(bonus: int, dc: int, dice: int = 1) -> float:
    return 1 - (max(0, min(D20, dc - bonus - 1)) / D20) ** dice


class Checked(CharactersThrow, topic="crawler.checked.1"):
    character: Named
    skill: Skill
    roll: D20Roll
    dc: int
    outcome: Outcome
    note: str = ""

    @property
    def headline(self) -> str:
        wording = {Outcome.SUCCESS: "succeeds", Outcome.PARTIAL: "succeeds at a cost", Outcome.FAILURE: "fails"}
        return f"{self.character} {wording[self.outcome]}, with {self.skill.name}"

    def thrown(self) -> Iterable[tuple[int, int]]:
        return self.roll.by_chance()

    def told(self) -> str:
        return f"{self.headline}: {self.roll} against DC {self.dc}."


class InspirationSet(CharacterEvent, topic="crawler.inspiration-set.1"):
    is_held: bool
    reason: str = ""

    def evolve(self, game: Game) -> None:
        game[INSPIRED][self.character.id] = self.is_held

    def told(self) -> str:
        if self.is_held:
            return f"{self.character} gains Inspiration{': ' if self.reason else ''}{self.reason.rstrip('.')}."
        return f"{self.character} spends Inspiration."


def roll_check(
    dice: OwnDice,
    who: Named,
    skill: Skill,
    dc: int,
    *,
    is_inspired: bool = False,
    note: str = "",
    veil: Veil | None = None,
) -> Checked:
    game = dice.context.game
    if is_inspired and not game[INSPIRED][who.id]:
        raise Refusal(f"{who} holds no Inspiration.")
    roll = d20(dice, check_bonus(game, who, skill), 1 + is_inspired)
    return Checked(
        character=who, skill=skill, roll=roll, dc=dc, outcome=outcome_of(roll.total, dc), note=note, veil=veil
    )


def _skills(game: Game, who: Named | None, *, has_the_partys: bool) -> dict[str, Skill]:
    """Asked for a skill that only another crawler has, one rolls its stat with no ranks."""
    others = (each for one in party(game) for each in game[SKILLS.of(one)].values()) if has_the_partys else ()
    own = game[SKILLS.of(who)].values() if who else ()
    unskilled = (each.model_copy(update={"ranks": 0}) for each in others)
    by_name: dict[str, Skill] = {}
    for skill in (*own, *map(bare, Stat), *unskilled):
        by_name.setdefault(fold(skill.name), skill)
    return by_name


def _options(skills: dict[str, Skill]) -> Sequence[Option[str]]:
    aliases = {stat.value: names for stat, names in STAT_NAMES.items()}
    return [Option(str(each.name), str(each.name), aliases=aliases.get(each.name, ())) for each in skills.values()]


def _own_skills(context: Context) -> Sequence[Option[str]]:
    return _options(_skills(context.game, context.given.get("character"), has_the_partys="asked" in context.given))


def _may_inspire(context: Context) -> bool:
    who = context.given.get("character")
    return bool(who and context.game[INSPIRED][who.id])


_SKILL = Pick("skill or stat", _own_skills, bare=True, buttons=True, when=is_unasked)
DC = Number("DC", 1, 60, bare=True, usual=lambda context: (8, 10, 12, 15, 20), suggest=lambda context: USUAL_DC)
INSPIRE = Pick("Spend Inspiration", on_or_off, key="inspire", when=_may_inspire)


class Check(Roll, command="check", example="check Sneak 12", aliases=("roll", "r")):
    """Roll a skill or a bare stat against a DC."""

    button = "Make a check"
    may_mean_dice = True
    asked: Annotated[int | None, ASKED] = None
    skill: Annotated[str, _SKILL]
    dc: Annotated[int, replace(DC, when=is_unasked)]
    is_inspired: Annotated[bool, replace(INSPIRE, when=lambda t: "asked" in t.given and _may_inspire(t))] = False
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    note: Annotated[str, Text("Note", seldom=True)] = ""

    def chosen(self, game: Game) -> Skill:
        return _skills(game, self.character, has_the_partys=True)[fold(self.skill)]

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, who = band.game, self.character
        answered = ask_answered(game, self.asked, self.order(), who)
        if self.is_inspired and not self.asked:
            raise Refusal("Inspiration is spent on a roll that was asked for.")
        veil = veil_for(self.sight, dice.context, who)
        yield roll_check(dice, who, self.chosen(game), self.dc, is_inspired=self.is_inspired, note=self.note, veil=veil)
        yield from respond(game, answered)
        if self.is_inspired:
            yield InspirationSet(character=who, is_held=False)


class CheckAsked(Asked, topic="crawler.check-asked.1"):
    @property
    def wording(self) -> str:
        return f"{self.wanted.values['skill']} against DC {self.wanted.values['dc']}"


def _any_skill(context: Context) -> Sequence[Option[str]]:
    return _options(_skills(context.game, None, has_the_partys=True))


class AskCheck(Ask, command="ask check", who=Who.STORYTELLER, example="ask check all DEX 12", aliases=("ask roll",)):
    """Ask for a check, with its DC and what is at stake."""

    button = "Ask for a check"
    event = CheckAsked
    skill: Annotated[str, Pick("skill or stat", _any_skill, bare=True)]
    dc: Annotated[int, DC]

    def wanted(self, context: Context) -> RawCommand:
        return order(Check.name, skill=self.skill, dc=self.dc)


class Inspire(Command, command="inspire", who=Who.STORYTELLER, example="inspire Mara That was brave"):
    """Award Inspiration, for play that is clever, brave or in character."""

    button = "Award Inspiration"
    character: Annotated[Named, target(Presence.PLAYING)]
    reason: Annotated[str, Text("What for", TITLE_LENGTH, bare=True)] = ""

    @classmethod
    def admit(cls, context: Context) -> None:
        if not context.actor.storyteller:
            mockery = "Asking for Inspiration. How inspired. Only the Storyteller awards it, and never on request."
            raise Refusal(mockery, code=Code.FORBIDDEN)
        super().admit(context)

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        if context.game[INSPIRED][self.character.id]:
            raise Refusal(f"{self.character} holds Inspiration already, and it does not stack.")
        yield InspirationSet(character=self.character, is_held=True, reason=self.reason)
