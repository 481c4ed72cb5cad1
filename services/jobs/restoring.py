"""What a restored campaign may not do until the host says so.

A restore is often a trial, beside a campaign that plays on. So whatever would reach outside, or let someone in who has
since been shut out, is stored under another drawer's name, where nothing looks for it.
"""

from typing import NamedTuple

from services.delivery.bindings import BINDINGS, CURSORS, Binding, Cursor
from services.features.core.linking import LINKINGS
from services.members.access import LINKS, SIGN_INS
from services.members.viewing import SHARE, SIGNING
from services.site.publishing import TARGET, Target
from services.store.ledger import head
from services.store.vault import EVERY_CAMPAIGN, Entry, Vault

_ASIDE = "set aside: "
_DOORS = (SHARE.name, SIGNING.name, SIGN_INS.name, LINKS.name)


class Reconnected(NamedTuple):
    channels: int
    target: Target | None


def as_restored(entry: Entry) -> Entry | None:
    """An entry of a backup, as a restore stores it."""
    if entry.drawer in (CURSORS.name, LINKINGS.name):
        return None
    is_set_aside = entry.drawer in (BINDINGS.name, TARGET.name, *_DOORS)
    return entry._replace(drawer=_ASIDE + entry.drawer) if is_set_aside else entry


def is_cut_off(vault: Vault) -> bool:
    """Whether it has channels or a publishing target that wait for the host."""
    return bool(vault.entries_in(_ASIDE + BINDINGS.name) or vault.entries_in(_ASIDE + TARGET.name))


def reconnect(vault: Vault) -> Reconnected:
    """Gives the campaign back its channels and its publishing target, unless others have taken their places."""
    host, channels = Vault(vault.database, EVERY_CAMPAIGN), 0
    for entry in vault.entries_in(_ASIDE + BINDINGS.name):
        binding = Binding.model_validate_json(entry.value)
        if binding.slug == vault.scope and host.put_if_absent(BINDINGS, entry.key, binding).slug == vault.scope:
            # The channel is told nothing that it may have heard already.
            cursor = Cursor(channel=binding.channel, position=head(vault.database, vault.scope))
            vault.put_if_absent(CURSORS, entry.key, cursor)
            channels += 1
    vault.empty(_ASIDE + BINDINGS.name)
    vault.move(_ASIDE + TARGET.name, TARGET.name)
    return Reconnected(channels, vault.get(TARGET, ""))


def reopen_doors(vault: Vault) -> None:
    """The share link and the sign-ins work again, as they did when the backup was made."""
    for key in (SHARE, SIGNING):
        if vault.entries_in(_ASIDE + key.name):
            vault.discard(key, "")
    for drawer in _DOORS:
        vault.move(_ASIDE + drawer, drawer)
