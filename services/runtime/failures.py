"""Any failure, in words for the person who met it."""

import re

from eventsourcing.persistence import PersistenceError

from domain.core.engine import Code, Refusal
from services.log import log

_STORAGE_TROUBLES = {
    "is full|no space left|disk I/O": "The host’s disk is full or failing, so nothing was stored. Free some space.",
    "is locked": "Another program has the database locked, so nothing was stored. Close it, then try again.",
    "malformed|not a database": "The database is damaged. The host should restore a backup into a new data folder.",
    "": "The database cannot be reached just now. Look at the last card, then try again.",
}


def explain(error: Exception, slug: str = "") -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, PersistenceError):
        log.error("storage failed", campaign=slug, cause=str(error).partition("\n")[0])
        return Refusal(
            next(words for sign, words in _STORAGE_TROUBLES.items() if re.search(sign, str(error), re.I)),
            code=Code.UNAVAILABLE,
        )
    log.error("unexpected failure", campaign=slug, exc_info=error)
    return Refusal(
        "Something went wrong inside Kodranni, and the host’s log says what. Look at the last card first.",
        code=Code.UNAVAILABLE,
    )
