"""The address of each character's page. People keep links to it, so it is never given to another character."""

import re
from itertools import count

from domain.core.cast import ADDRESSED_IN_LATIN, Presence, cast
from domain.core.engine import Collection, Frozen, Game, Named
from domain.core.wording import fold
from domain.core.wording.names import in_latin

LONGEST_STEM = 40

_WINDOWS_DEVICES = ("con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)))


def slug_of(folded: str, longest: int, otherwise: str) -> str:
    """Safe in any URL or file system."""
    return "-".join(re.findall("[a-z0-9]+", folded))[:longest].strip("-") or otherwise


class PageAddress(Frozen):
    """It holds the name that it was made from, so that striking the name can find it."""

    name: str
    ordinal: int = 1
    is_in_latin: bool = False
    """Whether other letters are spelt out. An address that left them out stays as it is."""

    def __str__(self) -> str:
        return _spelt(_stem(self.name, is_in_latin=self.is_in_latin), self.ordinal)


FIXED_ADDRESSES = Collection("fixed-page-addresses", int, PageAddress)
"""For characters who were finalised or renamed. Any other's address follows from its name and order of creation."""


def page_addresses(game: Game) -> dict[int, PageAddress]:
    public, fixed = cast(game, Presence.PLAYING, Presence.RETIRED, Presence.DEAD), game[FIXED_ADDRESSES]
    addresses = {who.id: fixed[who.id] for who in public if who.id in fixed}
    taken = set(map(str, addresses.values()))
    for who in public:
        if who.id not in addresses:
            addresses[who.id] = _first_free(who.name, taken, is_in_latin=game[ADDRESSED_IN_LATIN][who.id])
            taken.add(str(addresses[who.id]))
    return addresses


def free_address(game: Game, character: Named) -> PageAddress:
    return _first_free(character.name, set(map(str, page_addresses(game).values())), is_in_latin=True)


def fix_address(game: Game, character: Named, address: PageAddress | None) -> None:
    if address:
        game[FIXED_ADDRESSES][character.id] = address


def _first_free(name: str, taken: set[str], *, is_in_latin: bool) -> PageAddress:
    stem = _stem(name, is_in_latin=is_in_latin)
    ordinals = count(2 if stem in _WINDOWS_DEVICES else 1)
    ordinal = next(each for each in ordinals if _spelt(stem, each) not in taken)
    return PageAddress(name=name, ordinal=ordinal, is_in_latin=is_in_latin)


def _stem(name: str, *, is_in_latin: bool) -> str:
    return slug_of(in_latin(name) if is_in_latin else fold(name), LONGEST_STEM, "character")


def _spelt(stem: str, ordinal: int) -> str:
    return stem if ordinal == 1 else f"{stem}-{ordinal}"
