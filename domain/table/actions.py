"""An action is one command's events. Playing it and replaying it take the same path."""

from collections.abc import Callable, Container, Iterable
from datetime import datetime
from operator import attrgetter
from typing import Self

from domain.table.asides import Aside
from domain.table.events import AnyEvent, Event
from domain.table.refusal import Refusal
from domain.table.state import REPLY_REACH, Cell, Game, RevertPolicy, UndoEntry
from domain.table.values import Agency, Audience, Frozen, MemberId, Principal

REVERT_REACH = 50
_FORGET_EVERY = 100


class Action(Frozen):
    number: int
    actor: MemberId
    agency: Agency = Agency.PERSON
    at: datetime
    claim: str
    """A digest of the interaction that caused it, by which a redelivery is recognised."""
    audience: Audience = None
    events: tuple[AnyEvent, ...]

    @property
    def lead(self) -> Event:
        """Its first event, which decides its audience, its card and its receipt. An Aside hides a part of it."""
        return self.events[0]

    @property
    def folds_into(self) -> int | None:
        return self.lead.folds_into()

    @property
    def revert_policy(self) -> RevertPolicy:
        return max(event.revert_policy for event in self.events)

    def as_it_reads(self, game: Game) -> Self:
        return self.model_copy(update={"events": tuple(event.as_it_reads(game) for event in self.events)})


def record(
    game: Game, events: Iterable[Event], actor: Principal, at: datetime, claim: str, secret_id: Callable[[int], int]
) -> Action:
    """Plays events on `game` as they are decided, so that each rule sees what the last one did.

    `secret_id` gives the id of the campaign's nth secret action.
    """
    last_id = game.last_id
    played: list[Event] = []
    audience: Audience = None
    for event in events:
        if not played:
            audience = event.audience(game)
            game.begin(game.public_actions + 1 if audience is None else -secret_id(game.secret_actions + 1))
        is_aside = bool(played) and audience is None and event.is_withheld(game)
        played.append(evolve(game, Aside(events=(event,)) if is_aside else event))
    if not played:
        raise Refusal("That would change nothing.")
    action = Action(
        number=game.number,
        actor=actor.member,
        agency=actor.agency,
        at=at,
        claim=claim,
        audience=audience,
        events=tuple(played),
    )
    _finish(game, action, last_id)
    return action


def replay(game: Game, action: Action, reverted: Container[int] = ()) -> tuple[Cell, ...]:
    """Returns the cells that the action wrote.

    An action among those `reverted` later in the record never happened. It only uses up its number and its ids.
    """
    last_id = game.last_id
    game.begin(action.number)
    for event in action.events:
        if action.number in reverted:
            _use_ids(game, event)
        else:
            evolve(game, event)
    written = (*game.overwritten, *game.added)
    _finish(game, action, last_id)
    return written


def evolve(game: Game, event: Event) -> Event:
    event.evolve(game)
    game.played.append(event)
    _use_ids(game, event)
    return event


def _use_ids(game: Game, event: Event) -> None:
    game.last_id = max(game.last_id, max(event.mentions(), default=0))


def _finish(game: Game, action: Action, last_id: int) -> None:
    revert_policy = action.revert_policy
    follows = frozenset(number for event in action.events for number in event.follows())
    if revert_policy is RevertPolicy.PERMANENT:
        # An action that a permanent one answered can no longer be reverted.
        game.undo_log = tuple(
            _sparing(entry, game.overwritten) for entry in game.undo_log if entry.number not in follows
        )
    else:
        mentions = frozenset(thing for event in action.events for thing in event.mentions())
        transformed = {thing.id for event in action.events for thing in event.transforms()}
        entry = UndoEntry(
            number=action.number,
            actor=action.actor,
            audience=action.audience,
            events=action.events,
            revert_policy=revert_policy,
            overwrote=game.overwritten,
            added=game.added,
            created=frozenset(thing for thing in mentions if thing > last_id or thing in transformed),
            mentions=mentions,
            follows=follows,
            relied_on=game.relied_on,
        )
        game.undo_log = _within_reach((*game.undo_log, entry))
    game.clear_notes()
    if action.number > 0 and action.number % _FORGET_EVERY == 0:
        _forget(game, range(1, action.number - REPLY_REACH))
    elif action.number < 0 and game.secret_actions % _FORGET_EVERY == 0:
        _forget(game, _OldSecrets(game))


def _sparing(entry: UndoEntry, cells: Container[Cell]) -> UndoEntry:
    """Reverting an earlier action must not undo what a permanent one has written since."""
    if not any(cell in cells for cell in (*entry.overwrote, *entry.added)):
        return entry
    return entry._replace(
        overwrote={cell: value for cell, value in entry.overwrote.items() if cell not in cells},
        added={cell: amount for cell, amount in entry.added.items() if cell not in cells},
    )


def _within_reach(undo_log: tuple[UndoEntry, ...]) -> tuple[UndoEntry, ...]:
    """Keeps the last REVERT_REACH changes to the game, and at most as many PAPERWORK actions from among them."""
    are_changes = list(map(bool, map(attrgetter("revert_policy"), undo_log)))
    if are_changes.count(True) > REVERT_REACH:
        return undo_log[are_changes.index(True) + 1 :]
    if are_changes.count(False) > REVERT_REACH:
        oldest = are_changes.index(False)
        return undo_log[:oldest] + undo_log[oldest + 1 :]
    return undo_log


class _OldSecrets:
    def __init__(self, game: Game) -> None:
        self._recent = frozenset(game.recent_secrets)

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and number < 0 and number not in self._recent


def _forget(game: Game, old: Container[int]) -> None:
    """Drops old rolls, requests and letters from the game, so that it stays small. The record keeps everything."""
    for shelf in game.layout.values():
        records = game[shelf]
        if shelf.fleeting:
            keys = [number for number in records if number in old and shelf.fleeting(records[number])]
        else:
            keys = list(shelf.lapsed(records, old)) if shelf.lapsed else []
        for key in keys:
            del records[key]
    game.clear_notes()
