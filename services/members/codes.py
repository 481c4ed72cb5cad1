"""One-time codes that a person can read aloud or type."""

import re
import secrets
from typing import TypeVar

from pydantic import BaseModel

from services.store.private_store import Bucket, PrivateStore, digest

T = TypeVar("T", bound=BaseModel)

# Without the letters and digits that people mistake for each other.
_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


def new() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def issue(store: PrivateStore, bucket: Bucket[T], value: T) -> str:
    store.put(bucket, key_for(code := new()), value)
    return code


def redeem(store: PrivateStore, bucket: Bucket[T], typed: str) -> T | None:
    return store.take(bucket, key_for(typed))


def key_for(typed: str) -> str:
    return digest(re.sub(r"[\W_]", "", typed).upper())
