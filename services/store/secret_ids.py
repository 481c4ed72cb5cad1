"""The ids of secret actions, which tell nobody how many secrets there have been."""

import hmac

_FEWEST_DIGITS = 5
_ROWS = 300
_ROUNDS = 5


def secret_id(key: bytes, serial: int) -> int:
    """The id of a campaign's nth secret: a shuffle of the serial numbers that only the holder of `key` can undo.

    A Feistel network never gives two serials one id, so no list of used ids is kept. An id has more digits than its
    serial, so it never meets one from a release that used the serial itself.
    """
    lowest = int(10 ** max(_FEWEST_DIGITS - 1, len(str(serial))))
    columns = 9 * lowest // _ROWS
    row, column = divmod(serial, columns)
    for turn in range(_ROUNDS):
        row = (row + _scrambled(key, f"row {turn} {column}")) % _ROWS
        column = (column + _scrambled(key, f"column {turn} {row}")) % columns
    return lowest + row * columns + column


def _scrambled(key: bytes, text: str) -> int:
    return int.from_bytes(hmac.digest(key, text.encode(), "sha256")[:8])
