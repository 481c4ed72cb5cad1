"""Any failure, in words for the person who met it."""

import structlog
from eventsourcing.persistence import PersistenceError

from domain.table.refusal import Refusal

log = structlog.get_logger()


def explain(error: Exception, slug: str = "") -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, PersistenceError):
        log.error("storage failed", campaign=slug, cause=str(error))
        cause = str(error).splitlines()[0]
        return Refusal(f"The record could not be reached ({cause}). Look at the last card, then try again.")
    log.error("unexpected failure", campaign=slug, exc_info=error)
    return Refusal("Something went wrong inside Kodranni, and the host’s log says what. Look at the last card first.")
