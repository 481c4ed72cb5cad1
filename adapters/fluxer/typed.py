"""What a typed command needs on Fluxer, where a file comes beside it and the whole channel reads it."""

from dataclasses import replace

from adapters.fluxer.connection import Json
from domain.table.commands import Form
from services.chat.uploads import fetch_text
from services.commands.intents import Answer
from services.systems.catalogue import Catalogue, file_key

OVERHEARD = "The channel can read the line that you typed there. Delete it, and type secrets here instead."


def _form_of(line: str, catalogue: Catalogue) -> type[Form] | None:
    found = catalogue.lookup(line.split()[:2])
    return found[0] if found else None


async def with_its_file(line: str, message: Json, catalogue: Catalogue) -> str:
    form = _form_of(line, catalogue)
    if not (form and file_key(form) and message.get("attachments")):
        return line
    return f"{line}\n{await attached_text(message)}"


async def attached_text(message: Json) -> str:
    attachment = message["attachments"][0]
    return await fetch_text(attachment["url"], attachment["size"])


def warned_if_overheard(answer: Answer, line: str, catalogue: Catalogue) -> Answer:
    """Warns whoever typed a secret in the channel. The bot does not ask for the permission to delete the line."""
    form = _form_of(line, catalogue)
    if not (form and form.screened and answer.action and answer.card):
        return answer
    return replace(answer, card=replace(answer.card, body=(*answer.card.body, OVERHEARD)))
