"""The world as one reader knows it. Whatever shows an entry goes through here, so a hidden one leaves no trace."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from domain.core.campaign import PREFERENCES, Readership
from domain.core.cast import CHARACTERS, NPCS, PRESENCE, Presence, audience_of, is_a_draft
from domain.core.engine import Audience, Context, Game, MemberId, Named, Principal, Words
from domain.core.fields import Pick
from domain.core.publicity.portraits import PORTRAIT
from domain.core.wording import Fit, Option, find, fold
from domain.core.wording.names import ambiguous, best
from domain.core.wording.prose import capitalised
from domain.tools.contacts import CONTACTS, UNMET, Contact
from domain.tools.journal import JOURNAL, Writing
from domain.tools.world.entries import ENTRIES, MET, PROMISES, TIES, Entry, Kind, Reach, Tie, id_for

OFFERED = 25


class Known(NamedTuple):
    id: int
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    note: Words = Words()
    secret: Words = Words()
    picture: str = ""
    state: str = ""
    within: str = ""
    ending: str | None = None
    is_hidden: bool = False
    """The table does not know what this says, though this reader does."""
    is_a_foe: bool = False
    sheet: Named | None = None

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def condition(self) -> str:
        return self.state or ("" if self.ending is None else "closed")


class Relation(NamedTuple):
    first: Named
    second: Named
    how: str
    is_hidden: bool

    def __str__(self) -> str:
        return f"{self.first} – {self.how} – {self.second}"


class World:
    """`reader` is None for a stranger."""

    def __init__(self, game: Game, reader: Principal | None) -> None:
        self.game, self.reader = game, reader
        self._is_telling = bool(reader and reader.storyteller)
        written = [each for each in game[ENTRIES].snapshot().values() if self._may_see(each.known_to)]
        met = self._met_in_play()
        entries = [self._known(each, met) for each in sorted(written, key=attrgetter("since", "id"))]
        taken = {fold(name) for each in written for name in (each.name, *each.aliases, *each.former_names)}
        entries += (each for name, each in met.items() if name not in taken)
        shown = {fold(each.name) for each in entries}
        unshown = {fold(each.name) for each in game[ENTRIES].snapshot().values()} - shown
        self.entries = {each.id: each._replace(within="") if fold(each.within) in unshown else each for each in entries}

    def _may_see(self, audience: Audience) -> bool:
        return self.reader.sees(audience) if self.reader else audience is None

    def _met_in_play(self) -> dict[str, Known]:
        """Speakers, foes, contacts and NPCs with sheets, by folded name."""
        game, met = self.game, dict[str, Known]()

        def side(name: str, **known: Any) -> None:
            met[fold(name)] = met.get(fold(name), Known(id_for(name), name, Kind.PERSON))._replace(**known)

        is_speech_public = game[PREFERENCES].story is Readership.PUBLIC
        least = Reach.MEMBERS if self.reader else Reach.WHILE_SPEECH_IS_PUBLIC if is_speech_public else Reach.EVERYONE
        company = {
            fold(who.name) for who in game[CHARACTERS].values() if not game[NPCS][who.id] and not is_a_draft(game, who)
        }
        for each in (each for each in game[MET].values() if each.reach >= least and fold(each.name) not in company):
            side(each.name, kind=each.kind, within=each.within, is_a_foe=each.is_a_foe)
        for contact in game[UNMET].values() if self._is_telling else ():
            side(contact.named.name, note=_nature_of(contact), is_hidden=True)
        for contact in game[CONTACTS].values():
            side(contact.named.name, note=_nature_of(contact))
        for who in (who for who in game[CHARACTERS].values() if game[NPCS][who.id] and not is_a_draft(game, who)):
            is_shown = audience_of(game, who) is None
            picture = game[PORTRAIT][who.id] if is_shown else ""
            state = "dead" if game[PRESENCE][who.id] is Presence.DEAD else ""
            side(who.name, state=state, sheet=who if is_shown else None, picture=picture, is_a_foe=False)
        return met

    def _known(self, entry: Entry, met: Mapping[str, Known]) -> Known:
        names = (fold(each) for each in (entry.name, *entry.former_names, *entry.aliases))
        side = next((met[each] for each in names if each in met), None)
        return Known(
            entry.id,
            entry.name,
            entry.kind,
            entry.aliases,
            side.note if side and not side.is_hidden and not (entry.note.id or entry.note.sealed) else entry.note,
            entry.secret if self._is_telling else Words(),
            entry.picture or (side.picture if side else ""),
            entry.state or (side.state if side else ""),
            entry.within or (side.within if side else ""),
            entry.ending,
            is_hidden=entry.known_to is not None and not (side and not side.is_hidden and entry.is_blank),
            sheet=side and side.sheet,
        )

    def of_kind(self, kind: Kind) -> list[Known]:
        return sorted((each for each in self.entries.values() if each.kind is kind), key=lambda each: fold(each.name))

    @cached_property
    def _by_name(self) -> dict[str, Known]:
        return {fold(each.name): each for each in self.entries.values()}

    def called(self, name: str) -> Known | None:
        """By its whole name alone."""
        return self._by_name.get(fold(name))

    @cached_property
    def links(self) -> list[Relation]:
        """The ties, and then whoever or whatever is in another entry."""
        game, ties = self.game, self.game[TIES].values()
        ends = {who.id: who for who in game[CHARACTERS].values() if not is_a_draft(game, who)}
        ends |= {each.id: each.named for each in self.entries.values()}

        def is_seen(tie: Tie) -> bool:
            is_revealed = all(
                each in game[ENTRIES] and self._may_see(game[ENTRIES][each].known_to) for each in tie.awaits
            )
            return (
                tie.first in ends and tie.second in ends and (self._is_telling or (is_revealed and not tie.is_hidden))
            )

        links = [
            Relation(ends[each.first], ends[each.second], each.how, each.is_hidden) for each in filter(is_seen, ties)
        ]
        homes = ((each, self.called(each.within)) for each in self.entries.values() if each.within)
        return [*links, *(Relation(each.named, home.named, "in", False) for each, home in homes if home)]

    @cached_property
    def _links_by_end(self) -> dict[int, list[Relation]]:
        by_end = defaultdict[int, list[Relation]](list)
        for link in self.links:
            by_end[link.first.id].append(link)
            by_end[link.second.id].append(link)
        return dict(by_end)

    def links_of(self, end: int) -> list[Relation]:
        return self._links_by_end.get(end, [])

    @cached_property
    def _promises(self) -> dict[int, list[Writing]]:
        by_entry, journal = defaultdict[int, list[Writing]](list), self.game[JOURNAL]
        for quest, entry in self.game[PROMISES].items():
            by_entry[entry] += [journal[quest]] if quest in journal else []
        return dict(by_entry)

    def promises_of(self, entry: Known) -> list[Writing]:
        """One that was made with a hidden entry has its id below zero, so that a name that is merely met lacks it."""
        written = self.game[ENTRIES].get(entry.id)
        hidden = self._promises.get(-entry.id, []) if written and self._may_see(written.known_to) else []
        return [*self._promises.get(entry.id, []), *hidden]


def _nature_of(contact: Contact) -> Words:
    return Words(sealed=contact.nature and f"{capitalised(contact.nature)}.")


def entries_for(context: Context, *kinds: Kind) -> list[Option[Named]]:
    """The newest are offered. For the Storyteller, whatever is said of these may draw on a hidden one."""
    entries = [each for each in World(context.game, context.actor).entries.values() if not kinds or each.kind in kinds]
    context.confide(any(each.is_hidden for each in entries))
    return [
        Option(
            each.named, each.name, f"{each.kind}{', hidden' * each.is_hidden}", each.aliases, offered=place < OFFERED
        )
        for place, each in enumerate(reversed(entries))
    ]


def known_people(context: Context) -> Sequence[Option[str]]:
    """Those whom the table has heard of. A hidden entry's name must not complete one that is spoken in the open."""
    people = World(context.game, Principal(MemberId(""))).of_kind(Kind.PERSON)
    return [Option(each.name, each.name, aliases=each.aliases) for each in people]


@dataclass(frozen=True)
class EntryPick(Pick):
    """An entry by a name. Failing that, the one entry whose text has these words, as "ferryman" finds Old Pask."""

    def read(self, text: str, context: Context) -> Named:
        options: Sequence[Option[Named]] = self.options(context)
        described = [] if best(text, options)[0] else _described_as(text, options, context)
        if len(described) > 1:
            raise ambiguous(text, described)
        return described[0].value if described else find(text, options, self.label)

    def fits(self, text: str, context: Context) -> Fit:
        options = self.options(context)
        return best(text, options)[0] or (Fit.INNER if _described_as(text, options, context) else Fit.NONE)


def _described_as(text: str, options: Sequence[Option[Named]], context: Context) -> list[Option[Named]]:
    entries, words = World(context.game, context.actor).entries, fold(text).removeprefix("the ")
    wanted = re.compile(rf"\b{re.escape(words)}\b")
    return [each for each in options if words and wanted.search(str(entries[each.value.id].note).casefold())]


ENTRY = EntryPick("entry", entries_for, bare=True, key="name", if_no_options="Nothing is known of the world yet.")
