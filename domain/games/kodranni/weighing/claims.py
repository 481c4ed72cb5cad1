"""Who do we see? Another player makes a claim; the speaker gains a Word, and the Storyteller marks the target."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.core.cast import (
    CHARACTERS,
    IN_STORY,
    PRESENCE,
    Presence,
    acting,
    characters,
    is_storyteller,
    player_of,
    plays,
    require,
)
from domain.core.commands import Command, Who
from domain.core.engine import (
    AnyEvent,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    Named,
    Refusal,
    numbered,
)
from domain.core.fields import ActionNumber, Pick, Text, on_or_off
from domain.core.wording import Option
from domain.games.kodranni.weighing.drafts import Budget, own_draft, shift_budget


class Stage(StrEnum):
    SPOKEN = "waiting for a seconder"
    SECONDED = "seconded"
    ACCEPTED = "accepted"
    REFUSED = "refused"


class Refuser(StrEnum):
    TARGET = "target"
    STORYTELLER = "storyteller"


class Claim(Frozen):
    speaker: Named
    about: Named
    text: str
    stage: Stage = Stage.SPOKEN
    seconder: Named | None = None
    word_for: Named | None = None
    refused_by: tuple[Refuser, ...] = ()
    marks: tuple[AnyEvent, ...] = ()


CLAIMS = Collection("claims", int, Claim)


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


class ClaimEvent(Event):
    claim: int
    about: Named

    def follows(self) -> Iterable[int]:
        return (self.claim,)

    def folds_into(self) -> int | None:
        return self.claim


class ClaimAdvanced(ClaimEvent, topic="kodranni.claim-advanced.1"):
    stage: Stage
    seconder: Named | None = None
    word_for: Named | None = None

    def evolve(self, game: Game) -> None:
        claim = game[CLAIMS][self.claim]
        now: dict[str, object] = {
            "stage": self.stage,
            "seconder": self.seconder or claim.seconder,
            "word_for": self.word_for,
        }
        game[CLAIMS][self.claim] = claim.model_copy(update=now)

    def told(self) -> str:
        by = f" by {self.seconder}" if self.seconder else ""
        word = f" {self.word_for} gains a Word." if self.word_for else ""
        return f"Claim {numbered(self.claim)}, about {self.about}, is {self.stage}{by}.{word}"


class ClaimContested(ClaimEvent, topic="kodranni.claim-contested.1"):
    by: Refuser

    def evolve(self, game: Game) -> None:
        game[CLAIMS][self.claim] = game[CLAIMS][self.claim].model_copy(update={"refused_by": (self.by,)})

    def told(self) -> str:
        return wish_to_refuse(self.by, self.about)


def wish_to_refuse(by: Refuser, about: Named) -> str:
    if by is Refuser.TARGET:
        return f"{about} would refuse the claim. It falls if the Storyteller does too."
    return f"The Storyteller would refuse the claim. It falls if {about} does too."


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


def may_second(game: Game, who: Named, claim: Claim) -> bool:
    return not (_same_player(game, who, claim.speaker) or _same_player(game, who, claim.about))


_CLAIM = ActionNumber("open claim", _open_claims, bare=True, key="id")
_SPEAKER = replace(acting(*IN_STORY), suggest=own_draft)


def _other_drafts(context: Context) -> Sequence[Option[Named]]:
    return [each.offered_if(each.value != context.given.get("speaker")) for each in characters(Presence.DRAFT)(context)]


class SpeakClaim(Command, command="claim speak", example="claim Mara She once let a man drown", aliases=("claim",)):
    """Say what you see in another player's draft. It needs a seconder."""

    button = "Make a claim"
    verb = "Speak"
    sign = "🗣️"
    speaker: Annotated[Named, replace(_SPEAKER, label="speaker")]
    about: Annotated[
        Named,
        Pick("draft", _other_drafts, bare=True, if_no_options="Nobody else has a draft to make a claim about yet."),
    ]
    text: Annotated[str, Text("Your claim", bare=True, is_long=True)]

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
    sign = "✋"
    claim: Annotated[int, _CLAIM]
    seconder: Annotated[Named | None, replace(acting(*IN_STORY), suggest=_seconder)] = None

    def decide(self, context: Context) -> Events:
        claim = _open_claim(context.game, self.claim)
        if claim.stage is Stage.SECONDED:
            raise Refusal(f"Claim {numbered(self.claim)} already has its seconder.")
        if self.seconder and not may_second(context.game, self.seconder, claim):
            raise Refusal("A claim cannot be seconded by the player who made it, or by the player whom it is about.")
        yield ClaimAdvanced(claim=self.claim, about=claim.about, stage=Stage.SECONDED, seconder=self.seconder)


class AcceptClaim(Command, command="claim accept", who=Who.STORYTELLER, example="claim accept 7"):
    """Record that a seconded claim stands. Its speaker gains a Word."""

    verb = "Accept"
    sign = "✅"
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


class RefuseClaim(Command, command="claim refuse", example="claim refuse 7"):
    """Refuse a claim about your draft. It falls once both you and the Storyteller have."""

    verb = "Refuse"
    sign = "❌"
    claim: Annotated[int, _CLAIM]
    agreed: Annotated[bool, Pick("The Storyteller has the target’s word for it", on_or_off, when=is_storyteller)] = True

    def decide(self, context: Context) -> Events:
        claim, actor = _open_claim(context.game, self.claim), context.actor
        is_the_target = plays(context.game, actor, claim.about)
        if not (is_the_target or actor.storyteller):
            raise Refusal(
                f"Only {claim.about}’s player and the Storyteller can refuse this claim.", code=Code.FORBIDDEN
            )
        refusers = set(claim.refused_by)
        if is_the_target:
            refusers.add(Refuser.TARGET)
        if actor.storyteller:
            refusers.add(Refuser.STORYTELLER)
        if refusers == set(Refuser) or (actor.storyteller and self.agreed):
            yield ClaimAdvanced(claim=self.claim, about=claim.about, stage=Stage.REFUSED)
        elif not claim.refused_by:
            yield ClaimContested(claim=self.claim, about=claim.about, by=refusers.pop())
        else:
            raise Refusal("You have already refused it. It falls once the other of you does too.", code=Code.STALE)
