"""Addresses at which others can reach this machine."""

import socket

from domain.table.refusal import Refusal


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
