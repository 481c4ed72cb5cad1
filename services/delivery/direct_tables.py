"""Which campaign each of the bot's direct messages came from, since its reader may play in several."""

from datetime import timedelta

from domain.core.engine.values import Frozen
from services.delivery.bindings import Channel
from services.store.vault import Drawer, Vault


class DirectTable(Frozen):
    channel: Channel
    slug: str
    """The channel may since have been bound to another campaign."""
    reader: str
    """Their account's id, by which erasing a member finds this too."""


DIRECT_TABLES = Drawer("direct-table", DirectTable, timedelta(days=180))


def note_table(vault: Vault, message: str, table: DirectTable) -> None:
    vault.put(DIRECT_TABLES, f"{table.channel.platform}:{message}", table)


def table_of(vault: Vault, platform: str, message: str) -> DirectTable | None:
    return vault.get(DIRECT_TABLES, f"{platform}:{message}")
