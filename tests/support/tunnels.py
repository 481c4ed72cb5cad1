"""Stand-ins for cloudflared and tailscale, which keep the real programs' rules. One file is installed as both.

cloudflared:
- It prints a quick tunnel's address before it has connected, and only a later line says that it has.
- Without `--protocol` it tries QUIC alone, for ever.
- It reads `~/.cloudflared/config.yml` unless given another file, and ingress rules there win over `--url`.
- A TUNNEL_* variable stands for a flag. `run` needs a token, and prints no address.
- It outlives its connection, and then answers 503 at `/ready` on its `--metrics` address.
- A body of unstated length, even an empty one, goes on in chunks.

tailscale:
- `funnel` waits for consent the first time, and runs in the foreground. `status --json` says whether it is online.

Each run leaves `NAME.origin` beside the program once it has connected, and `visit` goes where that leads.
"""

import argparse
import json
import os
import re
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

TOKEN, NAMED, FUNNEL = "eyJhIjoiZ29vZCJ9", "table.example.org", "laptop.tail1234.ts.net"


class Tunnels:
    """A file in the folder named `no-udp`, `slow`, `offline`, `slept` or `unconsented` sets how things stand."""

    def __init__(self, folder):
        self.folder = folder
        for program in (folder / "cloudflared", folder / "tailscale"):
            program.write_text(
                f"#!{sys.executable} -IS\n{Path(__file__).read_text(encoding='utf-8')}", encoding="utf-8"
            )
            program.chmod(0o700)

    def _connection(self, url):
        file = self.folder / f"{urlsplit(url).hostname}.origin"
        return (file.exists() and file.read_text().split()) or (0, None)

    def pid_of(self, url):
        return int(self._connection(url)[0])

    def origin_of(self, url):
        """None while the service would answer with its own error page."""
        return self._connection(url)[1]

    def visit(self, method, url, **more):
        import httpx

        at_origin = self.origin_of(url) + httpx.URL(url).raw_path.decode()
        return httpx.request(method, at_origin, content=iter(()) if method == "POST" else None, trust_env=False, **more)


def _say(line):
    print(line, file=sys.stderr, flush=True)


def _cloudflared(folder):
    parser = argparse.ArgumentParser()
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--url")
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
    parser.add_argument("--config", type=Path, default=Path.home() / ".cloudflared" / "config.yml")
    parser.add_argument("run", nargs="?", choices=["run"])
    assert sys.argv[1] == "tunnel"
    given = parser.parse_args(sys.argv[2:])
    rule = re.search(r"service: (\S+)", given.config.read_text()) if given.config.exists() else None
    if "TUNNEL_NAME" in os.environ:
        sys.exit("ERR a named tunnel needs an origin certificate")
    if given.run and os.environ.get("TUNNEL_TOKEN") != TOKEN:
        sys.exit("Provided Tunnel token is not valid.")
    if (folder / "offline").exists():
        sys.exit("failed to request quick Tunnel: Post https://api.trycloudflare.com/tunnel")
    name = NAMED if given.run else f"grim-{os.getpid()}.trycloudflare.com"
    _say("INF Starting tunnel" if given.run else f"INF |  https://{name}  |")
    while (folder / "slow").exists() or ((folder / "no-udp").exists() and given.protocol == "quic"):
        _say("ERR Failed to dial a quic connection")
        time.sleep(0.02)
    (folder / "slept").unlink(missing_ok=True)

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/ready" and not (folder / "slept").exists() else 503)
            self.end_headers()

    metrics = HTTPServer(("127.0.0.1", int(given.metrics.rpartition(":")[2])), Metrics)
    (folder / f"{name}.origin").write_text(f"{os.getpid()} {rule[1] if rule else given.url or 'http://127.0.0.1:8742'}")
    _say("INF Registered tunnel connection connIndex=0")
    metrics.serve_forever()


def _tailscale(folder):
    if sys.argv[1:] == ["status", "--json"]:
        return print(json.dumps({"BackendState": "Running", "Self": {"Online": not (folder / "slept").exists()}}))
    command, port = sys.argv[1:]
    assert command == "funnel"
    if (folder / "offline").exists():
        sys.exit("Tailscale is stopped.")
    if (folder / "unconsented").exists():
        print(
            "Funnel is not enabled on your tailnet.\nTo enable, visit:\n\n   https://login.tailscale.com/f/funnel?node=n1",
            flush=True,
        )
        (folder / "unconsented").unlink()
    (folder / "slept").unlink(missing_ok=True)
    (folder / f"{FUNNEL}.origin").write_text(f"{os.getpid()} http://127.0.0.1:{int(port)}")
    print(
        f"Available on the internet:\n\nhttps://{FUNNEL}/\n|-- proxy http://127.0.0.1:{port}\n\nPress Ctrl+C to exit.",
        flush=True,
    )
    return time.sleep(600)


if __name__ == "__main__":
    (_tailscale if Path(__file__).name == "tailscale" else _cloudflared)(Path(__file__).parent)
