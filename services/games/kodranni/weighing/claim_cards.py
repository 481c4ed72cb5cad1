"""A claim is one card, from its speaking to its marks."""

from dataclasses import replace

from domain.core.cast import IN_STORY, cast, is_a_draft, players_of
from domain.core.engine import Game, Named, tell
from domain.games.kodranni.weighing.claims import (
    CLAIMS,
    AcceptClaim,
    Claim,
    ClaimSpoken,
    RefuseClaim,
    SecondClaim,
    Stage,
    may_second,
    wish_to_refuse,
)
from domain.games.kodranni.weighing.marks import MarkTarget
from domain.games.kodranni.weighing.wanting import Want
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Style, Tone, opens, runs

CARDS = CardSet()

_TONES = {Stage.ACCEPTED: Tone.GOOD, Stage.REFUSED: Tone.PLAIN}


def _seconders(claim: Claim, game: Game) -> list[Named]:
    return [who for who in cast(game, *IN_STORY) if may_second(game, who, claim)]


def _stage(claim: Claim, game: Game) -> str:
    if claim.stage is Stage.SPOKEN and not _seconders(claim, game):
        return "The claim is waiting for the Storyteller to second it."
    return f"The claim is {claim.stage}."


def _buttons(claim: Claim, number: int, game: Game) -> list[Button]:
    refuse = runs("Refuse", RefuseClaim, Style.DANGER, id=number, agreed=False)
    refuse = refuse._replace(meant_for=players_of(game, [claim.about]))
    mark = opens("Mark the target", MarkTarget, Style.PRIMARY, character=claim.about, claim=number)
    second = runs("Second it", SecondClaim, Style.PRIMARY, id=number)
    second = second._replace(meant_for=players_of(game, _seconders(claim, game)))
    by_stage = {
        Stage.SPOKEN: [second, refuse],
        Stage.SECONDED: [runs("Accept", AcceptClaim, Style.PRIMARY, id=number), refuse],
        Stage.ACCEPTED: [] if claim.marks else [mark],
    }
    buttons = by_stage.get(claim.stage, []) if is_a_draft(game, claim.about) else []
    if claim.word_for and is_a_draft(game, claim.word_for):
        spend = opens("Spend the Word", Want, as_=claim.word_for)
        buttons.append(spend._replace(meant_for=players_of(game, [claim.word_for])))
    return buttons


def claim_card(number: int, game: Game) -> Card:
    claim = game[CLAIMS][number]
    is_open = claim.stage not in _TONES
    body = (
        f"“{claim.text}”",
        *([f"{claim.seconder} seconds it."] if claim.seconder else []),
        *([] if claim.seconder and is_open else [_stage(claim, game)]),
        *(wish_to_refuse(by, claim.about) for by in claim.refused_by if is_open),
        *([f"{claim.word_for} gains a Word."] if claim.word_for else []),
        *tell(claim.marks),
    )
    return Card(
        f"{claim.speaker} speaks of {claim.about}",
        body,
        buttons=tuple(_buttons(claim, number, game)),
        tone=_TONES.get(claim.stage, Tone.WAITING),
        number=number,
    )


@CARDS.decorate_card.register
def _claim(event: ClaimSpoken, card: Card, game: Game) -> Card:
    if card.number is None or card.number not in game[CLAIMS]:
        return card
    return replace(claim_card(card.number, game), at=card.at)
