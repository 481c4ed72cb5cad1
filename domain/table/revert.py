"""Revert takes an action back exactly, by restoring what it overwrote. No event has an inverse of its own."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.table.actions import REVERT_REACH
from domain.table.cast import CHARACTERS, plays
from domain.table.commands import Command, Who
from domain.table.context import Turn
from domain.table.events import Event, Events
from domain.table.fields import ActionNumber, never
from domain.table.names import Option
from domain.table.prose import clipped, counted, listed
from domain.table.refusal import Offer, Refusal
from domain.table.requests import Decided, Outcome, waiting
from domain.table.state import Deed, Game, Gravity, Shelf
from domain.table.values import Audience, numbered, order

REVERTED = Shelf("reverted", int, int)
"""Each reverted action, and the action that reverted it."""


class Reverted(Event, topic="table.reverted.1"):
    gravity = Gravity.PERMANENT
    targets: tuple[int, ...]
    """Oldest first. The rest depended on the first."""
    summary: str
    answered: tuple[int, ...] = ()
    """What the targets followed: a request that reopens, a Tide whose marker returns."""

    def evolve(self, game: Game) -> None:
        # The reach of revert, and each event's gravity, are part of what a stored record means.
        if lost := set(self.targets).difference(deed.number for deed in game.deeds):
            raise Refusal(f"The record reverts {listed(map(numbered, lost))}, which this release cannot reach.")
        self.restore(game)
        # Putting a value back is no new write, so what came before the targets can still be reverted in its turn.
        game.overwritten = {}

    def restore(self, game: Game) -> None:
        """As many of its targets as the game has seen."""
        for deed in reversed(game.deeds):
            if deed.number in self.targets:
                for cell, value in deed.overwrote.items():
                    game.write(cell, value)
                game[REVERTED][deed.number] = game.number
        game.deeds = tuple(deed for deed in game.deeds if deed.number not in self.targets)

    @property
    def names(self) -> str:
        """A public revert keeps quiet about any secret actions that went with it."""
        return listed(map(numbered, [number for number in self.targets if number > 0] or self.targets))

    def told(self) -> str:
        return f"Revert {self.names}: {self.summary}"

    def audience(self, game: Game) -> Audience:
        if any(number > 0 for number in self.targets):
            return None
        return next(deed.audience for deed in game.deeds if deed.number == self.targets[0])

    def redraws(self) -> Iterable[int]:
        return (*self.targets, *self.answered)


def with_dependents(game: Game, first: Deed) -> list[Deed]:
    """An action, and every later one that replied to it, or used or changed what it made or changed."""
    chain = [first]
    numbers, created, cells = {first.number}, set(first.created), set(first.overwrote)
    for deed in game.deeds[game.deeds.index(first) + 1 :]:
        if (
            deed.follows & numbers
            or deed.mentions & created
            or not cells.isdisjoint({*deed.overwrote, *deed.relied_on})
        ):
            chain.append(deed)
            numbers.add(deed.number)
            created |= deed.created
            cells.update(deed.overwrote)
    return chain


def _concerns(turn: Turn, deed: Deed) -> bool:
    if turn.actor.storyteller or deed.actor == turn.actor.member:
        return True
    cast = turn.game[CHARACTERS]
    return any(each in cast and plays(turn.game, turn.actor, cast[each]) for each in deed.mentions)


def _visible(turn: Turn) -> list[Deed]:
    revertible = (deed for deed in reversed(turn.game.deeds) if deed.gravity is not Gravity.BINDING)
    return [deed for deed in revertible if turn.actor.sees(deed.audience)]


def _options(turn: Turn) -> Sequence[Option[int]]:
    return [Option(d.number, f"{numbered(d.number)} {d.summary}") for d in _visible(turn) if _concerns(turn, d)]


def _last_roll(turn: Turn) -> int | None:
    """None if that is one which its roller may not see, so that an older one is not taken for it."""
    rolls = (deed for deed in reversed(turn.game.deeds) if deed.gravity is Gravity.ROLL)
    last = next((deed for deed in rolls if turn.actor.storyteller or deed.actor == turn.actor.member), None)
    return last.number if last and turn.actor.sees(last.audience) else None


class Revert(Command, command="revert", who=Who.BY_REQUEST, example="revert 7"):
    """Take back an action. With no number, the last roll."""

    verb = "Revert"
    message_menu = "Revert"
    target: Annotated[int, ActionNumber("action to revert", _options, bare=True, key="id", suggest=_last_roll)]
    through: Annotated[
        int | None, ActionNumber("The last dependent action to revert with it", reply=False, when=never)
    ] = None

    def decide(self, turn: Turn) -> Events:
        first = self._deed(turn)
        chain = [deed for deed in with_dependents(turn.game, first) if turn.actor.sees(deed.audience)]
        if binding := next((deed for deed in chain if deed.gravity is Gravity.BINDING), None):
            raise Refusal(
                f"{numbered(self.target)} cannot be reverted, as the reveal {numbered(binding.number)} rests on it. "
                "The Storyteller can correct the sheet instead."
            )
        if len(chain) > 1 and not (turn.actor.storyteller and self.through == chain[-1].number):
            raise self._entangled(turn, chain)
        targets = tuple(deed.number for deed in chain)
        answered = {number for deed in chain for number in deed.follows}.difference(targets)
        summary = next((deed for deed in chain if deed.number > 0), first).summary
        yield Reverted(targets=targets, summary=summary, answered=tuple(sorted(answered)))
        for number, asked in waiting(turn.game).items():
            if isinstance(wish := asked.proposed[0], Reverted) and wish.targets[0] in targets:
                yield Decided(request=number, outcome=Outcome.APPROVED)

    def _deed(self, turn: Turn) -> Deed:
        name = numbered(self.target)
        deed = next((deed for deed in _visible(turn) if deed.number == self.target), None)
        if deed and _concerns(turn, deed):
            return deed
        if deed:
            raise Refusal(f"{name} concerns no character of yours. Its player or the Storyteller can revert it.")
        if self.target in turn.game[REVERTED] and (self.target > 0 or turn.actor.storyteller):
            raise Refusal(f"{name} has already been reverted.")
        if self.target > turn.game.public_actions:
            raise Refusal(f"There is no action {name} yet.")
        raise Refusal(
            f"{name} cannot be reverted. Revert reaches the last {REVERT_REACH} changes to the game, "
            "and never membership, the start or end of a game session, a reveal, a whisper or another revert."
        )

    def _entangled(self, turn: Turn, chain: list[Deed]) -> Refusal:
        turn.confide(any(deed.number < 0 for deed in chain))
        later = listed((f"{numbered(d.number)} ({clipped(d.summary.rstrip('.'), 60)})" for d in chain[1:]), most=20)
        text = f"{numbered(self.target)} cannot be reverted alone, as later play rests on it: {later}."
        if not turn.actor.storyteller:
            return Refusal(f"{text} Ask the Storyteller, who can revert them together.")
        together = order("revert", id=self.target, through=chain[-1].number)
        return Refusal(text, Offer(f"Revert all {counted(len(chain), 'action')}", together))
