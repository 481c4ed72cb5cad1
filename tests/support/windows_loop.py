"""`kodranni` on a loop that accepts as Windows' does, where every other visitor hangs up before being accepted.

The code that serves a listening socket is CPython's own. Only the completion port beneath it is played.
"""

import asyncio
from asyncio.proactor_events import BaseProactorEventLoop
from itertools import cycle

from adapters.cli.main import main


class CompletionPort:
    def __init__(self, loop):
        self._loop, self._hangs_up = loop, cycle([True, False])

    def accept(self, listener):
        return self._loop.create_task(self._accept(listener))

    async def _accept(self, listener):
        connection, address = await asyncio.SelectorEventLoop.sock_accept(self._loop, listener)
        if next(self._hangs_up):
            connection.close()
            raise OSError(22, "The specified network name is no longer available")
        return connection, address


class WindowsLoop(asyncio.SelectorEventLoop):
    _start_serving = BaseProactorEventLoop._start_serving
    sock_accept = BaseProactorEventLoop.sock_accept

    def __init__(self):
        super().__init__()
        self._proactor, self._accept_futures = CompletionPort(self), {}


asyncio.events.new_event_loop = WindowsLoop
main()
