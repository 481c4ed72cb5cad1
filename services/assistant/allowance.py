"""A campaign's tokens for the day, so that a busy table cannot run up its host's bill unseen."""

from datetime import timedelta

from domain.core.engine.values import Frozen
from services.store.vault import Drawer, Vault


class Spent(Frozen):
    tokens: int = 0


_SPENT = Drawer("ai-tokens", Spent, timedelta(days=2))


def spent_today(vault: Vault) -> int:
    return (vault.get(_SPENT, f"{vault.now.date()}") or Spent()).tokens


def spend(vault: Vault, tokens: int) -> None:
    """A campaign takes one turn at a time, in any number of processes, so no other write comes between."""
    vault.put(_SPENT, f"{vault.now.date()}", Spent(tokens=spent_today(vault) + tokens))
