"""A text file that someone brings, from whichever surface."""

from domain.core.engine import Code, Refusal
from domain.core.fields import NOT_TEXT
from domain.tools.random_tables.table_files.reading import LARGEST_FILE

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *(f"cp{page}" for page in range(1250, 1259)))


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file of entries takes at most {LARGEST_FILE // 1000} kB.", code=Code.LIMIT)


def text_of(file: bytes) -> str:
    """Reads what Notepad and Excel save: Unicode, and the Windows code pages."""
    import chardet  # Its models take memory that most evenings never need.

    check_size(len(file))
    try:
        return file.decode(chardet.detect(file, include_encodings=_ENCODINGS)["encoding"] or "")
    except (UnicodeDecodeError, LookupError):
        raise Refusal(NOT_TEXT, code=Code.INVALID) from None
