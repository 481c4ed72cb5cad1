"""Finds the world's names in the story, so that they link to their entries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from domain.core.publicity.page_addresses import slug_of
from domain.core.wording import fold
from domain.core.wording.names import in_latin
from domain.tools.world.entries import Kind
from domain.tools.world.knowing import Known, World
from projections.prose import Decorate
from projections.public import public_cast

_WORD = re.compile(r"[^\W_]+")
_ARTICLES = ("the", "a", "an")
_TITLES = {
    "old",
    "young",
    "long",
    "little",
    "dame",
    "father",
    "mother",
    "lord",
    "lady",
    "sir",
    "king",
    "queen",
    "of",
    "the",
}


class Mention(NamedTuple):
    start: int
    end: int
    entry: int


def _words_of(name: str) -> tuple[str, ...]:
    words = tuple(map(fold, _WORD.findall(name)))
    return words[1:] if words[1:] and words[0] in _ARTICLES else words


class Names:
    """A name is found where it is capitalised as the entry has it, so that a hope is not taken for Hope."""

    def __init__(self, world: World) -> None:
        self._names: dict[tuple[str, ...], tuple[int, bool]] = {}
        self.by_entry: dict[int, list[tuple[str, ...]]] = defaultdict(list)
        entries = world.entries.values()
        everyone = {*(each.name for each in entries), *(who.name for who in public_cast(world.game))}
        parts = Counter(word for name in everyone for word in set(_words_of(name)))
        for entry in entries:
            for name in (entry.name, *entry.aliases):
                self._add(
                    _words_of(name),
                    entry,
                    is_capitalised=len(_words_of(name)) == 1 and _WORD.findall(name)[-1][0].isupper(),
                )
        for entry in (each for each in entries if each.kind is Kind.PERSON):
            for word in _WORD.findall(entry.name):
                if word[0].isupper() and parts[fold(word)] == 1 and len(word) > 2 and fold(word) not in _TITLES:
                    self._add((fold(word),), entry, is_capitalised=True)
        self._longest = {words[0]: len(words) for words in sorted(self._names, key=len)}
        self.pages = self._pages(entries)
        self.entries_by_page = {page: entry for entry, page in self.pages.items()}

    def _add(self, words: tuple[str, ...], entry: Known, *, is_capitalised: bool) -> None:
        if words and words not in self._names:
            self._names[words] = entry.id, is_capitalised
            self.by_entry[entry.id].append(words)

    @staticmethod
    def _pages(entries: Iterable[Known]) -> dict[int, str]:
        pages, used = {}, Counter[str]()
        for entry in entries:
            slug = slug_of(in_latin(entry.name), 60, "entry")
            used[slug] += 1
            pages[entry.id] = slug if used[slug] == 1 else f"{slug}_{used[slug]}"
        return pages

    def mentions_in(self, text: str) -> Iterator[Mention]:
        found = list(_WORD.finditer(text)) if self._names else []
        words, at = [fold(each[0]) for each in found], 0
        while at < len(words):
            for length in range(min(self._longest.get(words[at], 0), len(words) - at), 0, -1):
                entry, is_capitalised = self._names.get(tuple(words[at : at + length]), (None, False))
                if entry is not None and not (is_capitalised and found[at][0][0].islower()):
                    yield Mention(found[at].start(), found[at + length - 1].end(), entry)
                    at += length - 1
                    break
            at += 1

    def linker(self, address: str, but: int | None = None) -> Decorate:
        """For one passage, in which each entry is linked once. `address` has {} for an entry's page."""
        linked = {but}

        def link(text: str) -> Markup:
            html, done = Markup(), 0
            for start, end, entry in (each for each in self.mentions_in(text) if each.entry not in linked):
                linked.add(entry)
                anchor = Markup('<a class="entry" href="{}">{}</a>').format(
                    address.format(self.pages[entry]), text[start:end]
                )
                html, done = html + text[done:start] + anchor, end
            return html + text[done:]

        return link
