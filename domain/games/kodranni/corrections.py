"""The Storyteller enters ready-made characters, and corrects any sheet at any time."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.cast import IN_STORY, NPCS, CharacterEvent, Entered, Presence, characters, newcomer, target
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import NAME, NAME_LENGTH, Number, Pick, Ratings, Text, on_or_off
from domain.core.wording import Option
from domain.games.kodranni.community.diagram import AXES, JoinedAsOutcast
from domain.games.kodranni.community.standing import is_placed, leave_altogether
from domain.games.kodranni.sheet.echoes import APART
from domain.games.kodranni.sheet.exertion import EXERTION, shift_exertion
from domain.games.kodranni.sheet.foundations import FOUNDATION, USUAL_RATINGS, Foundation, most_exertion, set_foundation
from domain.games.kodranni.sheet.skills import SKILL, TOP_RANK, TRAINING, Skill, Training, set_skill
from domain.games.kodranni.sheet.traits import gain_trait
from domain.games.kodranni.weighing.stages import Passage, begin_play, write_passages

MOST_PRACTICE = 999
_RANK = Number("Rank", 0, TOP_RANK, bare=True)


class AddCharacter(
    Command,
    command="character add",
    who=Who.STORYTELLER,
    example="character add Ulf foundations:“str 3, con 2” skills:“bash 2”",
):
    """Enter a ready-made character for a player to claim, or an NPC, whose sheet only you see."""

    called: Annotated[str, NAME]
    npc: Annotated[bool, Pick("An NPC", on_or_off)] = False
    foundations: Annotated[
        tuple[tuple[Foundation, int], ...],
        Ratings("Foundations", FOUNDATION, Number("Rating", 1, 3), example="str 2, dex 3"),
    ] = ()
    skills: Annotated[tuple[tuple[Skill, int], ...], Ratings("Skills", SKILL, _RANK, example="slash 2, dodge 1")] = ()
    concept: Annotated[str, Text(Passage.CONCEPT, is_long=True)] = ""

    def decide(self, context: Context) -> Events:
        game = context.game
        who = newcomer(game, self.called)
        yield Entered(character=who, presence=Presence.PLAYING, npc=self.npc, is_unrevealed=self.npc)
        yield from write_passages(who, self.concept)
        for foundation, rating in self.foundations:
            yield set_foundation(game, who, foundation, rating)
        for skill, rank in self.skills:
            yield set_skill(game, who, skill, Training(rank))
        yield from begin_play(game, who)


class CorrectFoundation(
    Command, command="correct foundation", who=Who.STORYTELLER, example="correct foundation Mara str 3"
):
    """Set a Foundation. A rating of 0 or 4 comes together with a Trait."""

    button = "Correct a Foundation"
    character: Annotated[Named, target(*IN_STORY)]
    foundation: Annotated[Foundation, FOUNDATION]
    rating: Annotated[int, Number("Rating", 0, 4, bare=True)]
    trait: Annotated[str, Text("The Trait that explains it", NAME_LENGTH)] = ""

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        if self.rating not in USUAL_RATINGS and not self.trait:
            raise MissingField("trait", f"A rating of {self.rating} comes together with a Trait. Name it.")
        yield set_foundation(game, who, self.foundation, self.rating)
        yield from gain_trait(game, who, self.trait)
        if game[EXERTION][who.id] > most_exertion(game, who):
            yield from shift_exertion(game, who, 0)


class CorrectSkill(Command, command="correct skill", who=Who.STORYTELLER, example="correct skill Mara slash 2"):
    """Set a Skill's rank, its Practice or both."""

    button = "Correct a Skill"
    character: Annotated[Named, target(*IN_STORY)]
    skill: Annotated[Skill, SKILL]
    rank: Annotated[int | None, _RANK] = None
    practice: Annotated[int | None, Number("Practice", 0, MOST_PRACTICE, usual=lambda context: ())] = None

    def decide(self, context: Context) -> Events:
        if self.rank is None and self.practice is None:
            raise MissingField("rank", "Give the rank, the Practice or both.")
        before = context.game[TRAINING.of(self.character)][self.skill]
        rank = before.rank if self.rank is None else self.rank
        if rank == TOP_RANK and self.practice:
            raise Refusal(f"At rank {TOP_RANK}, Practice is 0.")
        practice = before.practice if self.practice is None else self.practice
        yield set_skill(context.game, self.character, self.skill, Training(rank, practice if rank < TOP_RANK else 0))


class SetApart(CharacterEvent, topic="kodranni.set-apart.1"):
    is_apart: bool

    def evolve(self, game: Game) -> None:
        game[APART][self.character.id] = self.is_apart

    def told(self) -> str:
        if self.is_apart:
            return f"{self.character} is no part of the community: off the Diagram, and free of Decadence."
        return f"{self.character} is part of the community again."


def _npcs(context: Context) -> Sequence[Option[Named]]:
    return [each.offered_if(context.game[NPCS][each.value.id]) for each in characters(Presence.PLAYING)(context)]


class StandApart(Command, command="character apart", who=Who.STORYTELLER, example="character apart Ulf"):
    """Take an NPC with a sheet off the Diagram and out of Decadence. With apart:no, bring them back."""

    button = "Set an NPC apart"
    character: Annotated[Named, Pick("NPC with a sheet", _npcs, bare=True)]
    apart: Annotated[bool, Pick("Apart", on_or_off)] = True

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        if not game[NPCS][who.id]:
            raise Refusal(f"{who} is a player’s character. Only an NPC can be set apart.")
        if game[APART][who.id] == self.apart:
            raise Refusal(f"{who} is already {'apart from' if self.apart else 'part of'} the community.")
        yield SetApart(character=who, is_apart=self.apart)
        if self.apart:
            yield from leave_altogether(game, who)
        elif not is_placed(game, who):
            yield JoinedAsOutcast(person=who, axes=game[AXES])
