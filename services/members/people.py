"""Who the members are. Names and platform accounts stay in the private store, and the record holds only their ids."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pydantic import Field

from domain.core.engine import Frozen, MemberId
from domain.core.fields import NAME_LENGTH, clean
from domain.core.wording import clipped
from services.store.private_store import Bucket, PrivateStore, digest


class Account(Frozen):
    platform: str
    id: str
    name: str

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"


class Profile(Frozen):
    name: str


class Mapped(Frozen):
    account: Account
    member: MemberId
    had_role: bool = False
    """Whether it had the Storyteller's role when last seen. This grants nothing: the platform is asked again."""
    role_seen: dict[str, int] = Field(default_factory=dict)
    """By channel, when the platform last said that the account holds its Storyteller's role."""


class Barred(Frozen):
    """All that is kept of a removed member's account once it is erased, under a digest of it."""

    member: MemberId


PROFILES = Bucket("profile", Profile)
ACCOUNTS = Bucket("account", Mapped)
BARRED = Bucket("barred-account", Barred)

ROLE_TRUSTED_SECONDS = 24 * 3600
"""How long the role counts in a browser while no bot can ask the platform about it."""
_ROLE_RENEWED_SECONDS = 600


class Role(NamedTuple):
    """What a platform has just said of an account and a channel's Storyteller role."""

    channel: str
    is_held: bool


def _with_role(mapped: Mapped, role: Role, at: datetime) -> Mapped:
    seen, now = dict(mapped.role_seen), int(at.timestamp())
    if not role.is_held:
        seen.pop(role.channel, None)
    elif now - seen.get(role.channel, 0) >= _ROLE_RENEWED_SECONDS:
        seen[role.channel] = now
    return mapped.model_copy(update={"role_seen": seen})


def new_member_id() -> MemberId:
    return MemberId(f"m{secrets.token_hex(5)}")


@dataclass(frozen=True)
class People:
    store: PrivateStore
    is_removed: Callable[[MemberId], bool] = lambda member: False

    def names(self) -> dict[MemberId, str]:
        return {MemberId(member): profile.name for member, profile in self.store.all(PROFILES).items()}

    def add(self, name: str, member: MemberId | None = None) -> MemberId:
        member = member or new_member_id()
        self.store.put(PROFILES, member, Profile(name=clipped(clean(name), NAME_LENGTH) or "A player"))
        return member

    def knows(self, member: MemberId) -> bool:
        return self.store.get(PROFILES, member) is not None

    def member_for(self, account: Account, role: Role | None = None) -> MemberId:
        """An account becomes a member when first seen, and its nickname and role are kept up to date."""
        known = self.store.get(ACCOUNTS, account.key)
        if not known and (barred := self.store.get(BARRED, self._digest(account))):
            if self.is_removed(barred.member):
                return barred.member
            self.store.take(BARRED, self._digest(account))
            known = Mapped(account=account.model_copy(update={"name": ""}), member=barred.member)
        mapped = (known or Mapped(account=account, member=new_member_id())).model_copy(update={"account": account})
        if role:
            mapped = _with_role(mapped, role, self.store.now).model_copy(update={"had_role": role.is_held})
        if mapped == known:
            return mapped.member
        if known:
            self.store.put(ACCOUNTS, account.key, mapped)
        else:
            mapped = self.store.put_if_absent(ACCOUNTS, account.key, mapped)
        return self.add(account.name, mapped.member)

    def note_role(self, account: Account, role: Role) -> None:
        if (known := self.store.get(ACCOUNTS, account.key)) and (
            mapped := _with_role(known, role, self.store.now)
        ) != known:
            self.store.revise(ACCOUNTS, account.key, mapped)

    def holds_role(self, member: MemberId) -> bool:
        seen = (at for each in self.accounts_of(member) for at in each.role_seen.values())
        return self.store.now.timestamp() - max(seen, default=0) < ROLE_TRUSTED_SECONDS

    def accounts_of(self, member: MemberId) -> list[Mapped]:
        return [each for each in self.store.all(ACCOUNTS).values() if each.member == member]

    def merge(self, member: MemberId, into: MemberId) -> None:
        moved = (each.model_copy(update={"member": into}) for each in self.accounts_of(member))
        self.store.put_together(ACCOUNTS.item(each.account.key, each) for each in moved)
        self.store.take(PROFILES, member)

    def bar(self, member: MemberId, accounts: Iterable[Account]) -> None:
        """Keeps an erased member out, under a name by which the Storyteller can still admit them."""
        self.store.put_together(BARRED.item(self._digest(each), Barred(member=member)) for each in accounts)
        self.add(f"Erased member {member[-4:]}", member)

    def _digest(self, account: Account) -> str:
        return digest(f"{self.store.scope} {account.key}")

    def on(self, platform: str) -> list[Mapped]:
        return [each for each in self.store.all(ACCOUNTS).values() if each.account.platform == platform]


class Names(Mapping[MemberId, str]):
    """Members' names, read from the private store only when a command first asks for one. Most commands never do."""

    def __init__(self, people: People) -> None:
        self._people = people

    @cached_property
    def _names(self) -> dict[MemberId, str]:
        return self._people.names()

    def __getitem__(self, member: MemberId) -> str:
        return self._names[member]

    def __iter__(self) -> Iterator[MemberId]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
