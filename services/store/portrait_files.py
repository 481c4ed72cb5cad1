"""The portraits' own bytes, which the record knows only by their digests."""

import base64
import hashlib

from domain.core.engine import Frozen
from services.store.private_store import Bucket, PrivateStore


class Picture(Frozen):
    base64: str


PICTURES = Bucket("portrait", Picture)


def keep_jpeg(store: PrivateStore, jpeg: bytes) -> str:
    picture = hashlib.sha256(jpeg).hexdigest()[:20]
    store.put(PICTURES, picture, Picture(base64=base64.b64encode(jpeg).decode()))
    return picture


def jpeg_of(store: PrivateStore, picture: str) -> bytes | None:
    kept = store.get(PICTURES, picture)
    return base64.b64decode(kept.base64) if kept else None
