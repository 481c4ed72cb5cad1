"""Revert takes an action back exactly, by playing what followed again without it. No event has an inverse."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from domain.core.actions import REVERT_REACH, Action, replay_revertibly, rewound
from domain.core.asides import in_the_open
from domain.core.cast import CHARACTERS, plays
from domain.core.commands import Command, Who
from domain.core.dependents import with_dependents
from domain.core.engine import (
    AnyEvent,
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    Offer,
    Refusal,
    RevertPolicy,
    numbered,
    order,
    tell,
)
from domain.core.engine.state import Revertible
from domain.core.fields import ActionNumber, never
from domain.core.requests import REQUESTS, Decided, Outcome, waiting
from domain.core.wording import Option, clipped, counted, listed

REVERTED = Collection("reverted", int, int)
"""Each reverted action, and the action that reverted it."""


def _with_its_sentence(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {"gist": (), "wording": stored["summary"]}


class Reverted(Event, topic="table.reverted.2", replaces={"table.reverted.1": _with_its_sentence}):
    """Its targets never happened. A game that has already played them goes back to before them, and replays."""

    revert_policy = RevertPolicy.PERMANENT

    targets: tuple[int, ...]
    """Oldest first. The rest depended on the first."""
    gist: tuple[AnyEvent, ...]
    """The events that say what is taken back."""
    wording: str = ""
    """The sentence that version 1 stored instead of `gist`."""
    answered: tuple[int, ...] = ()
    """The actions that the targets answered, such as a request that now waits again. Their cards are redrawn."""
    went_with: tuple[AnyEvent, ...] = ()
    """For each public target but the first, the event that says what it was."""
    rollers: tuple[MemberId, ...] = ()
    """The members, other than whoever reverted, who lose a public roll."""
    unseen: tuple[int, ...] = ()
    """In a player's request, the secret actions that would go too. The Storyteller is asked about those."""

    def evolve(self, game: Game) -> None:
        if played := [number for number in self.targets if number not in game.skipped]:
            past, actions = rewound(game, played[0])
            reverted = {*self.targets, *self.unseen, *game.skipped, *game[REVERTED].snapshot()}
            for action in actions:
                replay_revertibly(past, action, reverted)
            game.go_on_from(past)
            for earlier in game.played:
                earlier.evolve(game)
        game.skipped -= set(self.targets)
        game.revertible = tuple(each for each in game.revertible if each.number not in self.targets)
        game[REVERTED].update(dict.fromkeys(self.targets, game.number))

    @property
    def public_targets(self) -> list[int]:
        return [number for number in self.targets if number > 0]

    @property
    def names(self) -> str:
        """A public revert keeps quiet about any secret actions that went with it."""
        return listed(map(numbered, self.public_targets or self.targets))

    @property
    def summary(self) -> str:
        return " ".join(tell(self.gist)) or self.wording

    def told(self) -> str:
        return f"Revert {self.names}: {self.summary}"

    def audience(self, game: Game) -> Audience:
        if self.public_targets:
            return None
        return next(each.action.audience for each in game.revertible if each.number == self.targets[0])

    def redraws(self) -> Iterable[int]:
        return (*self.targets, *self.answered)


def reverts_in(action: Action) -> list[Reverted]:
    return [event for event in action.events if isinstance(event, Reverted)]


def gist_of(action: Action) -> tuple[Event, ...]:
    """The events that best describe an action: what was approved rather than the approval, and any death too."""
    leading = sorted(in_the_open(action.events), key=lambda event: event.revert_policy is RevertPolicy.PAPERWORK)
    first = next((event for event in leading if event.told()), None)
    return (*filter(None, [first]), *(event for event in leading if event is not first and event.transforms()))


def summary_of(action: Action, game: Game) -> str:
    return " ".join(tell(event.as_it_reads(game) for event in gist_of(action)))


def _concerns(context: Context, action: Action) -> bool:
    if context.actor.storyteller or action.actor == context.actor.member:
        return True
    cast = context.game[CHARACTERS]
    mentioned = (each for event in in_the_open(action.events) for each in event.mentions())
    return any(each in cast and plays(context.game, context.actor, cast[each]) for each in mentioned)


