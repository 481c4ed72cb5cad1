"""One open campaign: its ledger, its rule system and its private storage."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from domain.core.actions import Action
from domain.core.campaign import STORYTELLER
from domain.core.cast import REMOVED
from domain.core.engine import Code, Context, Game, MemberId, Principal, Refusal
from domain.core.engine.context import Discretion
from domain.core.engine.features import SWITCHED
from domain.core.engine.values import Agency
from domain.core.engine.words import Pen
from domain.core.letters import Letter
from domain.core.publicity.striking import STRUCK_TEXTS
from domain.dice.source import Dice
from projections.censor import Censor
from projections.story.chronicle import Chronicle
from projections.story.history import History
from projections.story.past_texts import texts_ever_public
from services.cards.censoring import censored
from services.cards.model import Card
from services.members.access import Access
from services.members.people import Names, People
from services.members.viewing import ViewingKeys
from services.runtime.workers import Workers
from services.store import bulletins
from services.store.historian import Historian
from services.store.ledger import Ledger
from services.store.private_store import PrivateStore
from services.systems.system import System

T = TypeVar("T")

READ_IN_A_MOMENT = 2000
"""How many actions a serving process will replay or fold itself."""


class NotReady(Refusal):
    """A worker is reading the record. The same thing may be asked again shortly."""

    def __init__(self, text: str) -> None:
        super().__init__(text, code=Code.UNAVAILABLE)


def has_bulletins(game: Game) -> bool:
    """Most campaigns tell the others nothing."""
    return bool(game[SWITCHED] or game[STRUCK_TEXTS])


@dataclass(frozen=True)
class Campaign:
    ledger: Ledger
    store: PrivateStore
    system: System
    dice: Dice
    workers: Workers["Campaign"] = field(default_factory=Workers)
    has_model: bool = False
    has_painter: bool = False
    readings: dict[Principal | None, Any] = field(default_factory=dict, init=False, repr=False)
    """Each reader's view of the world, which lasts as long as the campaign is open."""
    _just_drawn: dict[int, tuple[Game, Card]] = field(default_factory=dict, init=False, repr=False)

    @property
    def slug(self) -> str:
        return self.ledger.slug

    def clock(self) -> datetime:
        return self.store.now

    @cached_property
    def _historian(self) -> Historian:
        return Historian(self.ledger, self.store, self.ledger.rulebook, self.system.telling)

    @property
    def game(self) -> Game:
        return self.ledger.view.game

    @cached_property
    def people(self) -> People:
        return People(self.store, is_removed=lambda member: self.game[REMOVED][member])

    @cached_property
    def access(self) -> Access:
        return Access(self.store, self.people)

    @property
    def keys(self) -> ViewingKeys:
        return ViewingKeys(self.store, self.game)

    def share_link(self, page: str = "") -> str:
        return f"{self.access.root}{page}?key={self.keys.share_key()}"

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

    def history(self) -> History:
        """Waits until the whole record has been folded."""
        return self._historian.read()

    def history_at_hand(self) -> History:
        """For a command or a page, which must not wait while years of record are folded."""
        if self._historian.lag() > READ_IN_A_MOMENT:
            self.save_history_apart()
            raise NotReady("The record is long, and is being read. Ask again in a few seconds.")
        return self.history()

    def chronicle(self, history: History | None = None) -> Chronicle:
        return Chronicle(history or self.history_at_hand(), self._public_actions)

    def _public_actions(self, after: int, through: int) -> Iterator[tuple[int, Action]]:
        rows = self.ledger.holding(lambda row: '"audience":null' in row, after, through)
        return ((at, action) for at, action in rows if action.audience is None)

    def save_history_apart(self) -> Future[None]:
        return self.workers.start(self.slug, lambda: self, _save_history)

    def run_apart(self, work: Callable[..., T], *arguments: object) -> T:
        return self.workers.run(self.slug, lambda: self, work, *arguments)

    def new_card(self, action: Action, game: Game) -> Card:
        """Uncensored, for an action just stored. It is kept for the next to ask, which is usually the outbox."""
        card = self._drawn(action, game)
        self._just_drawn.clear()
        self._just_drawn[action.number] = game, card
        return card

    def card_for(self, action: Action, game: Game | None = None) -> Card:
        """As it reads now, or in `game`. It is the same whoever reads it."""
        game = game or self.game
        drawn_in, card = self._just_drawn.pop(action.number, (None, None))
        return self.censored(card if card and drawn_in is game else self._drawn(action, game))

    def _drawn(self, action: Action, game: Game) -> Card:
        return self.card_in_full(action.as_it_reads(game), game)

    def card_in_full(self, action: Action, game: Game | None = None) -> Card:
        """With whatever has been struck or taken back, for the Storyteller's audit trail."""
        return self.system.action_cards.card_for(action, self.context(self.storyteller, game))

    def letter_card(self, letter: Letter) -> Card:
        letter = letter.model_copy(update={"event": letter.event.as_it_reads(self.game)})
        return self.censored(self.system.action_cards.letter_card(letter, self.game))

    def censored(self, shown: T) -> T:
        return censored(shown, Censor(self.game))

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
            has_model=self.has_model,
            has_painter=self.has_painter,
            bulletins=self._others_bulletins,
            texts_ever_public=self._texts_ever_public,
            action_numbered=self.ledger.public_or_secret,
            pen=Pen(position=(game or self.game).actions + 1),
        )

    def post_bulletins(self, since: Game | None = None) -> None:
        """Those that may have changed since that game. One that is lost to a crash is posted at the next opening."""
        position, game, _ = self.ledger.view
        for kind, collections, write in self.system.bulletins:
            watched = (*collections, SWITCHED, STRUCK_TEXTS)
            if since is None or any(game[each].snapshot() is not since[each].snapshot() for each in watched):
                bulletins.post(self.store.database, kind, self.slug, position, write(Censor(game).game(game)))

    def _others_bulletins(self, kind: str) -> dict[str, str]:
        return {slug: text for slug, text in bulletins.read(self.store.database, kind).items() if slug != self.slug}

    def _texts_ever_public(self) -> Iterator[str] | None:
        if self.system.annals:
            # Its book shows the whole record, which a command must not wait to read.
            return None
        try:
            return texts_ever_public(self.history_at_hand(), self.ledger.view.recent, self._public_actions)
        except NotReady:
            return None


def _save_history(campaign: Campaign) -> None:
    campaign.history()
