"""Who may act on a campaign's site. Where a request comes from proves nothing."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from domain.core.campaign import STORYTELLER
from domain.core.cast import CHARACTERS, reader_for
from domain.core.engine import Code, Frozen, Game, MemberId, Named, Principal, Refusal
from domain.core.members import REMOVALS
from services.members.people import People
from services.store.private_store import Bucket, PrivateStore, digest

ID_LENGTH = 6
MOST_TOKENS = 100


class Pass(Frozen):
    member: MemberId
    removals: int
    deputy_of: MemberId | None = None
    """The Storyteller at signing in, if the holder had that authority. It ends with their chat role, or a handover."""
    roaming: bool = False
    """The demo's visitor, who may take any seat."""
    landing: str = ""
    since: datetime | None = None
    """When the link or the token was made, or the browser signed in."""
    seat: Named | None = None
    """The character for whom a token was made."""
    is_read_only: bool = False

    @property
    def is_deputy(self) -> bool:
        return self.deputy_of not in (None, self.member)

    def actor(self, game: Game) -> Principal | None:
        if self.removals != game[REMOVALS][self.member]:
            return None
        # A token does not follow a character to another player.
        if self.seat and (self.seat.id not in game[CHARACTERS] or reader_for(game, self.seat) != self.member):
            return None
        is_storyteller = game[STORYTELLER] in (self.member, self.deputy_of)
        return Principal(self.member, is_storyteller, self.seat.id if self.seat else None)


class Issued(NamedTuple):
    bucket: Bucket[Pass]
    key: str
    holder: Pass

    @property
    def id(self) -> str:
        """Enough of its digest to tell it from the others. It signs nobody in."""
        return self.key[:ID_LENGTH]


LINKS = Bucket("sign-in-link", Pass, timedelta(hours=24))
SIGN_INS = Bucket("sign-in", Pass, timedelta(days=30))
TOKENS = Bucket("api-token", Pass)


def pass_for(actor: Principal, game: Game, *, roaming: bool = False, landing: str = "") -> Pass:
    deputy_of = game[STORYTELLER] if actor.storyteller else None
    removals = game[REMOVALS][actor.member]
    return Pass(member=actor.member, removals=removals, deputy_of=deputy_of, roaming=roaming, landing=landing)


@dataclass(frozen=True)
class Access:
    """Only digests of links, cookies and tokens are kept, so the database alone signs nobody in."""

    store: PrivateStore
    people: People

    @property
    def root(self) -> str:
        return f"/c/{self.store.scope}/"

    def sign_in_link(self, holder: Pass) -> str:
        if not self.people.knows(holder.member):
            # Whoever has played only at the console has no name yet, and a cookie works only for a known member.
            self.people.add("", holder.member)
        secret = secrets.token_urlsafe(24)
        self.store.put(LINKS, digest(secret), self._dated(holder))
        return f"{self.root}enter/{secret}"

    def invited(self, link: str) -> Pass | None:
        return self.store.get(LINKS, digest(link))

    def redeem(self, link: str, nonce: str = "") -> str:
        """Exchanges a link for a cookie. A bad link gives a useless cookie. A link works once, except in the demo.

        A second tap on the same page brings the same nonce, and so gets the same cookie.
        """
        cookie = digest(f"{link} {nonce or secrets.token_hex(16)}")
        if holder := self.invited(link):
            if holder.roaming:
                return self.sign_in(holder)
            self.store.take(LINKS, digest(link), in_exchange=SIGN_INS.item(digest(cookie), self._dated(holder)))
        return cookie

    def sign_in(self, holder: Pass) -> str:
        cookie = secrets.token_urlsafe(32)
        self.store.put(SIGN_INS, digest(cookie), self._dated(holder))
        return cookie

    def signed_in(self, cookie: str) -> Pass | None:
        """The pass behind a cookie, with only the authority that its holder has now."""
        holder = self.store.get(SIGN_INS, digest(cookie)) if cookie else None
        return self.as_it_stands(holder) if holder and self.people.knows(holder.member) else None

    def new_token(self, holder: Pass) -> str:
        if len(self.store.texts(TOKENS)) >= MOST_TOKENS:
            raise Refusal(f"A campaign has at most {MOST_TOKENS} tokens. Revoke one first.", code=Code.LIMIT)
        # The prefix keeps it from starting with a hyphen, which a shell command would take for a flag.
        token = f"kod_{secrets.token_urlsafe(32)}"
        self.store.put(TOKENS, digest(token), self._dated(holder))
        return token

    def bearer_of(self, token: str) -> Pass | None:
        return self.store.get(TOKENS, digest(token)) if token else None

    def as_it_stands(self, holder: Pass) -> Pass:
        if holder.is_deputy and not self.people.holds_role(holder.member):
            return holder.model_copy(update={"deputy_of": None})
        return holder

    def passes(self, game: Game) -> list[Issued]:
        """Every signed-in browser, unused link and token that still works."""
        kept = ((bucket, *each) for bucket in (SIGN_INS, LINKS, TOKENS) for each in self.store.all(bucket).items())
        return [Issued(*each) for each in kept if each[2].actor(game)]

    def end(self, issued: Issued) -> None:
        self.store.take(issued.bucket, issued.key)

    def transfer(self, member: MemberId, to: MemberId, game: Game) -> None:
        """When two accounts are linked, the sign-ins of the first pass to the second."""
        for bucket, key, holder in self.passes(game):
            if holder.member == member:
                self.store.revise(bucket, key, holder.model_copy(update={"member": to, "removals": game[REMOVALS][to]}))

    def sign_out(self, cookie: str) -> None:
        self.store.take(SIGN_INS, digest(cookie))

    def _dated(self, holder: Pass) -> Pass:
        return holder.model_copy(update={"since": self.store.now})
