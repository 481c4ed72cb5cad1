"""Revert takes an action back exactly, by restoring what it overwrote. No event has an inverse of its own."""

from collections.abc import Container, Iterable, Sequence
from itertools import dropwhile
from typing import Annotated, Any

from domain.table.actions import REVERT_REACH, Action
from domain.table.asides import in_the_open
from domain.table.cast import CHARACTERS, plays
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import AnyEvent, Event, Events, tell
from domain.table.fields import ActionNumber, never
from domain.table.names import Option
from domain.table.prose import clipped, counted, listed
from domain.table.refusal import Code, Offer, Refusal
from domain.table.requests import REQUESTS, Decided, Outcome, waiting
from domain.table.state import Game, RevertPolicy, Shelf, UndoEntry
from domain.table.values import Audience, numbered, order

REVERTED = Shelf("reverted", int, int)
"""Each reverted action, and the action that reverted it."""


def _with_its_sentence(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {"gist": (), "wording": stored["summary"]}


class Reverted(Event, topic="table.reverted.2", replaces={"table.reverted.1": _with_its_sentence}):
    """Its targets never happened. Replay skips them, and a game that has played them puts back what they wrote."""

    revert_policy = RevertPolicy.PERMANENT

    targets: tuple[int, ...]
    """Oldest first. The rest depended on the first."""
    gist: tuple[AnyEvent, ...]
    """The events that say what is taken back."""
    wording: str = ""
    """The sentence that version 1 stored instead of `gist`."""
    answered: tuple[int, ...] = ()
    """The actions that the targets answered, such as a request that now waits again. Their cards are redrawn."""

    def evolve(self, game: Game) -> None:
        # Putting a value back is not noted as a write, so that actions from before the targets can still be reverted.
        notes = game.overwritten, game.added
        game.overwritten, game.added = {}, {}
        self.restore(game)
        game[REVERTED].update(dict.fromkeys(self.targets, game.number))
        game.overwritten, game.added = notes

    def restore(self, game: Game) -> None:
        """Undoes those of its targets that are in the undo log. A replay has skipped the others."""
        for entry in reversed(game.undo_log):
            if entry.number in self.targets:
                for cell, value in entry.overwrote.items():
                    game.write(cell, value)
                for cell, amount in entry.added.items():
                    game.add(cell, -amount)
        game.undo_log = tuple(entry for entry in game.undo_log if entry.number not in self.targets)

    def can_restore(self, game: Game, skipped: Container[int]) -> bool:
        """Whether the undo log can take back exactly its targets. For a revert by another release, it may not."""
        played = {number for number in self.targets if number not in skipped}
        undo_log = [entry for entry in game.undo_log if entry.number in played]
        chains = (each.number for entry in undo_log for each in with_dependents(game, entry))
        return len(undo_log) == len(played) and set(chains) <= set(self.targets)

    @property
    def names(self) -> str:
        """A public revert keeps quiet about any secret actions that went with it."""
        return listed(map(numbered, [number for number in self.targets if number > 0] or self.targets))

    @property
    def summary(self) -> str:
        return " ".join(tell(self.gist)) or self.wording

    def told(self) -> str:
        return f"Revert {self.names}: {self.summary}"

    def audience(self, game: Game) -> Audience:
        if any(number > 0 for number in self.targets):
            return None
        return next(entry.audience for entry in game.undo_log if entry.number == self.targets[0])

    def redraws(self) -> Iterable[int]:
        return (*self.targets, *self.answered)


def reverts_in(action: Action) -> list[Reverted]:
    return [event for event in action.events if isinstance(event, Reverted)]


def gist_of(entry: UndoEntry) -> tuple[Event, ...]:
    """The events that best describe an action: what was approved rather than the approval, and any death too."""
    leading = sorted(in_the_open(entry.events), key=lambda event: event.revert_policy is RevertPolicy.PAPERWORK)
    first = next((event for event in leading if event.told()), None)
    return (*filter(None, [first]), *(event for event in leading if event is not first and event.transforms()))


def summary_of(entry: UndoEntry, game: Game) -> str:
    return " ".join(tell(event.as_it_reads(game) for event in gist_of(entry)))


def with_dependents(game: Game, first: UndoEntry) -> list[UndoEntry]:
    """An action, and every later one that replied to it, or used or changed what it made or changed."""
    chain = [first]
    numbers, created, written, added = {first.number}, set(first.created), set(first.overwrote), set(first.added)
    for entry in dropwhile(lambda entry: entry.number != first.number, game.undo_log):
        needs = {*entry.overwrote, *entry.relied_on}
        is_tied = needs & written or needs & added or entry.added.keys() & written
        if entry.number != first.number and (is_tied or entry.follows & numbers or entry.mentions & created):
            chain.append(entry)
            numbers.add(entry.number)
            created |= entry.created
            written.update(entry.overwrote)
            added.update(entry.added)
    return chain


def _concerns(context: Context, entry: UndoEntry) -> bool:
    if context.actor.storyteller or entry.actor == context.actor.member:
        return True
    cast, mentioned = (
        context.game[CHARACTERS],
        (each for event in in_the_open(entry.events) for each in event.mentions()),
    )
    return any(each in cast and plays(context.game, context.actor, cast[each]) for each in mentioned)


def _visible(context: Context) -> list[UndoEntry]:
    revertible = (entry for entry in reversed(context.game.undo_log) if entry.revert_policy is not RevertPolicy.BINDING)
    return [entry for entry in revertible if context.actor.sees(entry.audience)]


def _options(context: Context) -> Sequence[Option[int]]:
    return [
        Option(d.number, f"{numbered(d.number)} {summary_of(d, context.game)}")
        for d in _visible(context)
        if _concerns(context, d)
    ]


def _last_roll(context: Context) -> int | None:
    """The roll that a bare `revert` means. None if the actor may not see it, lest an older one be reverted instead."""
    rolls = (entry for entry in reversed(context.game.undo_log) if entry.revert_policy is RevertPolicy.ROLL)
    last = next((entry for entry in rolls if context.actor.storyteller or entry.actor == context.actor.member), None)
    return last.number if last and context.actor.sees(last.audience) else None


def _was_asked_for(game: Game, targets: tuple[int, ...]) -> bool:
    live = (each for each in game[REQUESTS].values() if each.decided_in in (None, game.number))
    return any(isinstance(each.asked.wish, Reverted) and each.asked.wish.targets == targets for each in live)


class Revert(Command, command="revert", who=Who.BY_REQUEST, example="revert 7", aliases=("undo",)):
    """Take back an action. With no number, the last roll."""

    verb = "Revert"
    sign = "↩️"
    message_menu = "Revert"
    target: Annotated[
        int,
        ActionNumber(
            "action to revert",
            _options,
            bare=True,
            key="id",
            suggest=_last_roll,
            if_no_options="There is nothing that you can revert just now.",
        ),
    ]
    through: Annotated[
        int | None, ActionNumber("The last dependent action to revert with it", reply=False, when=never)
    ] = None

    def decide(self, context: Context) -> Events:
        first = self._undo_entry(context)
        chain = [entry for entry in with_dependents(context.game, first) if context.actor.sees(entry.audience)]
        if binding := next((entry for entry in chain if entry.revert_policy is RevertPolicy.BINDING), None):
            raise Refusal(
                f"{numbered(self.target)} cannot be reverted, as the reveal {numbered(binding.number)} depends on it. "
                "The Storyteller can correct the sheet instead."
            )
        targets = tuple(entry.number for entry in chain)
        # A player's request names every action that would go, and approving it confirms them.
        is_confirmed = self.through == targets[-1] or _was_asked_for(context.game, targets)
        if len(chain) > 1 and context.actor.storyteller and not is_confirmed:
            raise self._entangled(context, chain)
        answered = {number for entry in chain for number in entry.follows}.difference(targets)
        gist = gist_of(next((entry for entry in chain if entry.number > 0), first))
        yield Reverted(targets=targets, gist=gist, answered=tuple(sorted(answered)))
        for number, asked in waiting(context.game).items():
            if isinstance(wish := asked.wish, Reverted) and wish.targets[0] in targets:
                yield Decided(request=number, outcome=Outcome.APPROVED)

    def chooses_the_table(self) -> bool:
        return True

    def _undo_entry(self, context: Context) -> UndoEntry:
        name = numbered(self.target)
        entry = next((entry for entry in _visible(context) if entry.number == self.target), None)
        if entry and _concerns(context, entry):
            return entry
        if entry:
            raise Refusal(
                f"{name} concerns no character of yours. Its player or the Storyteller can revert it.",
                code=Code.FORBIDDEN,
            )
        if self.target in context.game[REVERTED] and (self.target > 0 or context.actor.storyteller):
            raise Refusal(f"{name} has already been reverted.", code=Code.STALE)
        if self.target > context.game.public_actions:
            raise Refusal(f"There is no action {name} yet.")
        raise Refusal(
            f"{name} cannot be reverted. Revert reaches the last {REVERT_REACH} changes to the game, "
            "and never membership, the start or end of a game session, a reveal, a whisper or another revert."
        )

    def _entangled(self, context: Context, chain: list[UndoEntry]) -> Refusal:
        context.confide(any(entry.number < 0 for entry in chain))
        later = listed(
            (f"{numbered(d.number)} ({clipped(summary_of(d, context.game).rstrip('.'), 60)})" for d in chain[1:]),
            most=20,
        )
        text = f"{numbered(self.target)} cannot be reverted alone, as later actions depend on it: {later}."
        together = order("revert", id=self.target, through=chain[-1].number)
        return Refusal(text, Offer(f"Revert all {counted(len(chain), 'action')}", together))
