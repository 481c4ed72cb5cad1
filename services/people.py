"""Who the members are. Names and platform accounts stay in the vault, and the record holds only their ids."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from domain.table.fields import NAME_LENGTH, clean
from domain.table.prose import clipped
from domain.table.values import Frozen, MemberId
from services.store.vault import Drawer, Vault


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
    """When last heard from. It says whom to ask the platform about, and grants nothing."""


PROFILES = Drawer("profile", Profile)
ACCOUNTS = Drawer("account", Mapped)


def new_member_id() -> MemberId:
    return MemberId(f"m{secrets.token_hex(5)}")


@dataclass(frozen=True)
class People:
    vault: Vault

    def names(self) -> dict[MemberId, str]:
        return {MemberId(member): profile.name for member, profile in self.vault.all(PROFILES).items()}

    def add(self, name: str, member: MemberId | None = None) -> MemberId:
        member = member or new_member_id()
        self.vault.put(PROFILES, member, Profile(name=clipped(clean(name), NAME_LENGTH) or "A player"))
        return member

    def member_for(self, account: Account, *, has_role: bool | None = None) -> MemberId:
        """An account becomes a member when first seen, and its nickname is kept up to date."""
        known = self.vault.get(ACCOUNTS, account.key)
        had_role = bool(known and known.had_role) if has_role is None else has_role
        mapped = Mapped(account=account, member=known.member if known else new_member_id(), had_role=had_role)
        if mapped == known:
            return mapped.member
        if known:
            self.vault.put(ACCOUNTS, account.key, mapped)
        else:
            mapped = self.vault.put_if_absent(ACCOUNTS, account.key, mapped)
        return self.add(account.name, mapped.member)

    def merge(self, member: MemberId, into: MemberId) -> None:
        own = {key: each for key, each in self.vault.all(ACCOUNTS).items() if each.member == member}
        self.vault.put_together(
            ACCOUNTS.entry(key, Mapped(account=each.account, member=into)) for key, each in own.items()
        )
        self.vault.take(PROFILES, member)

    def on(self, platform: str) -> list[Mapped]:
        return [each for each in self.vault.all(ACCOUNTS).values() if each.account.platform == platform]


class Names(Mapping[MemberId, str]):
    """Read only if a command asks for one, as most never do."""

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
