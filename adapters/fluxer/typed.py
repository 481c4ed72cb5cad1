"""What a typed command needs on Fluxer, where a file comes beside it and the whole channel reads it."""

from dataclasses import replace

from adapters.fluxer.connection import Connection, Json
from domain.core.asides import Aside
from domain.core.commands import CommandSpec
from services.cards.model import Card
from services.chat.uploads import fetch_text
from services.commands.intents import Answer
from services.systems.catalogue import Catalogue, file_key

DELETED = "I deleted the line that you typed in the open, but someone may have seen it. Type secrets here instead."
OVERHEARD = (
    "The channel can read the line that you typed there, and I need Manage Messages to delete it. "
    "Delete it, and type secrets here instead."
)


def _form_of(line: str, catalogue: Catalogue) -> type[CommandSpec] | None:
    found = catalogue.lookup(line.split()[:2])
    return found[0] if found else None


async def with_its_file(line: str, message: Json, catalogue: Catalogue, connection: Connection) -> str:
    spec = _form_of(line, catalogue)
    if not (spec and file_key(spec) and message.get("attachments")):
        return line
    return f"{line}\n{await attached_text(message, connection)}"


async def attached_text(message: Json, connection: Connection) -> str:
    attachment = message["attachments"][0]
    return await fetch_text(attachment["url"], attachment["size"], connection.headers_for(attachment["url"]))


def gives_a_secret_away(line: str, answer: Answer, catalogue: Catalogue) -> bool:
    found = catalogue.lookup(line.split()[:2])
    return bool(found and line.split()[found[1] :] and _held_a_secret(found[0], answer))


def with_a_warning(answer: Answer, *, is_deleted: bool) -> Answer:
    card = answer.card or Card("")
    warning = DELETED if is_deleted else OVERHEARD
    return replace(answer, card=replace(card, body=(*card.body, warning)), confidential=True)


def _held_a_secret(spec: type[CommandSpec], answer: Answer) -> bool:
    if (action := answer.action) is None:
        # The line is in the channel even though nothing came of it. Its refusal is private if it draws on a secret.
        return bool(answer.objection or answer.panel) and answer.confidential
    has_an_aside = any(isinstance(event, Aside) for event in action.events)
    is_a_secret = action.audience is not None and not answer.is_for_its_thread and not spec.for_people_only
    return is_a_secret or has_an_aside or (spec.screened and answer.card is not None and action.audience is not None)
