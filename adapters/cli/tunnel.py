"""Keeps a tunnel's program running, and its address known only while that leads here."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from adapters.cli.tunnel_programs import TunnelProgram, cloudflared, funnel
from domain.core.engine import Refusal
from services.runtime.settings import Settings, Way
from services.runtime.supervisor import JobFailed

CONNECT_SECONDS = 120
"""Where UDP is blocked, cloudflared may retry QUIC several times before it falls back."""
ASK_EVERY = 4
MISSES_ALLOWED = 3
"""A quick tunnel that is started again loses its address, so a moment's outage is waited out."""

_POLL_SECONDS = 0.1
_LONGEST_GREETING = 100_000
_CONSENT = re.compile(r"https://login\.tailscale\.com/\S+")


@contextmanager
def tunnel_to(local: str, way: Way, settings: Settings) -> Iterator["Tunnel"]:
    token = settings.tunnel_token.get_secret_value() if settings.tunnel_token else ""
    with tempfile.TemporaryDirectory(prefix="kodranni-tunnel-") as scratch:
        program = funnel(local) if way is Way.FUNNEL else cloudflared(local, Path(scratch), token, settings.site or "")
        with closing(Tunnel(program)) as tunnel:
            yield tunnel


class Tunnel:
    def __init__(self, program: TunnelProgram) -> None:
        self._program = program
        self._run: _Run | None = None

    async def connect(self, patience: float | None = None) -> str:
        """Gives the address only once it leads here. cloudflared prints it well before."""
        run = self._run = _Run(self._program)
        deadline = time.monotonic() + (patience or CONNECT_SECONDS)
        while not (address := self._program.address_in(run.greeting)):
            if not run.is_running or time.monotonic() > deadline:
                raise await self._failure("did not connect", run)
            await asyncio.sleep(_POLL_SECONDS)
        return address

    async def keep_open(self, moved: Callable[[str | None], None]) -> None:
        """A job, which fails when the tunnel does. `moved` gets None then, and the address once it is started again."""
        if self._run is None:
            moved(await self.connect())
        run, misses = self._run, 0
        assert run
        # After a laptop has slept, cloudflared lives on and retries for ever, so a live process proves nothing.
        while misses < MISSES_ALLOWED and not await run.ends_within(ASK_EVERY):
            misses = 0 if await asyncio.to_thread(self._program.is_ready) else misses + 1
        moved(None)
        raise await self._failure("lost its connection" if run.is_running else "ended", run)

    def close(self) -> None:
        run, self._run = self._run, None
        if run:
            run.stop()

    async def _failure(self, what: str, run: "_Run") -> JobFailed:
        await asyncio.to_thread(self.close)
        return JobFailed(f"{self._program.name} {what}. The last that it said was: {run.last_line or 'nothing'}")


class _Run:
    """One run of the program. A thread reads it, since it outlives the event loop that starts it."""

    def __init__(self, program: TunnelProgram) -> None:
        self.greeting = self.last_line = ""
        # Each of these stands for a flag of cloudflared's, and is meant for the host's other tunnels.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        self._process = subprocess.Popen(
            program.command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={**inherited, **program.environment},
        )
        self._reader = threading.Thread(target=self._read, name="tunnel", daemon=True)
        self._reader.start()

    @property
    def is_running(self) -> bool:
        return self._reader.is_alive()

    async def ends_within(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self.is_running and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        return not self.is_running

    def stop(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()

    def _read(self) -> None:
        with self._process:
            for line in self._process.stdout or ():
                self.last_line = line.strip() or self.last_line
                self.greeting += line if len(self.greeting) < _LONGEST_GREETING else ""
                if consent := _CONSENT.search(line):
                    print(f"Tailscale needs your consent, once. Open {consent[0]}", file=sys.stderr, flush=True)


def address_by(way: Way, settings: Settings, port: int) -> str:
    """Opens the tunnel for a moment, to learn that it works."""
    with tunnel_to(f"http://127.0.0.1:{port}", way, settings) as tunnel:
        try:
            return asyncio.run(tunnel.connect())
        except JobFailed as failure:
            raise Refusal(str(failure)) from None
