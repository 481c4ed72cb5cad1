"""The log goes to standard error: readable on a terminal, and JSON otherwise.

It is the standard library's alone, since structlog brings 5 MB of a terminal's colours into a serving process.
"""

import json
import logging
import re
import sys
from collections.abc import MutableMapping
from datetime import UTC, datetime
from typing import Any

_WEBHOOK_TOKEN = re.compile(r"(/webhooks/\d+/)[\w.-]+")
"""A webhook's token is part of its address, which the platforms' libraries log."""


class _WithDetails(logging.LoggerAdapter[logging.Logger]):
    """Takes an event's details as keywords: `log.info("cards are waiting", campaign=slug)`."""

    def process(self, event: str, details: MutableMapping[str, Any]) -> tuple[str, dict[str, Any]]:
        return event, {"exc_info": details.pop("exc_info", None), "extra": {"details": details}}


log = _WithDetails(logging.getLogger("kodranni"))


class Lines(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        event, level, details = record.getMessage(), record.levelname.lower(), getattr(record, "details", {})
        at = f"{datetime.fromtimestamp(record.created, UTC):%Y-%m-%dT%H:%M:%S.%fZ}"
        failure = {"exception": self.formatException(record.exc_info)} if record.exc_info else {}
        if self._as_json:
            line = json.dumps({**details, "event": event, "level": level, "timestamp": at, **failure}, default=repr)
        else:
            said = " ".join([at, f"[{level}]", event, *(f"{key}={value!r}" for key, value in details.items())])
            line = "\n".join([said, *failure.values()])
        return _WEBHOOK_TOKEN.sub(r"\1…", line)


def start_logging(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Lines(as_json=not sys.stderr.isatty()))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(level)
