"""When a claim is accepted, the Storyteller marks its target."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from domain.core.cast import (
    CharacterEvent,
    Presence,
    require,
    target,
)
from domain.core.commands import Command, Who
from domain.core.engine import Code, Collection, Context, Event, Events, Game, MissingField, Named, Refusal, numbered
from domain.core.fields import ActionNumber, Number, Pick, Text, never
from domain.core.wording import counted, listed, signed
from domain.games.kodranni.sheet.foundations import (
    FULL_TRACK,
    HARM,
    RATINGS,
    USUAL_RATINGS,
    Foundation,
    Track,
    foundations,
    tracks,
)
from domain.games.kodranni.sheet.skills import SKILL, TOP_RANK, TRAINING, Skill, Training
from domain.games.kodranni.sheet.traits import TRAIT, gain_trait
from domain.games.kodranni.weighing.claims import CLAIMS, Stage, claims_about
from domain.games.kodranni.weighing.drafts import Budget, shift_budget

MOST_NOTES = 50
_PLACES_IN_AN_ACTION = 1_000_000

NOTES = Collection("notes", int, str)


class Marked(Event, topic="kodranni.marked.1"):
    """It holds the changes and not the new values, since the event is public and a draft's numbers are private."""

    character: Named
    points: int
    foundation: Foundation | None
    shift: int
    harm: Track | None
    skill: Skill | None = None
    ranks: int = 0
    claim: int | None = None

    def evolve(self, game: Game) -> None:
        if self.skill:
            training = game[TRAINING.of(self.character)]
            training[self.skill] = Training(training[self.skill].rank + self.ranks)
        if self.foundation:
            game[RATINGS.of(self.character)][self.foundation] += self.shift
        if self.harm:
            game[HARM.of(self.character)][self.harm] += 1

    def told(self) -> str:
        marks = [
            self.points and f"{'gains' if self.points > 0 else 'loses'} {counted(abs(self.points), Budget.SKILL)}",
            self.skill and f"takes {signed(self.ranks)} {self.skill}",
            self.foundation and f"takes {signed(self.shift)} {self.foundation}",
            self.harm and f"bears 1 {self.harm}",
        ]
        what = listed(filter(None, marks))
        return f"{self.character} is marked{what and ', and ' + what}."

    def follows(self) -> Iterable[int]:
        return filter(None, [self.claim])

    def folds_into(self) -> int | None:
        return self.claim


class Noted(CharacterEvent, topic="kodranni.noted.1"):
    note: str

    def evolve(self, game: Game) -> None:
        # Keyed by its place in the record, which is the same whether or not an earlier note is reverted.
        game[NOTES.of(self.character)][game.actions * _PLACES_IN_AN_ACTION + len(game.played)] = self.note

    def told(self) -> str:
        return f"Noted of {self.character}: {self.note}"


class MarksNoted(Event, topic="kodranni.marks-noted.1"):
    """The events before it, in the same action, are the marks of this claim."""

    claim: int

    def evolve(self, game: Game) -> None:
        claim = game[CLAIMS][self.claim]
        marks = (event for event in game.played if event.told())
        game[CLAIMS][self.claim] = claim.model_copy(update={"marks": (*claim.marks, *marks)})


def _unmarked_claim(context: Context) -> int | None:
    claims = (
        claims_about(context.game, context.given["character"], Stage.ACCEPTED) if "character" in context.given else {}
    )
    return max((number for number, claim in claims.items() if not claim.marks), default=None)


class MarkTarget(Command, command="mark", who=Who.STORYTELLER, example="mark Mara trait:Haunted points:2"):
    """Mark the target of a claim with a Skill, Skill points, a Foundation shift, a Trait, Harm or a note."""

    verb = "Mark"
    sign = "🖋️"
    screened = True
    character: Annotated[Named, target(Presence.DRAFT)]
    claim: Annotated[int | None, ActionNumber("The claim that it is for", suggest=_unmarked_claim, when=never)] = None
    skill: Annotated[Skill | None, replace(SKILL, label="Skill to give", bare=False)] = None
    ranks: Annotated[int, Number("Ranks", 1, TOP_RANK, when=lambda t: "skill" in t.given)] = 1
    points: Annotated[int, Number("Skill points", -20, 20, usual=lambda context: (1, 2, 3, 4, 5, -1, -2, -3))] = 0
    foundation: Annotated[Foundation | None, Pick("Foundation to shift", foundations)] = None
    shift: Annotated[int, Number("Shift", -2, 2, usual=lambda t: (1, -1), when=lambda t: "foundation" in t.given)] = 1
    harm: Annotated[Track | None, Pick("track that takes 1 Harm", tracks)] = None
    trait: Annotated[str, TRAIT] = ""
    note: Annotated[str, Text("Note")] = ""

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        if not (self.skill or self.points or self.foundation or self.harm or self.trait or self.note):
            raise MissingField("", f"Choose how the claim marks {who}.")
        if self.claim and self.claim not in claims_about(game, who, Stage.ACCEPTED):
            raise Refusal(f"{numbered(self.claim)} is not an accepted claim about {who}.")
        if self.skill and game[TRAINING.of(who)][self.skill].rank + self.ranks > TOP_RANK:
            raise Refusal(f"That would take {who}’s {self.skill} past rank {TOP_RANK}.")
        if self.foundation and game[RATINGS.of(who)][self.foundation] + self.shift not in USUAL_RATINGS:
            raise Refusal(f"{who}’s {self.foundation} must stay within 1 and 3.")
        if self.harm and game[HARM.of(who)][self.harm] + 1 >= FULL_TRACK:
            raise Refusal(f"That would leave {who} Dying before the story begins.")
        if self.note and len(game[NOTES.of(who)]) >= MOST_NOTES:
            raise Refusal(f"A sheet holds at most {MOST_NOTES} notes.", code=Code.LIMIT)
        yield Marked(
            character=who,
            points=self.points,
            foundation=self.foundation,
            shift=self.shift,
            harm=self.harm,
            skill=self.skill,
            ranks=self.ranks if self.skill else 0,
            claim=self.claim,
        )
        if self.note:
            yield Noted(character=who, note=self.note)
        if self.points:
            yield shift_budget(game, who, Budget.SKILL, self.points)
        yield from gain_trait(game, who, self.trait)
        if self.claim:
            yield MarksNoted(claim=self.claim)
