"""A text file that someone brings, from whichever surface."""

from domain.table.fields import NOT_TEXT
from domain.table.refusal import Code, Refusal
from domain.tools.table_files.reading import LARGEST_FILE


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file of entries takes at most {LARGEST_FILE // 1000} kB.", code=Code.LIMIT)


def text_of(file: bytes) -> str:
    """Reads what Notepad and Excel save: UTF-8, UTF-16 and Windows-1252."""
    import ftfy  # Its tables take memory that most evenings never need.

    check_size(len(file))
    try:
        return ftfy.guess_bytes(file)[0]
    except UnicodeDecodeError:
        raise Refusal(NOT_TEXT, code=Code.INVALID) from None
