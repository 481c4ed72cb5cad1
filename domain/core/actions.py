"""An action is one command's events. Playing it and replaying it take the same path."""

from collections.abc import Callable, Container, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Self

from pydantic import AliasChoices, Field

from domain.core.asides import Aside
from domain.core.engine import AnyEvent, Audience, Event, Frozen, Game, MemberId, Principal, Refusal, RevertPolicy
from domain.core.engine.state import REPLY_REACH, Effect, Revertible
from domain.core.engine.values import Agency

REVERT_REACH = 50
LONGEST_TRAIL = 500
"""Revert reaches no further back than so many actions of any kind, since it plays them all again."""
_FORGET_EVERY = 100


IdempotencyKey = str
_STORED_KEY = AliasChoices("idempotency_key", "claim")


class Action(Frozen, serialize_by_alias=True):
    number: int
    actor: MemberId
    agency: Agency = Agency.PERSON
    at: datetime
    idempotency_key: IdempotencyKey = Field(validation_alias=_STORED_KEY, serialization_alias="claim")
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

    @cached_property
    def revert_policy(self) -> RevertPolicy:
        return max(event.revert_policy for event in self.events)

    @property
    def follows(self) -> set[int]:
        return {number for event in self.events for number in event.follows()}

    @property
    def mentions(self) -> set[int]:
        return {thing for event in self.events for thing in event.mentions()}

    def as_it_reads(self, game: Game) -> Self:
        return self.model_copy(update={"events": tuple(event.as_it_reads(game) for event in self.events)})


def record(
    game: Game,
    events: Iterable[Event],
    actor: Principal,
    at: datetime,
    idempotency_key: IdempotencyKey,
    secret_id: Callable[[int], int],
) -> Action:
    """Plays events on `game` as they are decided, so that each rule sees what the last one did.

    `secret_id` gives the id of the campaign's nth secret action.
    """
    before, effects, played = _without_its_past(game), list[Effect](), list[Event]()
    audience: Audience = None
    for event in events:
        if not played:
            audience = event.audience(game)
            game.begin(game.public_actions + 1 if audience is None else -secret_id(game.secret_actions + 1))
        is_aside = bool(played) and audience is None and event.is_withheld(game)
        played.append(Aside(events=(event,)) if is_aside else event)
        effects += evolve(game, played[-1])
    if not played:
        raise Refusal("That would change nothing.")
    action = Action(
        number=game.number,
        actor=actor.member,
        agency=actor.agency,
        at=at,
        idempotency_key=idempotency_key,
        audience=audience,
        events=tuple(played),
    )
    _forget_in_time(game, action)
    _keep(game, Revertible(action, before, tuple(effects)))
    return action


def replay(game: Game, action: Action, reverted: Container[int] = ()) -> tuple[Effect, ...]:
    """An action among those `reverted` later in the record never happened. It only uses up its number and its ids."""
    game.begin(action.number)
    effects = list[Effect]()
    if action.number in reverted:
        game.skipped |= {action.number}
        game.last_id = max(game.last_id, *action.mentions, 0)
    else:
        for event in action.events:
            effects += evolve(game, event)
    _forget_in_time(game, action)
    return tuple(effects)


def replay_revertibly(game: Game, action: Action, reverted: Container[int] = ()) -> None:
    """Keeps the game as it was before, so that a revert can go back to it."""
    before = _without_its_past(game)
    _keep(game, Revertible(action, before, replay(game, action, reverted)))


def replay_toward(end: int, game: Game, action: Action, reverted: Container[int]) -> None:
    """Replays one action of a record that has `end` of them. Earlier states are kept only where revert may reach."""
    if end - game.actions <= LONGEST_TRAIL:
        replay_revertibly(game, action, reverted)
    else:
        game.revertible, game.trail = (), ()
        replay(game, action, reverted)


def evolve(game: Game, event: Event) -> list[Effect]:
    game.effects = effects = list[Effect]()
    event.evolve(game)
    game.effects = []
    game.played.append(event)
    game.last_id = max(game.last_id, max(event.mentions(), default=0))
    return effects


class OutOfReach(Exception):
    """The game keeps no state from before an action that is reverted, so the record must be replayed from its start."""


def rewound(game: Game, number: int) -> tuple[Game, Sequence[Action]]:
    """The game as it was before an action, and the actions from that one on."""
    at = next((at for at, each in enumerate(game.revertible) if each.number == number), None)
    if at is None:
        raise OutOfReach
    past = game.revertible[at].before.fork()
    since = past.actions - game.settled.actions
    past.revertible, past.trail = game.revertible[:at], game.trail[:since]
    return past, game.trail[since:]


def _without_its_past(game: Game) -> Game:
    """A copy of the game that holds no earlier states, which would otherwise chain back to the campaign's start."""
    kept = game.fork()
    kept.revertible, kept.trail = (), ()
    return kept


def _keep(game: Game, latest: Revertible) -> None:
    action, revertible = latest.action, game.revertible
    if action.revert_policy is not RevertPolicy.PERMANENT:
        revertible = _within_reach((*revertible, latest))
    elif answered := action.follows:
        # An action that a permanent one answered can no longer be reverted.
        revertible = tuple(each for each in revertible if each.number not in answered)
    if revertible and game.actions - revertible[0].before.actions > LONGEST_TRAIL:
        revertible = revertible[1:]
    game.revertible = revertible
    game.trail = (*game.trail, action)[game.settled.actions - game.actions :] if revertible else ()


def _within_reach(revertible: tuple[Revertible, ...]) -> tuple[Revertible, ...]:
    """Keeps the last REVERT_REACH changes to the game, and at most as many PAPERWORK actions from among them."""
    are_changes = [bool(each.action.revert_policy) for each in revertible]
    if are_changes.count(True) > REVERT_REACH:
        return revertible[are_changes.index(True) + 1 :]
    if are_changes.count(False) > REVERT_REACH:
        oldest = are_changes.index(False)
        return revertible[:oldest] + revertible[oldest + 1 :]
    return revertible


def _forget_in_time(game: Game, action: Action) -> None:
    if game.number > 0 and action.lead.is_chatter:
        game.chatter += 1
    elif game.number > 0 and (game.number - game.chatter) % _FORGET_EVERY == 0:
        game.milestones = (*game.milestones[-(REPLY_REACH // _FORGET_EVERY) :], game.number)
        if len(game.milestones) > REPLY_REACH // _FORGET_EVERY:
            _forget(game, range(1, game.milestones[0]))
    elif game.number < 0 and game.secret_actions % _FORGET_EVERY == 0:
        _forget(game, _OldSecrets(game))


class _OldSecrets:
    def __init__(self, game: Game) -> None:
        self._recent = frozenset(game.recent_secrets)

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and number < 0 and number not in self._recent


def _forget(game: Game, old: Container[int]) -> None:
    """Drops old rolls, requests and letters from the game, so that it stays small. The record keeps everything."""
    for collection in game.layout.values():
        records = game[collection]
        if collection.fleeting:
            keys = [number for number in records if number in old and collection.fleeting(records[number])]
        else:
            keys = list(collection.lapsed(records, old)) if collection.lapsed else []
        for key in keys:
            del records[key]
