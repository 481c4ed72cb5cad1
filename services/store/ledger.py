"""A campaign's append-only record, a row to an action, and the game that it adds up to."""

import re
import threading
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent

from domain.core.actions import Action, IdempotencyKey, OutOfReach, record, replay_toward
from domain.core.engine import Code, Event, Game, Principal, Refusal, Words
from domain.core.engine.rulebook import Rulebook
from services.log import log
from services.store import checkpoints, rows
from services.store.database import FOUNDINGS, LEDGER_TABLE, Database
from services.store.private_store import PrivateStore, digest
from services.store.secret_ids import secret_id
from services.store.words import WordStore, erasures_in

SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_WORDS_ID = re.compile(r'"id":"(\d+\.\w+)"')
CHECKPOINT_EVERY = 500
RECENT = 200
_PAGE = 1000
_GLANCE = 20
_ATTEMPTS = 50
_HEAD = f"SELECT max(originator_version) AS head FROM {LEDGER_TABLE} WHERE originator_id = {{}}"
ACTION_AND_KEY = f"INSERT INTO {LEDGER_TABLE} VALUES (?, ?, ?, ?), (?, ?, ?, ?)"
_ROW = f"SELECT 1 FROM {LEDGER_TABLE} WHERE originator_id = ? AND originator_version = ?"


class View(NamedTuple):
    """The campaign at one position in its record. It never changes, so any thread may read it."""

    position: int
    game: Game
    recent: tuple[Action, ...]


