"""Addresses: the one that the site listens on, and those at which others can reach it."""

import errno
import re
import shutil
import socket
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import structlog

from domain.table.refusal import Refusal

log = structlog.get_logger()

TUNNEL_PATIENCE = 45
TUNNEL_PAUSE = 2

_CLOUDFLARED = "https://github.com/cloudflare/cloudflared/releases"


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """Binds before anything is printed or started, so that a taken port is the only thing said."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Stop what is using it, or choose another with --port."
            raise Refusal(f"Port {port} is already in use. {advice}") from None
        raise Refusal(f"Kodranni cannot listen on {host}, port {port}: {error.strerror}.") from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return listener, f"http://{reachable}:{listener.getsockname()[1]}"


def lan_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a datagram socket sends nothing. It only asks which interface leads outward.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise Refusal(
                "This machine is on no network. Join the room’s Wi-Fi, or name an address with --host."
            ) from None
        address: str = probe.getsockname()[0]
        return address


@contextmanager
def tunnel(local: str, moved: Callable[[str], None]) -> Iterator[str]:
    """A public address from cloudflared. If that ends it is started again, and `moved` gets the new address."""
    if (program := shutil.which("cloudflared")) is None:
        raise Refusal(f"--tunnel needs cloudflared, which is not installed. Get it from {_CLOUDFLARED}")
    keeper = _TunnelKeeper([program, "tunnel", "--no-autoupdate", "--url", local], moved)
    keeper.start()
    try:
        if not keeper.has_spoken.wait(TUNNEL_PATIENCE) or not keeper.address:
            raise Refusal(f"cloudflared gave no address. The last that it said was: {keeper.last_line or 'nothing'}")
        yield keeper.address
    finally:
        keeper.stop()


class _TunnelKeeper(threading.Thread):
    def __init__(self, command: list[str], moved: Callable[[str], None]) -> None:
        super().__init__(name="tunnel", daemon=True)
        self.address = self.last_line = ""
        self.has_spoken, self._stopping = threading.Event(), threading.Event()
        self._command, self._moved = command, moved
        self._process = self._launch()

    def run(self) -> None:
        while True:
            with self._process:
                for line in self._process.stdout or ():
                    self._hear(line.strip())
            self.has_spoken.set()
            if not self.address or self._stopping.wait(TUNNEL_PAUSE):
                return
            log.warning("the tunnel closed, and is being opened again")
            self._process = self._launch()

    def stop(self) -> None:
        self._stopping.set()
        self._process.terminate()
        self.join(5)
        self._process.kill()

    def _launch(self) -> subprocess.Popen[str]:
        pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(self._command, encoding="utf-8", errors="replace", **pipes)

    def _hear(self, line: str) -> None:
        self.last_line = line or self.last_line
        # Its errors name api.trycloudflare.com, which is not ours.
        if (found := re.search(r"https://(?!api\.)[\w-]+\.trycloudflare\.com", line)) and found[0] != self.address:
            if self.address:
                self._moved(found[0])
            self.address = found[0]
            self.has_spoken.set()
