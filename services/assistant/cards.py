"""The cards of the AI's turns. Its prose is always marked as its own, and the engine's facts stand beside it."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.engine import Game, Offer, RawCommand, numbered
from domain.core.requests import REQUESTS, Outcome
from domain.core.revert import Revert
from domain.core.wording import clipped, listed
from domain.core.wording.prose import Narration
from domain.tools.ai.commands import Retry
from domain.tools.ai.turns import OPEN_TURNS, RETOLD, RETRIES, Prompted, Replied, Task
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, offered, opens, runs, that_fit
from services.cards.request_cards import draft_buttons

_NOTHING = (
    "It found nothing to go on. It can draft a change to the game, suggest a roll, explain a rule, "
    "look through the record, or write up a game session."
)
_DROPPED = "Its own words are left out, as they held a number or a name that the record does not."

CARDS = CardSet()


@CARDS.decorate_card.register
def _prompted(event: Prompted, card: Card, game: Game) -> Card:
    if card.number not in game[OPEN_TURNS]:
        return card if card.title else replace(card, title="Something was said to the AI, and has been erased.")
    return replace(card, body=("It is thinking. Play on: its answer follows.",), tone=Tone.WAITING)


def _worded(suggestion: RawCommand) -> str:
    return " ".join([suggestion.command.capitalize(), *(v for k, v in suggestion.values.items() if k != "as")])


def _drafts(event: Replied, game: Game) -> Iterator[tuple[Block, tuple[Button, ...]]]:
    """A player's requests have public cards of their own, and the Storyteller's do not."""
    stored = event.reply.stored
    for number in stored:
        if (request := game[REQUESTS].get(number)) is None or number > 0:
            yield f"It drafted {numbered(number)}.", ()
            continue
        is_waiting = request.outcome is Outcome.WAITING
        label = f"Draft {numbered(number)}" + ("" if is_waiting else f", {request.outcome}")
        said, prose = " ".join(request.asked.sentences), request.asked.wanted.values.get("text", "")
        buttons = draft_buttons(number, f" {numbered(number)}" if len(stored) > 1 else "")
        text = clipped(said, 500) if prose in said else f"{clipped(said, 500)} {prose}"
        yield Fact(label, text.strip()), buttons if is_waiting else ()


def _assisted(event: Replied, card: Card, game: Game) -> Card:
    reply, drafts = event.reply, list(_drafts(event, game))
    body: list[Block] = [
        *filter(None, [reply.prose]),
        *(Fact(each.label, each.as_it_reads) for each in reply.sources),
        *(block for block, _ in drafts),
        *(Fact("It suggests", _worded(each)) for each in reply.suggestions),
        *([Fact("It assumed", listed(reply.assumed))] if reply.assumed and drafts else []),
    ]
    suggested = that_fit(offered(Offer(_worded(each), each, opens=True)) for each in reply.suggestions)
    buttons = (*(button for _, own in drafts for button in own), *suggested)
    return replace(card, title=f"The AI, on “{clipped(str(event.turn.words), 80)}”", body=tuple(body), buttons=buttons)


def _spoken(event: Replied, card: Card, game: Game) -> Card:
    speaker, prose = event.turn.speaker, event.reply.prose
    more = [offered(Offer("Say more…", speaker.answered_by, opens=True))] if speaker and speaker.answered_by else []
    return replace(card, body=(Narration(prose),) if prose else (), buttons=tuple(more))


def _narrated(event: Replied, card: Card, game: Game) -> Card:
    reply = event.reply
    if retold := game[RETOLD].get(card.number or 0):
        return replace(card, body=(f"Told again in {numbered(retold)}.",))
    body = [Narration(reply.prose), "It waits for the roll." if reply.awaits else ""]
    first = next(iter(event.telling.about), event.prompt)
    undo = opens("That’s not what I meant", Revert, id=first, through=card.number)
    buttons = (*card.buttons, undo) if event.turn.words and not reply.failure else card.buttons
    return replace(card, body=tuple(filter(None, body)), buttons=buttons)


@CARDS.decorate_card.register
def _replied(event: Replied, card: Card, game: Game) -> Card:
    reply = event.reply
    card = {Task.ASSIST: _assisted, Task.SPEAK: _spoken}.get(event.turn.task, _narrated)(event, card, game)
    troubles = [
        reply.failure.wording if reply.failure else "",
        reply.refusal and f"What it proposed was refused: {reply.refusal}",
        _DROPPED if reply.is_prose_dropped else "",
    ]
    label, style = ("Retry", Style.PRIMARY) if reply.failure else ("Tell it again", Style.PLAIN)
    retry = (runs(label, Retry, style, id=card.number),) if card.number in game[RETRIES] else ()
    return replace(
        card,
        body=(*card.body, *filter(None, troubles)) or (_NOTHING,),
        buttons=tuple(sorted((*retry, *card.buttons), key=lambda button: not button.is_in_hand)),
        tone=Tone.GRAVE if reply.failure else Tone.PLAIN,
        reply_to=event.prompt if event.prompt > 0 else None,
    )