class Ledger:
    """Its methods block on the database, so the event loop calls them through OpenCampaigns."""

    def __init__(self, database: Database, slug: str, rulebook: Rulebook) -> None:
        self.slug = slug
        self._database, self._recorder, self.words = database, database.recorder, WordStore(database, slug)
        self.rulebook = rulebook = rulebook.for_campaign(self.words.read)
        self._store = PrivateStore(database, slug)
        self._lock = threading.RLock()
        self._checkpoint, game = checkpoints.load(self._store, rulebook)
        recent = list(stored_rows(database, slug, max(0, self._checkpoint - RECENT), self._checkpoint))
        self._seal = rows.seal_of(recent[-1][1]) if recent else b""
        self.view = View(self._checkpoint, game, tuple(self._action_in(*each) for each in recent))
        self.catch_up()

    def _action_in(self, position: int, row: bytes) -> Action:
        return rows.action_in(row, self.slug, position, self.rulebook)

    def read(self, after: int = 0, through: int | None = None) -> Iterator[tuple[int, Action]]:
        """Actions with their positions. The latest come from memory."""
        position, _, recent = self.view
        first = position - len(recent)
        if through is not None and first <= after and through <= position:
            return enumerate(recent[after - first : max(0, through - first)], after + 1)
        stored = stored_rows(self._database, self.slug, after, through)
        return ((at, self._action_in(at, row)) for at, row in stored)

    def at(self, position: int) -> Action:
        return next(self.read(after=position - 1, through=position))[1]

    def at_each(self, positions: Iterable[int]) -> dict[int, Action]:
        if not (wanted := list(positions)):
            return {}
        slots = ", ".join("?" * len(wanted))
        query = f"SELECT * FROM {LEDGER_TABLE} WHERE originator_id = ? AND originator_version IN ({slots})"
        found = {
            row["originator_version"]: bytes(row["state"]) for row in self._database.read(query, self.slug, *wanted)
        }
        return {each: self._action_in(each, found[each]) for each in wanted if each in found}

    def backwards(self, after: int, through: int) -> Iterator[tuple[int, Action]]:
        """Newest first."""
        for top in range(through, after, -RECENT):
            yield from reversed(list(self.read(after=max(after, top - RECENT), through=top)))

    def holding(self, is_wanted: Callable[[str], bool], after: int, through: int) -> Iterator[tuple[int, Action]]:
        """The actions whose stored form is wanted, oldest first. The others are never parsed."""
        stored = stored_rows(self._database, self.slug, after, through)
        return ((at, self._action_in(at, row)) for at, row in stored if is_wanted(row.decode()))

    def holding_words(self, ids: Container[str], through: int) -> Iterator[tuple[int, Action]]:
        return self.holding(lambda row: any(each in ids for each in _WORDS_ID.findall(row)), 0, through)

    def numbered(self, number: int) -> Action | None:
        """The public action with this number."""
        return self.at(position) if (position := self.position_of(number)) else None

    def public_or_secret(self, number: int) -> Action | None:
        position = self.position_of(number) if number > 0 else self.position_of_secret(number)
        return self.at(position) if position else None

    def position_of(self, number: int) -> int | None:
        """Where the public action with this number is in the record."""
        position, end = number, self.view.position
        while 0 < position <= end:
            if (action := self.at(position)).number == number:
                return position
            # Secret actions take up positions too, so it lies at least this much further on.
            position = position + number - action.number if action.number > 0 else self._next_public(position)
        return None

    def _next_public(self, position: int) -> int:
        """The position of the first public action after this one, or the first past the end."""
        end = self.view.position
        pages = (self.read(after, min(after + _GLANCE, end)) for after in range(position, end, _GLANCE))
        return next((at for page in pages for at, action in page if action.number > 0), end + 1)

    def position_of_secret(self, number: int) -> int | None:
        """Its id gives no hint of its place, so the rows are searched, newest first, without being parsed."""
        position, _, recent = self.view
        if found := [at for at, each in enumerate(recent, position - len(recent) + 1) if each.number == number]:
            return found[0]
        return next((at for at, row in self._rows_backwards() if rows.is_numbered(row, number)), None)

    def mark(self) -> str:
        """Stands for the record as it is now. It tells nothing of the record, not even its length."""
        return digest(self._seal.decode())

    def has_passed(self, mark: str) -> bool:
        """Whether this is the record that gave that mark, or a continuation of it."""
        return any(digest(rows.seal_of(row).decode()) == mark for _, row in self._rows_backwards())

    def _rows_backwards(self) -> Iterator[tuple[int, bytes]]:
        for top in range(self.view.position, 0, -_PAGE):
            for row in self._recorder.select_events(self.slug, lte=top, desc=True, limit=_PAGE):
                yield row.originator_version, row.state

    def catch_up(self) -> View:
        """Takes in whatever other processes have appended."""
        with self._lock:
            if self._database.read(_ROW, self.slug, self.view.position + 1):
                try:
                    self._replay_from(self.view)
                except OutOfReach:
                    self._replay_from(View(0, self.rulebook.new_game(), ()))
            return self.view

    def _replay_from(self, view: View) -> None:
        game, recent, end = view.game.fork(), deque(view.recent, RECENT), head(self._database, self.slug)
        stored = partial(stored_rows, self._database, self.slug, view.position, end)
        reverted = rows.reverted_in(stored(), self.slug, self.rulebook)
        for position, row in stored():
            recent.append(self._action_in(position, row))
            replay_toward(end, game, recent[-1], reverted)
            if erasures_in(recent[-1]):
                self.words.forget()
        self._advance(View(end, game, tuple(recent)), row)

    def stored_under(self, idempotency_key: IdempotencyKey) -> Action | None:
        """The action that an earlier delivery of the same interaction made."""
        found = self._recorder.select_events(rows.key_stream(self.slug, idempotency_key))
        return self.at(int(found[0].state)) if found else None

    def prepare(self, idempotency_key: IdempotencyKey) -> Action | None:
        """Catches up, and returns any action that is stored under this key. Usually that takes one query."""
        wanted = (self.slug, self.view.position + 1, rows.key_stream(self.slug, idempotency_key), 1)
        if not self._database.read(f"{_ROW} UNION ALL {_ROW}", *wanted):
            return None
        earlier = self.stored_under(idempotency_key)
        self.catch_up()
        return earlier

    def append(
        self, idempotency_key: IdempotencyKey, actor: Principal, decide: Callable[[Game], Iterable[Event]]
    ) -> Action:
        """Decides, evolves, then stores the action, its key and its words together. Only then is it visible."""
        with self._lock:
            # The insert would refuse a repeat too, but only after its dice had been thrown.
            if idempotency_key in map(attrgetter("idempotency_key"), self.view.recent):
                return next(each for each in self.view.recent if each.idempotency_key == idempotency_key)
            for _ in range(_ATTEMPTS):
                position, game = self.view.position + 1, self.view.game.fork()
                action = record(game, decide(game), actor, self._database.clock(), idempotency_key, self._secret_id)
                unsaved: list[Words] = []
                row = rows.sealed(action.model_dump_json(context=unsaved).encode(), self._seal)
                try:
                    self._insert(position, action, row, unsaved)
                except IntegrityError:
                    # Another process got there first, or the driver repeated an insert that had succeeded.
                    earlier = self.stored_under(idempotency_key)
                    self.catch_up()
                    if earlier:
                        return earlier
                else:
                    self._advance(View(position, game, (*self.view.recent[1 - RECENT :], action)), row)
                    return action
        raise Refusal("The table is too busy just now, and nothing was stored. Try again.", code=Code.UNAVAILABLE)

    def _insert(self, position: int, action: Action, row: bytes, unsaved: list[Words]) -> None:
        stream = rows.key_stream(self.slug, action.idempotency_key)
        stored = [
            StoredEvent(self.slug, position, rows.ACTION, row),
            StoredEvent(stream, 1, rows.IDEMPOTENCY_KEY, b"%d" % position),
        ]
        if not ((erases := erasures_in(action)) or unsaved):
            self._recorder.insert_events(stored)
            return
        # The recorder cannot share its transaction.
        with self._database.writing() as statements:
            statements.run(ACTION_AND_KEY, *(part for each in stored for part in astuple(each)))
            self.words.write(statements, position, action, unsaved)
        for words in unsaved:
            words.note_saved(self.words.read)
        if erases:
            self.words.forget()
            with suppress(PersistenceError):
                self._database.scrub()

    def _secret_id(self, serial: int) -> int:
        return secret_id(self._first_seal, serial)

    @cached_property
    def _first_seal(self) -> bytes:
        """A key that every process and every backup of this campaign has, and that no player sees."""
        return next((rows.seal_of(row) for _, row in stored_rows(self._database, self.slug, through=1)), b"")

    def _advance(self, view: View, last_row: bytes) -> None:
        self.view, self._seal = view, rows.seal_of(last_row)
        if view.game.settled.actions - self._checkpoint >= CHECKPOINT_EVERY:
            self._checkpoint = view.game.settled.actions
            try:
                checkpoints.save(self._store, view.game)
            except PersistenceError as error:
                log.warning("checkpoint not saved", campaign=self.slug, cause=str(error))


