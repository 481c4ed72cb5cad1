"""The kinds of field that a command can have. Each reads typed text and says what a menu should offer."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any, ClassVar, TypeVar

from domain.core.engine import Code, Context, Refusal
from domain.core.engine.values import token
from domain.core.wording import Fit, Option, find, fold, quoted
from domain.core.wording.names import best

E = TypeVar("E", bound=StrEnum)

Options = Callable[[Context], Sequence[Option[Any]]]

Schema = dict[str, Any]

NAME_LENGTH = 60
TITLE_LENGTH = 100
NOTE_LENGTH = 500
MOST_NUMBERS_OFFERED = 100
_WHOLE_NUMBER = re.compile(r"[+\-−–]?\d{1,9}")
_LIST_SEPARATOR = re.compile(r"[,;]")
# Control codes, lone surrogates, byte-order marks, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_INVISIBLE = re.compile("[\ud800-\udfff\u200b\ufeff]")
NOT_TEXT = "That is not text that Kodranni can read. Save it as plain text or CSV in UTF-8, or paste it."


def clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)).split())


def never(context: Context) -> bool:
    return False


def nothing(context: Context) -> Sequence[Option[Any]]:
    return ()


def among(members: Iterable[E], aliases: Mapping[E, tuple[str, ...]] | None = None) -> Options:
    options = [Option(member, member.value, aliases=(aliases or {}).get(member, ())) for member in members]
    return lambda context: options


@dataclass(frozen=True)
class Field(ABC):
    label: str
    _: KW_ONLY
    bare: bool = False
    """May be typed without its key."""
    key: str = ""
    """What is typed before the colon, if not the attribute's name."""
    example: str = ""
    suggest: Callable[[Context], object] | None = None
    """The value to take when none is given, if the game suggests one."""
    when: Callable[[Context], bool] | None = None
    """Whether a menu should ask for it. It can be typed regardless."""
    seldom: bool = False
    """Where a panel is short of room, it is behind More."""
    is_a_guard: bool = False
    """It ties a button to the moment for which it was drawn, and nobody is shown it."""
    if_missing: str = ""
    """How to ask for it, where a sentence made from its label would read badly."""
    if_no_options: str = ""
    """The refusal when its menu would be empty, where one made from its label would read badly."""

    is_closed: ClassVar[bool] = False
    """A menu holds every answer that it takes, so no text box is needed."""
    can_be_emptied: ClassVar[bool] = False
    """An empty value clears it, instead of taking what the game suggests."""
    holds: ClassVar[type | None] = None
    """The JSON container that it takes, if it takes several values."""

    @abstractmethod
    def read(self, text: str, context: Context) -> Any: ...

    @abstractmethod
    def schema(self, context: Context) -> Schema:
        """The JSON schema of what a program may give for it."""

    @property
    def request(self) -> str:
        """A sentence that asks for it."""
        if self.if_missing or self.label == "Name":
            return self.if_missing or "Give a name."
        if self.is_closed or " " not in self.label:
            return f"Choose the {self.label}." if self.is_closed else f"Give the {self.label.lower()}."
        return f"Fill in “{self.label}”."

    def takes(self, value: object) -> bool:
        """Whether JSON has a shape that it can read. Any field reads a string, as it would if it were typed."""
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
        if parts is None:
            return True
        return self.holds is type(value) and not any(isinstance(part, dict | list | None) for part in parts)

    def text_for(self, value: object) -> str:
        """What someone would type for a value of that schema."""
        return token(tuple(value) if isinstance(value, list) else value)

    def tidied(self, text: str) -> str:
        return clean(text)

    def offers(self, context: Context) -> Sequence[Option[Any]]:
        return ()

    def fits(self, text: str, context: Context) -> Fit:
        """How sure it is that a bare word was meant for this field."""
        return Fit.NONE


@dataclass(frozen=True)
class Text(Field):
    length: int = NOTE_LENGTH
    _: KW_ONLY
    recent: Options = nothing
    is_long: bool = False
    """People write a paragraph here, so it gets a box of several rows."""

    can_be_emptied = True
    has_signs: ClassVar[bool] = False
    """An equals sign in it is part of the text, and does not start a `key=value` field."""

    def read(self, text: str, context: Context) -> str:
        if len(text) > self.length:
            raise Refusal(
                f"{self.label} takes at most {self.length:,} characters, and this has {len(text):,}.", code=Code.LIMIT
            )
        return text

    def schema(self, context: Context) -> Schema:
        return {"type": "string", "maxLength": self.length}

    def offers(self, context: Context) -> Sequence[Option[Any]]:
        return self.recent(context)


