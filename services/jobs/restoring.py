"""What a restored campaign may not do until the host says so.

A restore is often a trial, beside a campaign that plays on. So whatever would reach outside, or let someone in who has
since been shut out, is stored under another bucket's name, where nothing looks for it.
"""

from typing import NamedTuple

from services.delivery.bindings import BINDINGS, CURSORS, Binding, Cursor
from services.delivery.lines import SPEAKING
from services.delivery.rounds import LINES_BEHIND
from services.features.core.linking import LINKINGS
from services.members.access import LINKS, SIGN_INS
from services.members.viewing import SHARE, SIGNING
from services.site.publishing import TARGET, Target
from services.site.safekeeping import SAFEKEEPING
from services.store.ledger import head
from services.store.private_store import EVERY_CAMPAIGN, Entry, PrivateStore

_ASIDE = "set aside: "
_DOORS = (SHARE.name, SIGNING.name, SIGN_INS.name, LINKS.name)


class Reconnected(NamedTuple):
    channels: int
    target: Target | None


def as_restored(entry: Entry) -> Entry | None:
    """An entry of a backup, as a restore stores it."""
    if entry.bucket in (CURSORS.name, LINES_BEHIND.name, SPEAKING.name, LINKINGS.name, SAFEKEEPING.name):
        return None
    is_set_aside = entry.bucket in (BINDINGS.name, TARGET.name, *_DOORS)
    return entry._replace(bucket=_ASIDE + entry.bucket) if is_set_aside else entry


def is_cut_off(store: PrivateStore) -> bool:
    """Whether it has channels or a publishing target that wait for the host."""
    return bool(store.entries_in(_ASIDE + BINDINGS.name) or store.entries_in(_ASIDE + TARGET.name))


def reconnect(store: PrivateStore) -> Reconnected:
    """Gives the campaign back its channels and its publishing target, unless others have taken their places."""
    host, channels = PrivateStore(store.database, EVERY_CAMPAIGN), 0
    for entry in store.entries_in(_ASIDE + BINDINGS.name):
        binding = Binding.model_validate_json(entry.value)
        if binding.slug == store.scope and host.put_if_absent(BINDINGS, entry.key, binding).slug == store.scope:
            # The channel is told nothing that it may have heard already.
            cursor = Cursor(channel=binding.channel, position=head(store.database, store.scope))
            store.put_if_absent(CURSORS, entry.key, cursor)
            channels += 1
    store.empty(_ASIDE + BINDINGS.name)
    store.move(_ASIDE + TARGET.name, TARGET.name)
    return Reconnected(channels, store.get(TARGET, ""))


def reopen_doors(store: PrivateStore) -> None:
    """The share link and the sign-ins work again, as they did when the backup was made."""
    for key in (SHARE, SIGNING):
        if store.entries_in(_ASIDE + key.name):
            store.discard(key, "")
    for bucket in _DOORS:
        store.move(_ASIDE + bucket, bucket)
