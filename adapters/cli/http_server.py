"""uvicorn, with its signals and the accepting of connections in our own hands."""

import asyncio
import errno
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from adapters.cli.common import signals_to_stop
from services.runtime.supervisor import JobFailed, Supervisor

_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_MOST_OPEN_FILES = 10_240


class HttpServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, listener: socket.socket, supervisor: Supervisor) -> None:
        # The access log is off because sign-in links and share keys are in URLs.
        super().__init__(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=3))
        self._listener, self._supervisor = listener, supervisor

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again as it stops, and cut short the bots' last deliveries."""
        for each in (signal.SIGINT, *signals_to_stop()):
            signal.signal(each, self.handle_exit)
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._listener.setblocking(False)
        self._listener.listen(self.config.backlog)
        self._accepting = asyncio.create_task(self._supervisor.run("listener", self._accept))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        await super().shutdown(sockets=[self._listener])

    async def _accept(self) -> None:
        """On Windows, asyncio's own server closes the listener when one visitor hangs up early (CPython gh-93821).

        The selector loop does not, but there it can watch only 512 sockets.
        """
        loop = asyncio.get_running_loop()
        http: Any = self.config.http_protocol_class
        protocol = partial(http, config=self.config, server_state=self.server_state, app_state=self.lifespan.state)
        while True:
            try:
                connection, _ = await loop.sock_accept(self._listener)
                await loop.connect_accepted_socket(protocol, connection)
            except OSError as error:
                if error.errno in _EXHAUSTED:
                    raise JobFailed(f"No connection can be accepted: {error.strerror}.") from None
                # An accept that fails at once has not yielded to the loop.
                await asyncio.sleep(0.01)


def allow_many_connections() -> None:
    """Each viewer's stream is an open file, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # Linux shows no limit as -1, and macOS takes no more than this.
        if 0 < soft < (wanted := min(hard, _MOST_OPEN_FILES) if hard > 0 else _MOST_OPEN_FILES):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
