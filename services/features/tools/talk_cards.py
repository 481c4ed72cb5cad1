"""The card of a line, and the panels in which one is written, edited or deleted."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.actions import Action
from domain.core.engine import Context, Game, Principal
from domain.core.engine.words import words_in
from domain.core.wording import clipped
from domain.core.wording.prose import Markdown
from domain.tools.story.taking_back import DeleteLine, EditLine, line_of
from domain.tools.story.talk import DELETED, Said, Say, Voice
from domain.tools.story.whispers import Whispered
from projections.public import face_of
from projections.story.passages import attachment_path
from services.cards.card_set import CardSet
from services.cards.model import Attached, Block, Button, Card, opens

CARDS = CardSet()


@CARDS.decorate_card.register
def _said(event: Said, card: Card, game: Game) -> Card:
    title = "" if event.voice is Voice.NARRATION else event.speaker
    card = replace(card, title=title, body=(DELETED,), is_speech=True, at=event.at or card.at)
    if event.is_deleted or card.number is None:
        return card
    alt_text = f"A picture from {event.speaker}"
    body: tuple[Block, ...] = (
        *filter(None, [Markdown(event.text)]),
        *(Attached(attachment_path(card.number, place), alt_text) for place in range(len(event.pictures))),
        *(["(An AI wrote this.)"] if event.by_assistant else []),
    )
    return replace(card, body=body, portrait=face_of(event, game))


def own_buttons(action: Action, reader: Principal) -> tuple[Button, ...]:
    """For a page, which is drawn for one reader. In chat, a line is changed like any message."""
    if not (isinstance(action.lead, Said | Whispered) and any(words_in(action.lead))):
        return ()
    edit, delete = opens("Edit", EditLine, id=action.number), opens("Delete", DeleteLine, id=action.number)
    return (edit, delete) if action.actor == reader.member else (delete,) if reader.storyteller else ()


def _line_in_question(title: str, context: Context) -> Card:
    action = context.action_numbered(context.given["line"]) if "line" in context.given else None
    line = line_of(action) if action and context.actor.sees(action.audience) else None
    return Card(title, (clipped(line.told(), 300),) if line else ())


@CARDS.heads(DeleteLine)
def _deleting(context: Context) -> Card:
    return _line_in_question("Delete this line?", context)


@CARDS.heads(EditLine)
def _editing(context: Context) -> Card:
    return Card("Edit your line")


@CARDS.heads(Say)
def _saying(context: Context) -> Card:
    who = context.given.get("npc") or context.given.get("character")
    return Card(f"Speak as {who}" if who else "Narrate" if context.actor.storyteller else "Say something")


@CARDS.foresee.register
def _no_preview(command: Say | EditLine | DeleteLine, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    return ()
