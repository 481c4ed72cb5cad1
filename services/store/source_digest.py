"""Tells one release's code from another's, so that whatever was derived by other code is made again."""

import hashlib
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[2]


@cache
def source_digest(*folders: str) -> str:
    sources = (file for folder in folders for kind in ("*.py", "*.html") for file in (_ROOT / folder).rglob(kind))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(sources))).hexdigest()
