"""The programs that can give this machine a public address: how each is started, and how it says that it works."""

import json
import re
import shutil
import socket
import subprocess
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from domain.core.engine import Refusal

_ASKING_SECONDS = 3
_CLOUDFLARED = "https://github.com/cloudflare/cloudflared/releases"
_TAILSCALE = "https://tailscale.com/download"
_TAILSCALE_ON_MACOS = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
# Its errors name api.trycloudflare.com, which is not ours.
_QUICK_ADDRESS = re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com")
_FUNNEL_ADDRESS = re.compile(r"Available on the internet:\s+(https://[\w.-]+)")
_CONNECTED = "Registered tunnel connection"


class TunnelProgram(NamedTuple):
    name: str
    command: Sequence[str]
    address_in: Callable[[str], str | None]
    """From what it has printed, once that address leads here."""
    is_ready: Callable[[], bool]
    environment: Mapping[str, str] = {}


def cloudflared(local: str, scratch: Path, token: str = "", public: str = "") -> TunnelProgram:
    """With a token it runs that named tunnel, whose address only the host knows. With none, a quick one."""
    if (program := shutil.which("cloudflared")) is None:
        raise Refusal(f"A Cloudflare tunnel needs cloudflared, which is not installed. Get it from {_CLOUDFLARED}")
    if token and not public:
        raise Refusal("KODRANNI_TUNNEL_TOKEN needs KODRANNI_PUBLIC_URL too: the hostname that you gave the tunnel.")
    # Left to find the host's own file, cloudflared would follow its ingress rules and ignore --url.
    config = scratch / "config.yml"
    config.write_text("no-autoupdate: true\n", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        metrics = f"127.0.0.1:{free.getsockname()[1]}"
    # Unless a protocol is named, a quick tunnel may try QUIC alone, which many networks block.
    flags = ["--config", str(config), "--no-autoupdate", "--protocol", "auto", "--metrics", metrics]

    def address_in(printed: str) -> str | None:
        quick = _QUICK_ADDRESS.search(printed)
        return (public if token else quick and quick[0]) if _CONNECTED in printed else None

    def is_ready() -> bool:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError, HTTPException), direct.open(f"http://{metrics}/ready", timeout=_ASKING_SECONDS):
            return True
        return False

    command = [program, "tunnel", *flags, *(["run"] if token else ["--url", local])]
    # On the command line, the token would be in the list of processes.
    return TunnelProgram("cloudflared", command, address_in, is_ready, {"TUNNEL_TOKEN": token} if token else {})


def funnel(local: str) -> TunnelProgram:
    """In the foreground, so that the machine is public only while Kodranni serves."""
    if (program := shutil.which("tailscale") or shutil.which(_TAILSCALE_ON_MACOS)) is None:
        raise Refusal(f"Funnel needs Tailscale, which is not installed. Get it from {_TAILSCALE}, and sign in.")

    def is_ready() -> bool:
        with suppress(OSError, subprocess.SubprocessError, ValueError, KeyError):
            status = json.loads(subprocess.check_output([program, "status", "--json"], timeout=_ASKING_SECONDS))
            return bool(status["BackendState"] == "Running" and status["Self"]["Online"])
        return False

    command = [program, "funnel", local.removeprefix("http://127.0.0.1:")]
    return TunnelProgram(
        "tailscale", command, lambda printed: (found := _FUNNEL_ADDRESS.search(printed)) and found[1], is_ready
    )
