"""Addresses: the one that the site listens on, and those at which others can reach it."""

import errno
import socket

from domain.core.engine import Refusal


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
