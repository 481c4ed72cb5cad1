"""What a typed command needs on Fluxer, where a file comes beside it and the whole channel reads it."""

from dataclasses import replace

from adapters.fluxer.connection import Json
from domain.table.asides import Aside
from domain.table.cast import CharacterEvent
from domain.table.commands import Form
from services.cards.model import Card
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
    found = catalogue.lookup(line.split()[:2])
    if not (found and line.split()[found[1] :] and _held_a_secret(found[0], answer)):
        return answer
    card = answer.card or Card("")
    return replace(answer, card=replace(card, body=(*card.body, OVERHEARD)), confidential=True)


def _held_a_secret(form: type[Form], answer: Answer) -> bool:
    if (action := answer.action) is None:
        # The line is in the channel even though nothing came of it. Its refusal is private if it draws on a secret.
        return bool(answer.objection) and answer.confidential
    is_about_a_draft = action.audience is not None and isinstance(action.lead, CharacterEvent)
    has_an_aside = any(isinstance(event, Aside) for event in action.events)
    return is_about_a_draft or has_an_aside or (form.screened and answer.card is not None)
