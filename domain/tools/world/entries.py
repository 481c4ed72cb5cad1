"""What is stored of the world: entries that someone wrote, names that came up in play, and the ties between them."""

from enum import IntEnum, StrEnum
from itertools import count
from zlib import crc32

from domain.core.engine import Audience, Collection, Frozen, Game, Words
from domain.core.wording import fold

MOST_ENTRIES = 2000
MOST_TIES = 10_000
MOST_ALIASES = 20
LONGEST_TEXT = 20_000

_FIRST_ID = 10**9


class Kind(StrEnum):
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"
    THING = "thing"
    THREAD = "thread"

    @property
    def plural(self) -> str:
        return "People" if self is Kind.PERSON else f"{self.capitalize()}s"


class Entry(Frozen):
    id: int
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()
    """They are never shown. What came up in play under one of them is still this entry's."""
    note: Words = Words()
    secret: Words = Words()
    picture: str = ""
    state: str = ""
    within: str = ""
    ending: str | None = None
    """For a thread that is closed."""
    known_to: Audience = ()
    since: int = 0
    """The position in the record at which it was written, which orders entries and is never shown."""

    @property
    def is_blank(self) -> bool:
        """Whether revealing it would show nothing but its name."""
        return not (self.note.id or self.note.sealed or self.aliases or self.picture or self.state or self.within)


class Reach(IntEnum):
    """Who has heard a name."""

    MEMBERS = 1
    WHILE_SPEECH_IS_PUBLIC = 2
    EVERYONE = 3


class Met(Frozen):
    """Someone who came up in play. They have an entry though nobody has written one."""

    name: str
    kind: Kind = Kind.PERSON
    within: str = ""
    is_a_foe: bool = False
    reach: Reach = Reach.EVERYONE


class Tie(Frozen):
    first: int
    second: int
    """Each is the id of an entry or of a character."""
    how: str
    is_hidden: bool = False
    awaits: tuple[int, ...] = ()
    """The ends that were hidden when it was made. It shows once they are revealed, and not when they are merely met."""

    @property
    def key(self) -> str:
        return f"{self.first} {self.second}"


ENTRIES = Collection("world-entries", int, Entry)
MET = Collection("world-met", str, Met)
"""By folded name."""
TIES = Collection("world-ties", str, Tie)
PROMISES = Collection("world-promises", int, int)
"""For each quest that is a promise, the entry to or by whom it was made."""


def id_for(name: str) -> int:
    """An id comes from the name, since one that was counted out would tell how many hidden entries there are."""
    return _FIRST_ID + crc32(fold(name).encode()) % _FIRST_ID


def free_id(game: Game, name: str) -> int:
    return next(each for each in count(id_for(name)) if each not in game[ENTRIES])


def note_met(game: Game, met: Met) -> None:
    """For an event's `evolve`. What was known of the name stays, and is heard more widely if it now is."""
    key = fold(met.name)
    if before := game[MET].get(key):
        met = before.model_copy(update={"reach": max(before.reach, met.reach), "within": met.within or before.within})
    if key and met != before and (before or len(game[MET]) < MOST_ENTRIES):
        game[MET].note(key, met)
