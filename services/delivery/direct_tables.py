"""Which campaign each of the bot's direct messages came from, since its reader may play in several."""

from datetime import timedelta

from domain.core.engine import Frozen
from services.delivery.bindings import Channel
from services.store.private_store import Bucket, PrivateStore


class DirectTable(Frozen):
    channel: Channel
    slug: str
    """The channel may since have been bound to another campaign."""
    reader: str
    """Their account's id, by which erasing a member finds this too."""


DIRECT_TABLES = Bucket("direct-table", DirectTable, timedelta(days=180))


def note_table(store: PrivateStore, message: str, table: DirectTable) -> None:
    store.put(DIRECT_TABLES, f"{table.channel.platform}:{message}", table)


def table_of(store: PrivateStore, platform: str, message: str) -> DirectTable | None:
    return store.get(DIRECT_TABLES, f"{platform}:{message}")
