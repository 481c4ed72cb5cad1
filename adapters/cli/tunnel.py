"""`--tunnel`: a public address, from a quick tunnel of cloudflared's."""

import asyncio
import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from domain.core.engine import Refusal
from services.runtime.supervisor import JobFailed

CONNECT_SECONDS = 120
"""Where UDP is blocked, cloudflared may retry QUIC several times before it falls back."""

_POLL_SECONDS = 0.1
_RELEASES = "https://github.com/cloudflare/cloudflared/releases"
# Its errors name api.trycloudflare.com, which is not ours.
_ADDRESS = re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com")
_CONNECTED = "Registered tunnel connection"


@contextmanager
def tunnel_to(local: str) -> Iterator["Tunnel"]:
    if (program := shutil.which("cloudflared")) is None:
        raise Refusal(f"--tunnel needs cloudflared, which is not installed. Get it from {_RELEASES}")
    with tempfile.TemporaryDirectory(prefix="kodranni-tunnel-") as folder:
        # Left to find the host's own file, cloudflared would follow its ingress rules and ignore --url.
        config = Path(folder, "config.yml")
        config.write_text("no-autoupdate: true\n", encoding="utf-8")
        # Unless a protocol is named, a quick tunnel may try QUIC alone, which many networks block.
        flags = ["--config", str(config), "--no-autoupdate", "--protocol", "auto", "--url", local]
        with closing(Tunnel([program, "tunnel", *flags])) as tunnel:
            yield tunnel


class Tunnel:
    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._cloudflared: _Cloudflared | None = None

    async def connect(self) -> str:
        """Gives the address only once it leads here. cloudflared prints it well before."""
        cloudflared = self._cloudflared = _Cloudflared(self._command)
        deadline = time.monotonic() + CONNECT_SECONDS
        while not (cloudflared.address and cloudflared.has_connected):
            if not cloudflared.is_running or time.monotonic() > deadline:
                raise await self._failure("did not connect", cloudflared)
            await asyncio.sleep(_POLL_SECONDS)
        return cloudflared.address

    async def keep_open(self, moved: Callable[[str], None]) -> None:
        """A job, which fails when cloudflared ends. Started again, it gives `moved` the new address."""
        if self._cloudflared is None:
            moved(await self.connect())
        assert self._cloudflared
        while self._cloudflared.is_running:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        raise await self._failure("ended", self._cloudflared)

    def close(self) -> None:
        cloudflared, self._cloudflared = self._cloudflared, None
        if cloudflared:
            cloudflared.stop()

    async def _failure(self, what: str, cloudflared: "_Cloudflared") -> JobFailed:
        await asyncio.to_thread(self.close)
        return JobFailed(f"cloudflared {what}. The last that it said was: {cloudflared.last_line or 'nothing'}")


class _Cloudflared:
    """One run of the program. A thread reads it, since it outlives the event loop that starts it."""

    def __init__(self, command: list[str]) -> None:
        self.address = self.last_line = ""
        self.has_connected = False
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Each of these stands for a flag, and is meant for the host's other tunnels.
            env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        )
        self._reader = threading.Thread(target=self._read, name="tunnel", daemon=True)
        self._reader.start()

    @property
    def is_running(self) -> bool:
        return self._reader.is_alive()

    def stop(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()

    def _read(self) -> None:
        with self._process:
            for line in self._process.stdout or ():
                self.last_line = line.strip() or self.last_line
                if found := _ADDRESS.search(line):
                    self.address = found[0]
                self.has_connected |= _CONNECTED in line