def stored_rows(
    database: Database, slug: str, after: int = 0, through: int | None = None
) -> Iterator[tuple[int, bytes]]:
    """A page at a time."""
    while True:
        page = database.recorder.select_events(slug, gt=after, lte=through, limit=_PAGE)
        for row in page:
            if row.topic != rows.ACTION:
                raise Refusal(f"“{slug}” was written by a newer release. Upgrade Kodranni to open it.")
            after = row.originator_version
            yield after, row.state
        if len(page) < _PAGE:
            return


def head(database: Database, slug: str) -> int:
    """The position of a campaign's last action, or 0 if there is no such campaign."""
    return int(database.read(_HEAD.format("?"), slug)[0]["head"] or 0)


def heads(database: Database) -> dict[str, int]:
    query = (
        f"SELECT slug, ({_HEAD.format('slug')}) AS head FROM (SELECT originator_id AS slug FROM {FOUNDINGS}) AS founded"
    )
    return dict(sorted((row["slug"], row["head"]) for row in database.read(query)))


def slugs(database: Database) -> list[str]:
    return list(heads(database))


def system_of(database: Database, slug: str) -> str | None:
    """The name of a campaign's rule system, or None if there is no such campaign."""
    foundings = stored_rows(database, slug, through=1) if SLUG.fullmatch(slug) else ()
    return next((rows.system_in(row, slug) for _, row in foundings), None)
