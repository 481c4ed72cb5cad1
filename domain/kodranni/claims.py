"""Who do we see? Another player makes a claim; the speaker gains a Word, and the Storyteller marks the target."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.kodranni.drafts import Budget, own_draft, shift_budget
from domain.kodranni.foundations import (
    FULL_TRACK,
    HARM,
    RATINGS,
    USUAL_RATINGS,
    Foundation,
    Track,
    foundations,
    tracks,
)
from domain.kodranni.traits import TRAIT, gain_trait
from domain.table.cast import (
    CHARACTERS,
    IN_STORY,
    PRESENCE,
    CharacterEvent,
    Presence,
    acting,
    characters,
    player_of,
    require,
    target,
)
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import Event, Events
from domain.table.fields import ActionNumber, Number, Pick, Text
from domain.table.names import Option
from domain.table.prose import counted, listed, signed
from domain.table.refusal import Code, MissingField, Refusal
from domain.table.state import Game, Shelf
from domain.table.values import Frozen, Named, numbered

MOST_NOTES = 50


class Stage(StrEnum):
    SPOKEN = "waiting for a seconder"
    SECONDED = "seconded"
    ACCEPTED = "accepted"
    REFUSED = "refused"


class Claim(Frozen):
    speaker: Named
    about: Named
    text: str
    stage: Stage = Stage.SPOKEN


CLAIMS = Shelf("claims", int, Claim)
NOTES = Shelf("notes", int, str)


def claims_about(game: Game, character: Named, *stages: Stage) -> dict[int, Claim]:
    return {n: c for n, c in game[CLAIMS].items() if c.about.id == character.id and c.stage in stages}


class ClaimSpoken(Event, topic="kodranni.claim-spoken.1"):
    speaker: Named
    about: Named
    text: str

    def evolve(self, game: Game) -> None:
        game[CLAIMS][game.number] = Claim(speaker=self.speaker, about=self.about, text=self.text)

    def told(self) -> str:
        return f"{self.speaker} says of {self.about}: “{self.text}”"


class ClaimAdvanced(Event, topic="kodranni.claim-advanced.1"):
    claim: int
    about: Named
    stage: Stage
    seconder: Named | None = None
    word_for: Named | None = None

    def evolve(self, game: Game) -> None:
        game[CLAIMS][self.claim] = game[CLAIMS][self.claim].model_copy(update={"stage": self.stage})

    def told(self) -> str:
        by = f" by {self.seconder}" if self.seconder else ""
        word = f" {self.word_for} gains a Word." if self.word_for else ""
        return f"Claim {numbered(self.claim)}, about {self.about}, is {self.stage}{by}.{word}"

    def follows(self) -> Iterable[int]:
        return (self.claim,)


class Marked(Event, topic="kodranni.marked.1"):
    """It holds the changes and not the new values, since the event is public and a draft's numbers are private."""

    character: Named
    points: int
    foundation: Foundation | None
    shift: int
    harm: Track | None

    def evolve(self, game: Game) -> None:
        if self.foundation:
            game[RATINGS.of(self.character)][self.foundation] += self.shift
        if self.harm:
            game[HARM.of(self.character)][self.harm] += 1

    def told(self) -> str:
        marks = [
            self.points and f"{'gains' if self.points > 0 else 'loses'} {counted(abs(self.points), Budget.SKILL)}",
            self.foundation and f"takes {signed(self.shift)} {self.foundation}",
            self.harm and f"bears 1 {self.harm}",
        ]
        what = listed(filter(None, marks))
        return f"{self.character} is marked{what and ', and ' + what}."


class Noted(CharacterEvent, topic="kodranni.noted.1"):
    note: str

    def evolve(self, game: Game) -> None:
        notes = game[NOTES.of(self.character)]
        notes[max(notes, default=0) + 1] = self.note

    def told(self) -> str:
        return f"Noted of {self.character}: {self.note}"


def _open_claims(context: Context) -> Sequence[Option[int]]:
    return [
        Option(number, f"{numbered(number)} {claim.speaker} of {claim.about}: {claim.text}")
        for number, claim in context.game[CLAIMS].items()
        if claim.stage in (Stage.SPOKEN, Stage.SECONDED)
        and context.game[PRESENCE].get(claim.about.id) is Presence.DRAFT
    ]


def _open_claim(game: Game, number: int) -> Claim:
    claim = game[CLAIMS].get(number)
    if claim is None or claim.about.id not in game[CHARACTERS]:
        raise Refusal(f"{numbered(number)} is not a claim about anyone in the Weighing.")
    if claim.stage in (Stage.ACCEPTED, Stage.REFUSED):
        raise Refusal(f"Claim {numbered(number)} was already {claim.stage}.", code=Code.STALE)
    require(game, claim.about, Presence.DRAFT)
    return claim


def _require_no_claim(game: Game, speaker: Named, about: Named, *stages: Stage) -> None:
    for number, claim in claims_about(game, about, *stages).items():
        if claim.speaker.id == speaker.id:
            raise Refusal(f"{speaker} already has a claim about {about}: {numbered(number)}, {claim.stage}.")


def _same_player(game: Game, one: Named, other: Named) -> bool:
    player = player_of(game, one)
    return one.id == other.id or (player is not None and player == player_of(game, other))


