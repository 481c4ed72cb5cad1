"""The 72 Skills, each with its ruling Foundation, and a character's training in them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, NewType

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Context, Game, Named
from domain.core.engine.values import stored_by_name
from domain.core.fields import Pick
from domain.core.wording import Option
from domain.games.kodranni.sheet.foundations import Foundation

Skill = NewType("Skill", str)

TOP_RANK = 3

STR, DEX, CON, INT, PER, RES, CHA, GUI, AUT = Foundation

# fmt: off
ARCHETYPES = {
    "Warrior": {
        "Slash": STR, "Pierce": DEX, "Bash": STR, "Unarmed": STR, "Intimidate": AUT, "Deflection": RES,
        "Counter": RES, "Command": AUT, "Tactics": INT, "Footwork": DEX, "Combat Awareness": PER,
        "Thrown": CON,
    },
    "Wayfarer": {
        "Scouting": PER, "Trapping & Tracking": PER, "Foraging & Fishing": CON, "Archery": PER,
        "Sailing & Navigation": PER, "Animal Handling": RES, "Dodge": DEX, "Riding": AUT,
        "Ambush & Camouflage": GUI, "Swimming": CON, "Wilderness": CON, "Tradecraft": CHA,
    },
    "Artisan": {
        "Tailoring & Armory": CON, "Smithing & Forging": STR, "Carpentry & Masonry": STR, "Brewing": CON,
        "Fine Crafts": DEX, "Shipwright": STR, "Engineering & Design": INT, "Bowyer & Fletcher": CON,
        "Appraisal": PER, "Handcrafting": DEX, "Oversight": AUT, "Tinkering & Repair": CON,
    },
    "Mother": {
        "Cooking & Preserving": RES, "Herbalism": INT, "Childcare": RES, "Animal Husbandry": RES,
        "Farming": STR, "Empathy": CHA, "Performance": CHA, "Healing": RES, "Etiquette": RES,
        "Seduction": CHA, "Influence": AUT, "Muse": AUT,
    },
    "Sage": {
        "Debate & Rhetoric": CHA, "Arithmetic & Accounting": INT, "Investigation": PER,
        "Folklore & Heraldry": INT, "Cartography": INT, "Mentoring": CHA, "Illustration": INT,
        "Negotiation": AUT, "Insight": PER, "Strategy": INT, "Ritual": AUT, "Preaching": CHA,
    },
    "Trickster": {
        "Lockpicking": GUI, "Pickpocket": GUI, "Sneak": DEX, "Forgery": GUI, "Slander & Ridicule": CHA,
        "Smuggling": GUI, "Deception": GUI, "Streetwise": GUI, "Acrobatics": DEX, "Sleight of Hand": GUI,
        "Off-hand & Improvised Combat": DEX, "Climbing": STR,
    },
}
# fmt: on

RULING = {Skill(name): ruler for skills in ARCHETYPES.values() for name, ruler in skills.items()}


@stored_by_name
class Training(NamedTuple):
    rank: int = 0
    practice: int = 0


TRAINING = Collection("skills", Skill, Training, Training())

_SPELLINGS = {"Tailoring & Armory": ("Tailoring & Armoury", "Armoury")}
UNTRAINED = sorted(
    (
        Option(Skill(name), name, note=ruler, aliases=_SPELLINGS.get(name, ()), group=archetype)
        for archetype, skills in ARCHETYPES.items()
        for name, ruler in skills.items()
    ),
    key=lambda option: option.label,
)


def ranked(game: Game, character: Named) -> dict[Skill, int]:
    """The Skills with a rank, best first."""
    ranks = [(skill, each.rank) for skill, each in game[TRAINING.of(character)].snapshot().items() if each.rank]
    return dict(sorted(ranks, key=lambda pair: (-pair[1], pair[0])))


def skills(context: Context) -> Sequence[Option[Skill]]:
    """All 72, with the trained Skills of the command's character first."""
    named = context.given.get("characters", ())
    character = named[0] if len(named) == 1 else context.given.get("character")
    return trained_first(tuple(ranked(context.game, character).items()) if character else ())


@lru_cache(maxsize=1024)
def trained_first(ranks: tuple[tuple[Skill, int], ...]) -> Sequence[Option[Skill]]:
    trained = {
        skill: Option(skill, skill, f"Rank {rank}, {RULING[skill]}", _SPELLINGS.get(skill, ()), group="Trained")
        for skill, rank in ranks
    }
    return (*trained.values(), *(option for option in UNTRAINED if option.value not in trained))


SKILL = Pick("Skill", skills, bare=True)


class TrainingChanged(CharacterEvent):
    skill: Skill
    before: Training
    after: Training

    def evolve(self, game: Game) -> None:
        game[TRAINING.of(self.character)][self.skill] = self.after


class SkillSet(TrainingChanged, topic="kodranni.skill-set.1"):
    def told(self) -> str:
        if self.before.rank == self.after.rank:
            return f"{self.character}’s Practice in {self.skill} is corrected."
        return f"{self.character}’s {self.skill} goes from rank {self.before.rank} to {self.after.rank}."


def set_skill(game: Game, character: Named, skill: Skill, training: Training) -> SkillSet:
    before = game[TRAINING.of(character)][skill]
    return SkillSet(character=character, skill=skill, before=before, after=training)
