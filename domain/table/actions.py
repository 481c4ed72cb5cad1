"""An action is one command's events. Playing it and replaying it take the same path."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from domain.table.events import AnyEvent, Event
from domain.table.refusal import Refusal
from domain.table.state import SHELVES, Cell, Game, RevertPolicy, UndoEntry
from domain.table.values import Audience, Frozen, MemberId

REVERT_REACH = 50
REPLY_REACH = 500
_FORGET_EVERY = 100


class Action(Frozen):
    number: int
    actor: MemberId
    at: datetime
    claim: str
    """A digest of the interaction that caused it, by which a redelivery is recognised."""
    audience: Audience = None
    events: tuple[AnyEvent, ...]

    @property
    def revert_policy(self) -> RevertPolicy:
        return max(event.revert_policy for event in self.events)


def record(game: Game, events: Iterable[Event], actor: MemberId, at: datetime, claim: str) -> Action:
    """Plays events on `game` as they are decided, so that each rule sees what the last one did."""
    last_id = game.last_id
    played: list[Event] = []
    audience: Audience = None
    for event in events:
        if not played:
            audience = event.audience(game)
            _begin(game, game.public_actions + 1 if audience is None else -game.secret_actions - 1)
        played.append(evolve(game, event))
    if not played:
        raise Refusal("That would change nothing.")
    action = Action(number=game.number, actor=actor, at=at, claim=claim, audience=audience, events=tuple(played))
    _finish(game, action, last_id)
    return action


def replay(game: Game, action: Action) -> Iterable[Cell]:
    """Returns the cells that the action wrote."""
    last_id = game.last_id
    _begin(game, action.number)
    for event in action.events:
        evolve(game, event)
    written = game.overwritten
    _finish(game, action, last_id)
    return written


def evolve(game: Game, event: Event) -> Event:
    event.evolve(game)
    game.last_id = max(game.last_id, max(event.mentions(), default=0))
    return event


def tell(events: Sequence[Event]) -> list[str]:
    return [sentence for event in events if (sentence := event.told())]


def _begin(game: Game, number: int) -> None:
    game.number, game.overwritten, game.relied_on = number, {}, frozenset()
    if number > 0:
        game.public_actions = number
    else:
        game.secret_actions = -number


def _finish(game: Game, action: Action, last_id: int) -> None:
    revert_policy = action.revert_policy
    follows = frozenset(number for event in action.events for number in event.follows())
    if revert_policy is RevertPolicy.PERMANENT:
        # What a permanent action answered can no longer be taken from under it.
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
            summary=_summary(action),
            revert_policy=revert_policy,
            overwrote=game.overwritten,
            created=frozenset(thing for thing in mentions if thing > last_id or thing in transformed),
            mentions=mentions,
            follows=follows,
            relied_on=game.relied_on,
        )
        game.undo_log = _within_reach((*game.undo_log, entry))
    game.overwritten = {}
    if action.number % _FORGET_EVERY == 0:
        _forget(game, action.number)


def _sparing(entry: UndoEntry, cells: Mapping[Cell, object]) -> UndoEntry:
    """Reverting an earlier action must not undo what a permanent one has written since."""
    if entry.overwrote.keys().isdisjoint(cells):
        return entry
    return entry._replace(overwrote={cell: value for cell, value in entry.overwrote.items() if cell not in cells})


def _summary(action: Action) -> str:
    """What an approval did says more than that it was approved, and a death more than the roll that caused it."""
    leading = sorted(action.events, key=lambda event: event.revert_policy is RevertPolicy.PAPERWORK)
    first = next((event for event in leading if event.told()), action.events[0])
    return " ".join(tell([first, *(event for event in leading if event is not first and event.transforms())]))


def _within_reach(undo_log: tuple[UndoEntry, ...]) -> tuple[UndoEntry, ...]:
    """The last 50 changes to the game, and at most as much paperwork from among them."""
    changes = [index for index, entry in enumerate(undo_log) if entry.revert_policy]
    if len(changes) > REVERT_REACH:
        return undo_log[changes[0] + 1 :]
    if len(undo_log) - len(changes) > REVERT_REACH:
        oldest = next(index for index, entry in enumerate(undo_log) if not entry.revert_policy)
        return undo_log[:oldest] + undo_log[oldest + 1 :]
    return undo_log


def _forget(game: Game, latest: int) -> None:
    """Keeps the state of a campaign of years as small as that of a month. The record keeps everything."""
    old = range(1, latest - REPLY_REACH) if latest > 0 else range(latest + REPLY_REACH + 1, 0)
    for shelf in SHELVES.values():
        if shelf.fleeting:
            records = game[shelf]
            for number in [n for n in records if n in old and shelf.fleeting(records[n])]:
                del records[number]