_CLAIM = ActionNumber("open claim", _open_claims, bare=True, key="id")
_SPEAKER = replace(acting(*IN_STORY), suggest=own_draft)


def _other_drafts(context: Context) -> Sequence[Option[Named]]:
    return [each.offered_if(each.value != context.given.get("speaker")) for each in characters(Presence.DRAFT)(context)]


class SpeakClaim(Command, command="claim speak", example="claim Mara She once let a man drown", aliases=("claim",)):
    """Say what you see in another player's draft. It needs a seconder."""

    verb = "Speak"
    speaker: Annotated[Named, replace(_SPEAKER, label="speaker")]
    about: Annotated[
        Named,
        Pick("draft", _other_drafts, bare=True, if_no_options="Nobody else has a draft to make a claim about yet."),
    ]
    text: Annotated[str, Text("Your claim", bare=True)]

    def decide(self, context: Context) -> Events:
        game = context.game
        require(game, self.speaker, *IN_STORY)
        require(game, self.about, Presence.DRAFT)
        if _same_player(game, self.speaker, self.about):
            raise Refusal("A claim is about another player’s character. Your own words go in “describe”.")
        _require_no_claim(game, self.speaker, self.about, Stage.SPOKEN, Stage.SECONDED, Stage.ACCEPTED)
        yield ClaimSpoken(speaker=self.speaker, about=self.about, text=self.text)


def _seconder(context: Context) -> Named | None:
    return None if context.actor.storyteller else own_draft(context)


class SecondClaim(Command, command="claim second", example="second 7", aliases=("second",)):
    """Second a claim between two other players. At a table of two, the Storyteller may."""

    verb = "Second it"
    claim: Annotated[int, _CLAIM]
    seconder: Annotated[Named | None, replace(acting(*IN_STORY), suggest=_seconder)] = None

    def decide(self, context: Context) -> Events:
        claim = _open_claim(context.game, self.claim)
        if claim.stage is Stage.SECONDED:
            raise Refusal(f"Claim {numbered(self.claim)} already has its seconder.")
        if self.seconder and any(
            _same_player(context.game, self.seconder, who) for who in (claim.speaker, claim.about)
        ):
            raise Refusal("A claim cannot be seconded by the player who made it, or by the player whom it is about.")
        yield ClaimAdvanced(claim=self.claim, about=claim.about, stage=Stage.SECONDED, seconder=self.seconder)


class AcceptClaim(Command, command="claim accept", who=Who.STORYTELLER, example="claim accept 7"):
    """Record that a seconded claim stands. Its speaker gains a Word."""

    verb = "Accept"
    claim: Annotated[int, _CLAIM]

    def decide(self, context: Context) -> Events:
        claim = _open_claim(context.game, self.claim)
        if claim.stage is Stage.SPOKEN:
            raise Refusal(f"Claim {numbered(self.claim)} needs a seconder first.")
        # Reverting a refusal can reopen a claim beside the one that replaced it.
        _require_no_claim(context.game, claim.speaker, claim.about, Stage.ACCEPTED)
        # Words are lost at finalising, so a speaker already in play has nothing to spend one on.
        speaker = claim.speaker if context.game[PRESENCE].get(claim.speaker.id) is Presence.DRAFT else None
        yield ClaimAdvanced(claim=self.claim, about=claim.about, stage=Stage.ACCEPTED, word_for=speaker)
        if speaker:
            yield shift_budget(context.game, speaker, Budget.WORD, 1)


class RefuseClaim(Command, command="claim refuse", who=Who.STORYTELLER, example="claim refuse 7"):
    """Record that you and its target jointly refuse a claim."""

    verb = "Refuse"
    claim: Annotated[int, _CLAIM]

    def decide(self, context: Context) -> Events:
        yield ClaimAdvanced(claim=self.claim, about=_open_claim(context.game, self.claim).about, stage=Stage.REFUSED)


class MarkTarget(Command, command="mark", who=Who.STORYTELLER, example="mark Mara trait:Haunted points:2"):
    """Mark the target of a claim with Skill points, a Foundation shift, a Trait, Harm or a note."""

    verb = "Mark"
    character: Annotated[Named, target(Presence.DRAFT)]
    points: Annotated[int, Number("Skill points", -20, 20, usual=lambda context: (1, 2, 3, 4, 5, -1, -2, -3))] = 0
    foundation: Annotated[Foundation | None, Pick("Foundation to shift", foundations)] = None
    shift: Annotated[int, Number("Shift", -2, 2, usual=lambda t: (1, -1), when=lambda t: "foundation" in t.given)] = 1
    harm: Annotated[Track | None, Pick("track that takes 1 Harm", tracks)] = None
    trait: Annotated[str, TRAIT] = ""
    note: Annotated[str, Text("Note")] = ""

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        if not (self.points or self.foundation or self.harm or self.trait or self.note):
            raise MissingField("points", f"Choose how the claim marks {who}.")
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
        )
        if self.note:
            yield Noted(character=who, note=self.note)
        if self.points:
            yield shift_budget(game, who, Budget.SKILL, self.points)
        yield from gain_trait(game, who, self.trait)
