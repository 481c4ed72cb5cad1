"""The portraits' own bytes, which the record knows only by their digests."""

import base64
import hashlib

from domain.core.engine.values import Frozen
from services.store.vault import Drawer, Vault


class Picture(Frozen):
    base64: str


PICTURES = Drawer("portrait", Picture)


def keep_jpeg(vault: Vault, jpeg: bytes) -> str:
    picture = hashlib.sha256(jpeg).hexdigest()[:20]
    vault.put(PICTURES, picture, Picture(base64=base64.b64encode(jpeg).decode()))
    return picture


def jpeg_of(vault: Vault, picture: str) -> bytes | None:
    kept = vault.get(PICTURES, picture)
    return base64.b64decode(kept.base64) if kept else None
