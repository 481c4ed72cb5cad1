"""A round of an encounter: the player states an intent and rolls, and the creature then tests its Grit."""

from abc import abstractmethod
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from domain.core.engine import Events, Game, Named, Refusal
from domain.core.fields import Pick, among
from domain.core.wording.prose import capitalised
from domain.games.chaos.adventure.encounters import (
    Encounter,
    EncounterChanged,
    EncounterEnded,
    Ending,
    Side,
    the_encounter,
)
from domain.games.chaos.adventure.jobs import claim_the_prize, fall_back, job_in
from domain.games.chaos.adventure.wounds import Blow, suffer_a_blow
from domain.games.chaos.core.chance import Chance, Handful
from domain.games.chaos.core.gear import weapon_of
from domain.games.chaos.core.rolls import Attempt, Modifier, Roll, Rolled, Stakes, stakes_for
from domain.games.chaos.core.sheets import Trait, is_alive, silver_changed
from domain.games.chaos.core.turns import Deed, Doing

FAR = 70
"""Metres, from which a runner has a good start."""
A_DODGE = 10
"""The metres that a dodge puts between you."""


STANCE = 2


class Stance(StrEnum):
    STEADY = "steady"
    ALL_OUT = "all out"
    GUARDED = "guarded"

    @property
    def damage(self) -> int:
        """Added to what is dealt, and to what is taken."""
        return {Stance.ALL_OUT: STANCE, Stance.GUARDED: -STANCE}.get(self, 0)

    def along_with(self, source: str) -> str:
        """What a blow's bonus is put down to."""
        return source if self is Stance.STEADY else f"{source} and {self}"


class Struck(EncounterChanged, topic="chaos.creature-struck.1"):
    blow: Blow

    def told(self) -> str:
        foe = self.encounter
        left = f", and has {foe.health} of {foe.creature.health} Health" if foe.health else ""
        return f"It takes {self.blow.damage or 'no'} damage ({self.blow}){left}."


class GritTested(EncounterChanged, topic="chaos.grit-tested.1"):
    dice: Handful
    explains: bool = False

    def told(self) -> str:
        foe = self.encounter
        why = " Grit is its nerve, which breaks on a higher roll." * self.explains
        outcome = "seeks a way out" if foe.is_wavering else "presses on"
        return f"{capitalised(foe.name)} rolls {self.dice.total} against its Grit of {foe.grit}, and {outcome}.{why}"


def _with(game: Game, **changes: Any) -> Encounter:
    return the_encounter(game).model_copy(update=changes)


def end(chance: Chance, who: Named, ending: Ending) -> Events:
    foe = the_encounter(chance.game)
    yield EncounterEnded(creature=foe.creature.name, ending=ending)
    if ending is Ending.SLAIN:
        yield silver_changed(chance.game, who, chance.behind_the_screen())
    if ending is Ending.ESCAPED:
        yield from fall_back(chance.game)
    elif foe.guards_the_prize:
        yield from claim_the_prize(chance, who)


def _edges(game: Game, foe: Encounter) -> Iterator[Modifier]:
    if foe.round == 1 and foe.first is not Side.BOTH:
        yield Modifier("prepared", 1) if foe.first is Side.CHARACTERS else Modifier("rushed", -1)
    if foe.has_been_dodged or foe.is_wavering:
        yield Modifier("it wavers" if foe.is_wavering else "after a dodge", 1)
    if foe.guards_the_prize and (job := job_in(game)) and job.is_guardian_known:
        yield Modifier("forewarned", 1)


