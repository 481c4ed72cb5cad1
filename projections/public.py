"""What every public snapshot shares. A snapshot lists what may be seen, so anything new is private by default."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from domain.table.fields import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH, clean
from domain.table.names import fold
from domain.table.values import Named

FORMAT = 1


def _filled(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


Name = Annotated[str, StringConstraints(max_length=NAME_LENGTH), AfterValidator(clean), AfterValidator(_filled)]
Title = Annotated[str, StringConstraints(max_length=TITLE_LENGTH), AfterValidator(clean), AfterValidator(_filled)]
Note = Annotated[str, StringConstraints(max_length=NOTE_LENGTH), AfterValidator(clean)]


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


class Snapshot(Public):
    format: int = FORMAT
    slug: str = ""
    name: str = ""
    system: str = ""


def page_names(characters: Iterable[Named]) -> dict[int, str]:
    """A name for each character's page that is safe and distinct in any URL or file system."""
    pages: dict[int, str] = {}
    taken: set[str] = set()
    for character in characters:
        stem = page = "-".join(re.findall("[a-z0-9]+", fold(character.name)))[:40].strip("-") or "character"
        count = 1
        while page in taken:
            count += 1
            page = f"{stem}-{count}"
        taken.add(page)
        pages[character.id] = page
    return pages
