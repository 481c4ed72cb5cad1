"""Where the site was last served on this machine, for the links that other commands print."""

from domain.core.engine import Frozen
from services.runtime.settings import DEFAULT_PORT
from services.store.private_store import Bucket, PrivateStore


class _Served(Frozen):
    port: int = DEFAULT_PORT


_SERVED = Bucket("served", _Served)


def note_port(store: PrivateStore, port: int) -> None:
    store.put(_SERVED, "", _Served(port=port))


def local_address(store: PrivateStore, port: int = 0) -> str:
    return f"http://127.0.0.1:{port or (store.get(_SERVED, '') or _Served()).port}"
