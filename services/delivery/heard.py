"""Which post in chat each line of the story came from."""

from domain.core.engine import Frozen
from services.delivery.bindings import Channel
from services.store.private_store import Bucket, Item


class Heard(Frozen):
    """It is stored before its line is, so a crash leaves no line without one."""

    channel: Channel
    place: str
    message: str
    idempotency_key: str
    edited: str = ""
    """When the post was last edited, as the line has it."""
    pictures: int = 0
    is_voiced: bool = False
    """It began with a speaker's name, so the bot posts it again in that voice."""
    is_replaced: bool = False
    """The bot has done so, and has deleted the original."""

    @property
    def key(self) -> str:
        return post_key(self.channel.platform, self.place, self.message)

    def items(self) -> list[Item]:
        return [BY_POST.item(self.key, self), BY_ACTION.item(self.idempotency_key, self)]


BY_POST = Bucket("heard-post", Heard)
"""The line follows whatever is done to these posts."""
BY_ACTION = Bucket("heard-line", Heard)


def post_key(platform: str, place: str, message: str | int) -> str:
    """A place's keys sort as its posts do."""
    return f"{platform}:{place}:{message:0>20}"
