"""The keys that let someone read a campaign's site: the share link's, and each member's own."""

import hmac
import secrets
from dataclasses import dataclass

from domain.core.engine import Frozen, Game, MemberId
from domain.core.members import REMOVALS, SHARE_LINKS_ENDED
from services.store.private_store import Bucket, PrivateStore, digest


class Key(Frozen):
    key: str
    links_ended: int = 0
    """For the share link's: how often a removal had ended the link when this key was made."""


SHARE = Bucket("share", Key)
SIGNING = Bucket("signing-key", Key)
"""Never shown. Other keys are derived from it and the game, so that a removal ends them in the very same action."""


@dataclass(frozen=True)
class ViewingKeys:
    store: PrivateStore
    game: Game

    def share_key(self) -> str:
        kept, ended = self._kept(SHARE), self.game[SHARE_LINKS_ENDED]
        return kept.key if kept.links_ended >= ended else self._signed(f"share {ended}")

    def key_of(self, member: MemberId) -> str:
        return f"{member}.{self._signed(f'member {member} {self.game[REMOVALS][member]}')}"

    def admits(self, key: str) -> bool:
        member, dot, _ = key.partition(".")
        return bool(key) and secrets.compare_digest(
            digest(key), digest(self.key_of(MemberId(member)) if dot else self.share_key())
        )

    def replace_all(self) -> None:
        self.store.put_together(bucket.item("", self._new_key()) for bucket in (SHARE, SIGNING))

    def _kept(self, bucket: Bucket[Key]) -> Key:
        return self.store.get(bucket, "") or self.store.put_if_absent(bucket, "", self._new_key())

    def _new_key(self) -> Key:
        return Key(key=secrets.token_urlsafe(18), links_ended=self.game[SHARE_LINKS_ENDED])

    def _signed(self, text: str) -> str:
        return hmac.digest(self._kept(SIGNING).key.encode(), text.encode(errors="replace"), "sha256").hex()[:28]