NAME = Text("Name", NAME_LENGTH, bare=True, key="name")


@dataclass(frozen=True)
class Lines(Text):
    """Text that keeps its line breaks. In a typed command, it takes whatever follows the first line."""

    def tidied(self, text: str) -> str:
        return re.sub(r"\n{3,}", "\n\n", "\n".join(map(clean, text.splitlines()))).strip()


@dataclass(frozen=True)
class FileText(Lines):
    """Text that may come from a file. It keeps its tabs and indents, which say where its columns and entries are."""

    def tidied(self, text: str) -> str:
        if "\ufffd" in text or "\0" in text:
            raise Refusal(NOT_TEXT, code=Code.INVALID)
        lines = _INVISIBLE.sub("", text).replace("\xa0", " ").splitlines()
        return re.sub(r"\A\s*\n", "", "\n".join(line.rstrip(" ") for line in lines).rstrip())


@dataclass(frozen=True)
class Speech(Lines):
    """Someone's own words. A word with a colon in it is part of them, unless it starts with a key of the command."""


def takes_a_file(field: Field) -> bool:
    return isinstance(field, FileText)


@dataclass(frozen=True)
class Number(Field):
    least: int
    most: int
    _: KW_ONLY
    usual: Callable[[Context], Iterable[int]] | None = None
    """The numbers for a menu, where that is not all of them."""

    def read(self, text: str, context: Context) -> int:
        return self.written_as(text)

    def schema(self, context: Context) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}

    def written_as(self, text: str) -> int:
        if _WHOLE_NUMBER.fullmatch(text):
            number = int(re.sub("[−–]", "-", text))
            if self.least <= number <= self.most:
                return number
        raise Refusal(f"{self.label} takes a whole number from {self.least} to {self.most}, not {quoted(text)}.")

    def offers(self, context: Context) -> Sequence[Option[Any]]:
        numbers = self.usual(context) if self.usual else range(self.least, self.most + 1)[:MOST_NUMBERS_OFFERED]
        return [Option(n, f"{n:+d}" if self.least < 0 else str(n)) for n in numbers]

    def fits(self, text: str, context: Context) -> Fit:
        # A fraction fits too, so that its refusal speaks of whole numbers.
        return Fit.NAME if re.fullmatch(r"[+\-−–]?(\d*[.,/]?\d+|½)", text) else Fit.NONE


@dataclass(frozen=True)
class Faces(Field):
    """Several dice faces: 5,2,8,1."""

    sides: int
    _: KW_ONLY
    lowest: int = 1
    most: int = 100

    holds = list

    def read(self, text: str, context: Context) -> tuple[int, ...]:
        return self.listed_in(text)

    def schema(self, context: Context) -> Schema:
        face = {"type": "integer", "minimum": self.lowest, "maximum": self.sides}
        return {"type": "array", "items": face, "maxItems": self.most}

    def listed_in(self, text: str) -> tuple[int, ...]:
        face = Number(f"Each of the {self.label.lower()}", self.lowest, self.sides)
        words = re.split(r"[\s,;]+", text.strip("[](), ")) if text else []
        if len(words) > self.most:
            raise Refusal(f"{self.label} takes at most {self.most} numbers.", code=Code.LIMIT)
        return tuple(face.written_as(word) for word in words)


@dataclass(frozen=True)
class ActionNumber(Field):
    """The number on a card."""

    is_closed = True
    recent: Options = nothing
    _: KW_ONLY
    reply: bool = True
    """Replying to a card fills it in."""

    def read(self, text: str, context: Context) -> int:
        found = re.fullmatch(r"#?([sS-]?)(\d{1,9})", text)
        if not found or not int(found[2]):
            raise Refusal(f"That takes the number on a card, such as 7, not {quoted(text)}.")
        context.confide(bool(found[1]))
        return -int(found[2]) if found[1] else int(found[2])

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [{"type": "integer", "minimum": 1}, {"type": "string", "pattern": "^s[1-9][0-9]*$"}]}

    def offers(self, context: Context) -> Sequence[Option[Any]]:
        options = self.recent(context)
        context.confide(any(option.value < 0 for option in options))
        return options

    def fits(self, text: str, context: Context) -> Fit:
        return Fit.NAME if re.fullmatch(r"#?[sS]?\d+", text) else Fit.NONE