def _visible(context: Context) -> list[Revertible]:
    seen = (each for each in reversed(context.game.revertible) if context.actor.sees(each.action.audience))
    return [each for each in seen if each.action.revert_policy is not RevertPolicy.BINDING]


def _options(context: Context) -> Sequence[Option[int]]:
    theirs = (each.action for each in _visible(context) if _concerns(context, each.action))
    return [Option(each.number, f"{numbered(each.number)} {summary_of(each, context.game)}") for each in theirs]


def _last_roll(context: Context) -> int | None:
    """The roll that a bare `revert` means. None if the actor may not see it, lest an older one be reverted instead."""
    actions = (each.action for each in reversed(context.game.revertible))
    rolls = (action for action in actions if action.revert_policy is RevertPolicy.ROLL)
    last = next((roll for roll in rolls if context.actor.storyteller or roll.actor == context.actor.member), None)
    return last.number if last and context.actor.sees(last.audience) else None


def _was_asked_for(game: Game, targets: tuple[int, ...]) -> bool:
    live = (each for each in game[REQUESTS].values() if each.decided_in in (None, game.number))
    return any(isinstance(each.asked.wish, Reverted) and each.asked.wish.targets == targets for each in live)


class Revert(Command, command="revert", who=Who.BY_REQUEST, example="revert 7", aliases=("undo",)):
    """Take back an action. With no number, the last roll."""

    verb = "Revert"
    sign = "↩️"
    message_menu = "Revert"
    chooses_the_table = True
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
        int | None,
        ActionNumber("The last dependent action to revert with it", reply=False, when=never, is_a_guard=True),
    ] = None

    def decide(self, context: Context) -> Events:
        game = context.game
        whole = with_dependents(game, self._revertible(context), game[REVERTED])
        chain = [action for action in whole if context.actor.sees(action.audience)]
        within_reach = {each.number for each in _visible(context)}
        if fixed := next((action for action in chain if action.number not in within_reach), None):
            kind = "the reveal " if fixed.revert_policy is RevertPolicy.BINDING else ""
            raise Refusal(
                f"{numbered(self.target)} cannot be reverted, as {kind}{numbered(fixed.number)} depends on it. "
                "The Storyteller can correct the sheet instead."
            )
        targets = tuple(action.number for action in chain)
        # A player's request names every action that would go, and approving it confirms them.
        is_confirmed = self.through == targets[-1] or _was_asked_for(context.game, targets)
        if len(chain) > 1 and context.actor.storyteller and not is_confirmed:
            raise self._entangled(context, chain)
        first, *others = [action for action in chain if action.number > 0] or chain[:1]
        rolls = (action for action in chain if action.revert_policy is RevertPolicy.ROLL and action.number > 0)
        yield Reverted(
            targets=targets,
            gist=gist_of(first),
            answered=tuple(sorted({number for action in chain for number in action.follows}.difference(targets))),
            went_with=tuple((*gist_of(action), action.lead)[0] for action in others),
            unseen=tuple(action.number for action in whole if action.number not in targets),
            rollers=tuple(dict.fromkeys(roll.actor for roll in rolls if roll.actor != context.actor.member)),
        )
        for number, asked in waiting(context.game).items():
            if isinstance(wish := asked.wish, Reverted) and wish.targets[0] in targets:
                yield Decided(request=number, outcome=Outcome.APPROVED)

    def _revertible(self, context: Context) -> Revertible:
        name = numbered(self.target)
        entry = next((entry for entry in _visible(context) if entry.number == self.target), None)
        if entry and _concerns(context, entry.action):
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

    def _entangled(self, context: Context, chain: list[Action]) -> Refusal:
        context.confide(any(entry.number < 0 for entry in chain))
        later = listed(
            (f"{numbered(d.number)} ({clipped(summary_of(d, context.game).rstrip('.'), 60)})" for d in chain[1:]),
            most=20,
        )
        text = f"{numbered(self.target)} cannot be reverted alone, as later actions depend on it: {later}."
        together = order("revert", id=self.target, through=chain[-1].number)
        return Refusal(text, Offer(f"Revert all {counted(len(chain), 'action')}", together))
