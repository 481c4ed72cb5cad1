"""Skills fade over a leap in time, and only when the Storyteller says so."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from domain.core.cast import Presence, characters, party, require
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, Inert, Named, Refusal
from domain.core.fields import Faces, Pick, Several, among
from domain.core.wording import counted, listed
from domain.dice.source import draw
from domain.games.kodranni.sheet.exertion import Length
from domain.games.kodranni.sheet.practice import threshold
from domain.games.kodranni.sheet.skills import TRAINING, Skill, Training, TrainingChanged

AT_RISK = 5


def skills_lost(omen: int, leap: Length) -> int:
    return (omen - 1) // (10 if leap is Length.SHORT else 5)


def least_practised(game: Game, character: Named) -> list[Skill]:
    training = game[TRAINING.of(character)]

    def progress(skill: Skill) -> Fraction:
        goal = threshold(game, character, skill)
        return Fraction(training[skill].practice, goal) if goal else Fraction(1)

    known = [skill for skill, each in training.items() if each != Training()]
    return sorted(known, key=lambda skill: (progress(skill), skill))[:AT_RISK]


class TimeLeapt(Inert, topic="kodranni.time-leapt.1"):
    leap: Length

    def told(self) -> str:
        return f"A {self.leap} leap in time, and unpractised Skills may fade."


class FadingOmen(Inert, topic="kodranni.fading-omen.1"):
    character: Named
    omen: int
    by_hand: bool
    lost: int
    at_risk: tuple[Skill, ...] = ()

    def told(self) -> str:
        outcome = counted(self.lost, "Skill fades", "Skills fade") if self.lost else "nothing fades"
        at_risk = f" At risk: {listed(self.at_risk)}." if self.at_risk else ""
        omen = f"Omen {self.omen}, entered by hand" if self.by_hand else f"Omen {self.omen}"
        return f"{self.character}: {omen}, and {outcome}.{at_risk}"


class Faded(TrainingChanged, topic="kodranni.skill-faded.1"):
    def told(self) -> str:
        if self.before.rank == self.after.rank:
            return f"{self.character} loses all Practice in {self.skill}."
        return f"{self.character}’s {self.skill} fades to rank {self.after.rank}."


class Degrade(Command, command="degrade", who=Who.STORYTELLER, example="degrade long Mara"):
    """Let time pass, so that Skills may fade. With no character named, the whole party."""

    verb = "Let time pass"
    leap: Annotated[Length, Pick("length of leap", among(Length), bare=True)]
    only: Annotated[tuple[Named, ...], Several("character", characters(Presence.PLAYING), bare=True)] = ()
    omens: Annotated[tuple[int, ...], Faces("Omens rolled by hand", 20, key="omen")] = ()

    @classmethod
    def asks_first(cls, values: Mapping[str, str], context: Context) -> bool:
        return "omen" not in values

    def decide(self, context: Context) -> Events:
        everyone = self.only or party(context.game)
        if not everyone:
            raise Refusal("No character is in play.")
        if self.omens and len(self.omens) != len(everyone):
            raise Refusal(f"Give one Omen for each character: {len(everyone)}, not {len(self.omens)}.")
        yield TimeLeapt(leap=self.leap)
        for index, who in enumerate(everyone):
            require(context.game, who, Presence.PLAYING)
            omen = self.omens[index] if self.omens else context.dice(20)
            at_risk = tuple(least_practised(context.game, who))
            picks = draw(context.dice, list(at_risk), skills_lost(omen, self.leap))
            yield FadingOmen(character=who, omen=omen, by_hand=bool(self.omens), lost=len(picks), at_risk=at_risk)
            for skill in picks:
                before = context.game[TRAINING.of(who)][skill]
                yield Faded(character=who, skill=skill, before=before, after=Training(max(0, before.rank - 1)))