@dataclass(frozen=True)
class Pick(Field):
    """One option from a list that the game supplies."""

    is_closed = True
    options: Options
    _: KW_ONLY
    buttons: bool = False
    """Worth a button for each option however many there are, since a menu takes two taps."""

    def read(self, text: str, context: Context) -> Any:
        if self.options is on_or_off and not self.fits(text, context):
            raise Refusal(f"“{self.label}” takes yes or no, not {quoted(text)}.", code=Code.UNKNOWN)
        return find(text, self.options(context), self.label)

    def schema(self, context: Context) -> Schema:
        """Options go by their labels. There may be none to list until an earlier field is given."""
        options = self.offers(context)
        if self.options is on_or_off:
            return {"type": "boolean"}
        return {"type": "string"} | (
            {"enum": list(dict.fromkeys(str(each.label) for each in options))} if options else {}
        )

    def offers(self, context: Context) -> Sequence[Option[Any]]:
        return [option for option in self.options(context) if option.offered]

    def fits(self, text: str, context: Context) -> Fit:
        return best(text, self.options(context))[0]


@dataclass(frozen=True)
class Several(Pick):
    """Any number of options from a list, separated by commas, or "all"."""

    can_be_emptied = True
    holds = list

    def read(self, text: str, context: Context) -> tuple[Any, ...]:
        options = self.options(context)
        if best(text, options)[0] >= Fit.NAME:
            return (find(text, options, self.label),)
        if fold(text) in ("all", "everyone", "party", "yes"):
            return tuple(option.value for option in options if option.offered)
        if fold(text) in ("none", "nobody", "no"):
            return ()
        names = filter(None, map(str.strip, text.split("\n") if "\n" in text else _LIST_SEPARATOR.split(text)))
        return tuple(dict.fromkeys(find(name, options, self.label) for name in names))

    def schema(self, context: Context) -> Schema:
        return {"type": "array", "items": super().schema(context)}

    def text_for(self, value: object) -> str:
        # A name may hold a comma, and no name holds a line break.
        return "".join(f"{each}\n" for each in value) if isinstance(value, list) else token(value)

    def tidied(self, text: str) -> str:
        return "".join(f"{name}\n" for name in map(clean, text.splitlines()) if name) if "\n" in text else clean(text)

    def fits(self, text: str, context: Context) -> Fit:
        if fold(text) in ("all", "everyone", "party"):
            return Fit.ALIAS
        options = self.options(context)
        each = (best(name.strip(), options)[0] for name in text.split(",") if name.strip())
        return max(best(text, options)[0], min(each, default=Fit.NONE))


@dataclass(frozen=True)
class Ratings(Field):
    """Names with a number each: "Strength 2, dex 3"."""

    name: Pick
    rating: Number

    holds = dict

    def read(self, text: str, context: Context) -> tuple[tuple[Any, int], ...]:
        if not re.fullmatch(r"(?:\D+\d+)+[\s,;]*", text):
            raise Refusal(f"{self.label} takes a number after each name, not {quoted(text)}.")
        return tuple(
            (self.name.read(name.strip(" ,;:="), context), self.rating.read(number, context))
            for name, number in re.findall(r"(\D+)(\d+)", text)
        )

    def schema(self, context: Context) -> Schema:
        return {
            "type": "object",
            "propertyNames": self.name.schema(context),
            "additionalProperties": self.rating.schema(context),
        }

    def text_for(self, value: object) -> str:
        return ", ".join(f"{name} {n}" for name, n in value.items()) if isinstance(value, dict) else token(value)


_ON_OFF = (
    Option(True, "yes", aliases=("on", "true", "1")),
    Option(False, "no", aliases=("off", "false", "0")),
)


def on_or_off(context: Context) -> Sequence[Option[bool]]:
    return _ON_OFF
