"""The thread in which each action was given, which is where its card goes."""

from datetime import timedelta

from domain.core.engine import Frozen
from services.delivery.bindings import Channel
from services.store.private_store import Bucket, PrivateStore


class Thread(Frozen):
    channel: str
    id: str
    is_private: bool = False


THREADS = Bucket("thread", Thread, timedelta(days=7))
"""By the action's idempotency key."""
_LATEST = Bucket("latest-thread", Thread)


def note_play_in(thread: Thread, idempotency_key: str, store: PrivateStore) -> None:
    latest = [] if thread.is_private else [_LATEST.item(thread.channel, thread)]
    store.put_together([THREADS.item(idempotency_key, thread), *latest])


def latest_open_thread(store: PrivateStore, channel: Channel) -> str | None:
    thread = store.get(_LATEST, channel.key)
    return thread.id if thread else None
