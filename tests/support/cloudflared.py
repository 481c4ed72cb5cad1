"""A stand-in for cloudflared's quick tunnels, which keeps the real program's rules.

- It prints its address before it has connected, and only a later line says that it has.
- Without `--protocol` it tries QUIC alone, for ever.
- It reads `~/.cloudflared/config.yml` unless given another file, and ingress rules there win over `--url`.
- A TUNNEL_* variable stands for a flag.
- A body of unstated length, even an empty one, goes on in chunks.

Each run leaves `PID.origin` beside the program once it has connected, and `visit` goes where that leads.
"""

import argparse
import os
import re
import sys
import time
from pathlib import Path


class Cloudflared:
    """Installs the program in a folder. A file there named `no-udp`, `slow` or `offline` sets the network's state."""

    def __init__(self, folder):
        self.folder = folder
        program = folder / "cloudflared"
        program.write_text(f"#!{sys.executable}\n{Path(__file__).read_text(encoding='utf-8')}", encoding="utf-8")
        program.chmod(0o700)

    def pid_of(self, url):
        return int(re.match(r"https://grim-(\d+)\.trycloudflare\.com", url)[1])

    def origin_of(self, url):
        """None while Cloudflare would answer with its own error page."""
        file = self.folder / f"{self.pid_of(url)}.origin"
        return file.read_text() if file.exists() else None

    def visit(self, method, url):
        import httpx

        at_origin = self.origin_of(url) + httpx.URL(url).raw_path.decode()
        return httpx.request(method, at_origin, content=iter(()) if method == "POST" else None, trust_env=False)


def _say(line):
    print(line, file=sys.stderr, flush=True)


def _run(folder):
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--url", required=True)
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
    parser.add_argument("--config", type=Path, default=Path.home() / ".cloudflared" / "config.yml")
    given = parser.parse_args()
    rule = re.search(r"service: (\S+)", given.config.read_text()) if given.config.exists() else None
    if "TUNNEL_NAME" in os.environ:
        sys.exit("ERR a named tunnel needs an origin certificate")
    if (folder / "offline").exists():
        sys.exit("failed to request quick Tunnel: Post https://api.trycloudflare.com/tunnel")
    _say(f"INF |  https://grim-{os.getpid()}.trycloudflare.com  |")
    while (folder / "slow").exists() or ((folder / "no-udp").exists() and given.protocol == "quic"):
        _say("ERR Failed to dial a quic connection")
        time.sleep(0.02)
    (folder / f"{os.getpid()}.origin").write_text(rule[1] if rule else given.url)
    _say("INF Registered tunnel connection connIndex=0")
    time.sleep(600)


if __name__ == "__main__":
    _run(Path(__file__).parent)
