"""A campaign's tokens for the day, so that a busy table cannot run up its host's bill unseen."""

from datetime import timedelta

from domain.core.engine import Frozen
from services.store.private_store import Bucket, PrivateStore


class Spent(Frozen):
    tokens: int = 0


_SPENT = Bucket("ai-tokens", Spent, timedelta(days=2))


def spent_today(store: PrivateStore) -> int:
    return (store.get(_SPENT, f"{store.now.date()}") or Spent()).tokens


def spend(store: PrivateStore, tokens: int) -> None:
    """A campaign takes one turn at a time, in any number of processes, so no other write comes between."""
    store.put(_SPENT, f"{store.now.date()}", Spent(tokens=spent_today(store) + tokens))
