"""Logs go to standard error: readable on a terminal, and JSON otherwise."""

import logging
import re
import sys
from typing import Any

import structlog


def _no_tokens(logger: object, level: str, line: Any) -> str:
    """A webhook's token is part of its address, which the platforms' libraries log."""
    return re.sub(r"(/webhooks/\d+/)[\w.-]+", r"\1…", line)


def start_logging(level: int = logging.INFO) -> None:
    # The plain formatter prints no local variables, which could hold a token.
    readable = structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
    render = (
        [readable]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    shared: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render, _no_tokens],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("kodranni").setLevel(level)
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *names: logging.getLogger("kodranni"),
    )
