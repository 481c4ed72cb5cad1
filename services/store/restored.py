"""The mark that a restore leaves on a campaign."""

from domain.core.engine import Frozen
from services.store.private_store import Bucket, PrivateStore


class Restored(Frozen):
    waiting: tuple[int, ...] = ()
    """The actions whose AI turn or picture was still to come. Nobody asked this host's provider for those."""


RESTORED = Bucket("restored", Restored)


def was_left_waiting(store: PrivateStore, number: int) -> bool:
    restored = store.get(RESTORED, "")
    return restored is not None and number in restored.waiting
