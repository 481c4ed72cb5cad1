"""Who may view a campaign's site, and who may act there. Where a request comes from proves nothing."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from domain.table.campaign import STORYTELLER
from domain.table.members import REMOVALS
from domain.table.state import Game
from domain.table.values import Actor, Frozen, MemberId
from services.store.vault import Drawer, Vault, digest


class Pass(Frozen):
    member: MemberId
    removals: int
    deputy_of: MemberId | None = None
    """For one who held the Storyteller's role in chat. Their authority ends when the campaign is handed over."""
    roaming: bool = False
    """The demo's visitor, who may take any seat."""
    landing: str = ""

    def actor(self, game: Game) -> Actor | None:
        if self.removals != game[REMOVALS][self.member]:
            return None
        return Actor(self.member, storyteller=game[STORYTELLER] in (self.member, self.deputy_of))


class ShareKey(Frozen):
    key: str


LINKS = Drawer("sign-in-link", Pass, timedelta(hours=24))
SIGN_INS = Drawer("sign-in", Pass, timedelta(days=30))
SHARE = Drawer("share", ShareKey)


def pass_for(actor: Actor, game: Game, *, roaming: bool = False, landing: str = "") -> Pass:
    deputy_of = game[STORYTELLER] if actor.storyteller else None
    removals = game[REMOVALS][actor.member]
    return Pass(member=actor.member, removals=removals, deputy_of=deputy_of, roaming=roaming, landing=landing)


@dataclass(frozen=True)
class Access:
    """Only digests of links and cookies are kept, so the database alone signs nobody in."""

    vault: Vault

    @property
    def root(self) -> str:
        return f"/c/{self.vault.scope}/"

    def sign_in_link(self, holder: Pass) -> str:
        secret = secrets.token_urlsafe(24)
        self.vault.put(LINKS, digest(secret), holder)
        return f"{self.root}enter/{secret}"

    def invited(self, link: str) -> Pass | None:
        return self.vault.get(LINKS, digest(link))

    def redeem(self, link: str) -> str | None:
        """Exchanges a link for a cookie. It works once, except in the demo."""
        holder = self.invited(link)
        if holder and not holder.roaming:
            holder = self.vault.take(LINKS, digest(link))
        return self.sign_in(holder) if holder else None

    def sign_in(self, holder: Pass) -> str:
        cookie = secrets.token_urlsafe(32)
        self.vault.put(SIGN_INS, digest(cookie), holder)
        return cookie

    def signed_in(self, cookie: str) -> Pass | None:
        return self.vault.get(SIGN_INS, digest(cookie)) if cookie else None

    def sign_out(self, cookie: str) -> None:
        self.vault.take(SIGN_INS, digest(cookie))

    def share_key(self) -> str:
        return (self.vault.get(SHARE, "") or self.vault.put_if_absent(SHARE, "", _new_share_key())).key

    def share_link(self, page: str = "") -> str:
        return f"{self.root}{page}?key={self.share_key()}"

    def replace_share_key(self) -> None:
        self.vault.put(SHARE, "", _new_share_key())

    def may_view(self, key: str) -> bool:
        return bool(key) and secrets.compare_digest(digest(key), digest(self.share_key()))


def _new_share_key() -> ShareKey:
    return ShareKey(key=secrets.token_urlsafe(18))
