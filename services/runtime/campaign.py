"""One open campaign: its ledger, its rule system and its private storage."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from threading import Lock, Thread

from domain.dice.source import Dice
from domain.table.actions import Action
from domain.table.campaign import STORYTELLER
from domain.table.cast import REMOVED
from domain.table.context import Context, Discretion
from domain.table.letters import Letter
from domain.table.refusal import Refusal
from domain.table.revert import REVERTED
from domain.table.state import Game
from domain.table.values import Agency, MemberId, Principal
from projections.censor import Censor
from projections.history import History
from projections.past_texts import texts_ever_public
from services.cards.model import Card
from services.members.access import Access
from services.members.people import Names, People
from services.store.ledger import Ledger
from services.store.vault import Vault
from services.systems.system import System

_READ_IN_A_MOMENT = 3000


@dataclass(frozen=True)
class Campaign:
    ledger: Ledger
    vault: Vault
    system: System
    dice: Dice
    _reading: Lock = field(default_factory=Lock)

    @property
    def slug(self) -> str:
        return self.ledger.slug

    def clock(self) -> datetime:
        return self.vault.now

    @cached_property
    def _history(self) -> History:
        return History(self.system.rulebook.new_game(), self.system.telling)

    @property
    def game(self) -> Game:
        return self.ledger.view.game

    @cached_property
    def people(self) -> People:
        return People(self.vault, is_removed=lambda member: self.game[REMOVED][member])

    @cached_property
    def access(self) -> Access:
        return Access(self.vault, self.people)

    @property
    def storyteller(self) -> Principal:
        return Principal(self.game[STORYTELLER], storyteller=True)

    @property
    def system_principal(self) -> Principal:
        """Kodranni itself, with the Storyteller's authority."""
        return Principal(self.game[STORYTELLER], storyteller=True, agency=Agency.SYSTEM)

    def actor(self, member: MemberId, *, has_role: bool = False) -> Principal:
        is_deputy = has_role and not self.game[REMOVED][member]
        return Principal(member, storyteller=is_deputy or member == self.game[STORYTELLER])

    def public_game(self) -> Game:
        game = self.game
        return Censor(game).game(game)

    @contextmanager
    def history(self) -> Iterator[History]:
        """The first reading replays the whole record, and later ones only what is new."""
        with self._reading:
            end, game, _ = self.ledger.view
            for position, action in self.ledger.read(after=self._history.position, through=end):
                self._history.take(position, action, game[REVERTED])
            yield self._history

    def history_at_hand(self) -> AbstractContextManager[History]:
        """For a turn at the table, which must not hold up the next while years of record are read."""
        if self.ledger.view.position - self._history.position <= _READ_IN_A_MOMENT:
            return self.history()
        if not self._reading.locked():
            Thread(target=self._read_history, name="history", daemon=True).start()
        raise Refusal("The record is long, and is being read. Ask again in a few seconds.")

    def _read_history(self) -> None:
        with self.history():
            pass

    def card_for(self, action: Action, game: Game | None = None) -> Card:
        """As it reads now, or in `game`. It is the same whoever reads it."""
        return self.system.action_cards.card_for(action, self.context(self.storyteller, game))

    def letter_card(self, letter: Letter) -> Card:
        return self.system.action_cards.letter_card(letter, self.game)

    def context(self, actor: Principal, game: Game | None = None, discretion: Discretion | None = None) -> Context:
        """For reading and rehearsing. Only the ledger's own fork is ever given dice."""
        return Context(
            game or self.game,
            actor,
            self.system.catalogue,
            self.system.rulebook.hooks,
            self.clock(),
            Names(self.people),
            discretion=discretion or Discretion(),
            texts_ever_public=self._texts_ever_public,
        )

    def _texts_ever_public(self) -> set[str] | None:
        try:
            with self.history_at_hand() as history:
                return texts_ever_public(history, self.ledger.view.recent)
        except Refusal:
            return None
