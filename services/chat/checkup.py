"""What a chat platform's adapter can tell of a token, for `setup` and `doctor`."""

from typing import NamedTuple


class Checkup(NamedTuple):
    bot: str
    invite: str
    lacking: dict[str, list[str]]
    """By channel id, the permissions that the bot needs there and does not have."""
    why_deaf: str = ""
    """What the host must do before `story on` can work, if anything."""
