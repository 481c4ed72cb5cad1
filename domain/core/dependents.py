"""Which later actions must be reverted with an earlier one. A trial replay without it finds them."""

from collections.abc import Container

from domain.core.actions import Action, replay, rewound
from domain.core.engine import Game
from domain.core.engine.state import Revertible


def with_dependents(game: Game, first: Revertible, reverted: Container[int]) -> list[Action]:
    """An action, and every later one that answers it, mentions what it made, or would do otherwise without it.

    One that cannot be reverted is among them only if it could not be replayed at all.
    """
    trial, actions = rewound(game, first.number)
    revertible = {each.number: each for each in game.revertible}
    chain, numbers, made = list[Action](), set[int](), set[int]()
    for action in actions:
        kept = revertible.get(action.number)
        is_tied = kept is first or (kept and (action.follows & numbers or action.mentions & made))
        if not is_tied and (onward := _played_as_before(trial, action, kept, reverted)):
            trial = onward
            continue
        replay(trial, action, reverted={action.number})
        chain.append(action)
        numbers.add(action.number)
        made |= _made_by(kept) if kept else set()
    return chain


def _played_as_before(trial: Game, action: Action, kept: Revertible | None, reverted: Container[int]) -> Game | None:
    onward = trial.fork()
    try:
        effects = replay(onward, action, reverted)
    except Exception:
        # An event may fail in any way on a game that lacks what it was decided on.
        return None
    return onward if kept is None or effects == kept.effects else None


def _made_by(kept: Revertible) -> set[int]:
    transformed = {thing.id for event in kept.action.events for thing in event.transforms()}
    return {thing for thing in kept.action.mentions if thing > kept.before.last_id or thing in transformed}
