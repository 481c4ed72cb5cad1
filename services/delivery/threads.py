"""The thread in which each action was given, which is where its card goes."""

from datetime import timedelta

from domain.core.engine.values import Frozen
from services.delivery.bindings import Channel
from services.store.vault import Drawer, Vault


class Thread(Frozen):
    channel: str
    id: str
    is_private: bool = False


THREADS = Drawer("thread", Thread, timedelta(days=7))
"""By the action's claim."""
_LATEST = Drawer("latest-thread", Thread)


def note_play_in(thread: Thread, claim: str, vault: Vault) -> None:
    latest = [] if thread.is_private else [_LATEST.item(thread.channel, thread)]
    vault.put_together([THREADS.item(claim, thread), *latest])


def latest_open_thread(vault: Vault, channel: Channel) -> str | None:
    thread = vault.get(_LATEST, channel.key)
    return thread.id if thread else None
