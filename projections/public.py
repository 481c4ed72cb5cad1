"""What every public snapshot shares. A snapshot lists what may be seen, so anything new is private by default."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from domain.core.campaign import IDENTITY, PREFERENCES
from domain.core.cast import CHARACTERS, UNREVEALED, audience_of, newcomer
from domain.core.engine import Events, Game, Named, Refusal
from domain.core.fields import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH, clean
from domain.core.publicity.page_addresses import page_addresses
from domain.core.publicity.portraits import PORTRAIT
from domain.core.publicity.striking import STRUCK_PICTURES
from domain.core.wording import fold
from domain.tools.story.talk import Said, Voice
from domain.tools.world.entries import ENTRIES, id_for

FORMAT = 1


def _filled(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


Name = Annotated[str, StringConstraints(max_length=NAME_LENGTH), AfterValidator(clean), AfterValidator(_filled)]
Title = Annotated[str, StringConstraints(max_length=TITLE_LENGTH), AfterValidator(clean), AfterValidator(_filled)]
Note = Annotated[str, StringConstraints(max_length=NOTE_LENGTH), AfterValidator(clean)]
Folded = BeforeValidator(lambda word: fold(word) if isinstance(word, str) else word)


def if_any(default: Any) -> Any:
    """A field that the JSON leaves out while it holds its default."""
    return Field(default=default, exclude_if=lambda value: value == default)


class Public(BaseModel):
    """The same models write a snapshot and read one back, so an unknown key is a mistake worth naming."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        spelt = {re.sub(r"[\s-]", "_", key.strip().lower()).replace("armor", "armour"): v for key, v in given.items()}
        if len(spelt) < len(given):
            raise ValueError("a key appears twice, spelt in two ways")
        return {key: value for key, value in spelt.items() if value is not None and value != ""}


class Portrayed(Public):
    """What any rule system's sheet starts with."""

    name: Name
    page: str = ""
    portrait: str = if_any("")


S = TypeVar("S", bound=Portrayed)


class Snapshot(Public):
    format: int = FORMAT
    slug: str = ""
    name: str = ""
    system: str = ""


def public_cast(game: Game) -> list[Named]:
    return [who for who in game[CHARACTERS].values() if audience_of(game, who) is None]


def heading_of(game: Game) -> dict[str, Any]:
    return {"slug": game[IDENTITY].slug, "name": game[PREFERENCES].name, "system": game[IDENTITY].system}


def portrait_of(game: Game, character: Named) -> str:
    picture = game[PORTRAIT][character.id]
    return f"portraits/{picture}.jpg" if picture and picture not in game[STRUCK_PICTURES] else ""


def portrayal_of(game: Game, who: Named, page: str) -> dict[str, Any]:
    return {"name": who.name, "page": page, "portrait": portrait_of(game, who)}


def face_of(line: Said, game: Game) -> str:
    """The portrait of whoever speaks a line, if they have one that all may see."""
    who = line.character or next((each for each in game[CHARACTERS].values() if each.name == line.npc), None)
    is_shown = who and line.voice is Voice.IN_CHARACTER and audience_of(game, who) is None
    if who and is_shown and (portrait := portrait_of(game, who)):
        return portrait
    entry = game[ENTRIES].get(id_for(line.speaker)) if line.voice is Voice.IN_CHARACTER else None
    return f"art/{entry.picture}.jpg" if entry and entry.known_to is None and entry.picture else ""


def page_names(game: Game) -> dict[int, str]:
    """A name for each character's page that is safe and distinct in any URL or file system."""
    return {who: str(address) for who, address in page_addresses(game).items() if not game[UNREVEALED][who]}


def imported_cast(game: Game, sheets: Iterable[S], events_of: Callable[[Game, Named, S], Events]) -> Events:
    """The events that bring each sheet into a game. A refusal names the sheet that caused it."""
    for sheet in sheets:
        try:
            yield from events_of(game, newcomer(game, sheet.name), sheet)
        except Refusal as refusal:
            raise Refusal(f"In {sheet.name}: {refusal.text}", code=refusal.code) from None