class Round(Roll):
    attempt: ClassVar[Attempt]
    trait: ClassVar[Trait | None] = None

    def own_modifier(self, foe: Encounter) -> Modifier:
        return Modifier("", 0)

    @abstractmethod
    def succeed(self, chance: Chance) -> Events: ...

    def fail(self, chance: Chance) -> Events:
        return self.take_its_hit(chance, Stance.STEADY)

    def take_its_hit(self, chance: Chance, stance: Stance) -> Events:
        foe = the_encounter(chance.game)
        yield EncounterChanged(encounter=_with(chance.game, distance=0))
        bonus = foe.creature.damage + stance.damage
        yield from suffer_a_blow(chance, self.character, foe.name, bonus, stance.along_with("its might"))

    def stakes(self, game: Game) -> Stakes:
        foe = the_encounter(game)
        modifiers = (self.stated, self.own_modifier(foe), *_edges(game, foe))
        return stakes_for(game, self.character, self.attempt, *modifiers, trait=self.trait, against=foe.name)

    def follow(self, chance: Chance, roll: Rolled) -> Events:
        game, is_over = chance.game, False
        for event in self.succeed(chance) if roll.succeeds else self.fail(chance):
            is_over |= isinstance(event, EncounterEnded)
            yield event
        if is_over or not is_alive(game, self.character):
            return
        if (foe := the_encounter(game)).is_wavering:
            yield from end(chance, self.character, Ending.FLED)
            return
        dice, was_dodged = chance.roll(2), roll.succeeds and self.attempt is Attempt.DODGE
        changes = {"round": foe.round + 1, "is_unaware": False, "has_been_dodged": was_dodged}
        yield GritTested(
            encounter=_with(game, is_wavering=dice.total > foe.grit, **changes), dice=dice, explains=foe.round == 1
        )


class Attack(Round, command="attack", aliases=("fight",)):
    """Strike the creature. On 4 or more you deal damage, and otherwise you take its hit."""

    attempt = Attempt.ATTACK
    details = (("Stance", f"All out adds {STANCE} to the damage, whoever takes it. Guarded takes {STANCE} off."),)
    stance: Annotated[Stance, Pick("stance", among(Stance), bare=True)] = Stance.STEADY

    def fail(self, chance: Chance) -> Events:
        return self.take_its_hit(chance, self.stance)

    def succeed(self, chance: Chance) -> Events:
        game, foe = chance.game, the_encounter(chance.game)
        bonus = weapon_of(game, self.character) + self.stance.damage
        blow = Blow(chance.roll(), bonus, foe.creature.armour, self.stance.along_with("weapon"))
        yield Struck(encounter=_with(game, health=max(0, foe.health - blow.damage), distance=0), blow=blow)
        if blow.damage >= foe.health:
            yield from end(chance, self.character, Ending.SLAIN)


class Dodge(Round, command="dodge", aliases=("parry",)):
    """Dodge or parry, at +1. On 4 or more you move away unhurt, and have +1 in the next round."""

    attempt = Attempt.DODGE

    def own_modifier(self, foe: Encounter) -> Modifier:
        return Modifier("to dodge", 1)

    def succeed(self, chance: Chance) -> Events:
        yield EncounterChanged(encounter=_with(chance.game, distance=the_encounter(chance.game).distance or A_DODGE))


class Run(Round, command="run", aliases=("flee",)):
    """Run back the way you came. If you fail, the creature closes in, or hits you if it is within reach."""

    attempt = Attempt.RUN

    def own_modifier(self, foe: Encounter) -> Modifier:
        return Modifier("a good start", int(foe.distance >= FAR))

    def succeed(self, chance: Chance) -> Events:
        return end(chance, self.character, Ending.ESCAPED)

    def fail(self, chance: Chance) -> Events:
        if the_encounter(chance.game).distance:
            yield EncounterChanged(encounter=_with(chance.game, distance=0))
        else:
            yield from super().fail(chance)


class Parley(Round, command="parley"):
    """Talk your way past, by a roll of WIL. If you fail, you take the creature's hit."""

    attempt = Attempt.PARLEY
    trait = Trait.WIL

    def own_modifier(self, foe: Encounter) -> Modifier:
        if foe.creature.is_mute:
            return Modifier("it has no speech", -2)
        return Modifier("it is on guard", -2 * foe.guards_the_prize)

    def succeed(self, chance: Chance) -> Events:
        return end(chance, self.character, Ending.PARLEYED)


class EndEncounter(Deed, command="encounter end", aliases=("spare",)):
    """Let a wavering creature go, or slip past one that has not noticed you. The Storyteller can end any encounter."""

    def play(self, chance: Chance) -> Events:
        foe = the_encounter(chance.game)
        if not (foe.can_be_left or chance.context.actor.storyteller):
            raise Refusal(f"{capitalised(foe.name)} will not be left alone. Attack, dodge, run or parley.")
        yield self.doing(Doing.SPARE)
        ending = Ending.FLED if foe.is_wavering else Ending.AVOIDED if foe.can_be_left else Ending.CALLED_OFF
        yield from end(chance, self.character, ending)
