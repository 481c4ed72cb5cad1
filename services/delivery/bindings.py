"""Which chat channel belongs to which campaign. These are platform ids, so they live in the private store."""

from datetime import timedelta

from domain.core.engine import Frozen, Refusal
from services.members import codes
from services.store.database import Database
from services.store.private_store import EVERY_CAMPAIGN, Bucket, PrivateStore


class Channel(Frozen):
    platform: str
    server: str
    id: str

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"


class Binding(Frozen):
    channel: Channel
    slug: str
    system: str
    role: str
    """Whoever holds this role on the channel's server is a Storyteller."""


class Cursor(Frozen):
    """The position in the record up to which a channel's cards have been posted."""

    channel: Channel
    position: int


class Code(Frozen):
    slug: str


BINDINGS = Bucket("binding", Binding)
CODES = Bucket("binding-code", Code, timedelta(hours=1))
CURSORS = Bucket("cursor", Cursor)


def bound_on(store: PrivateStore, platform: str, server: str) -> Binding | None:
    """Any one of a server's bindings."""
    bindings = store.all(BINDINGS).values()
    return next((each for each in bindings if (each.channel.platform, each.channel.server) == (platform, server)), None)


def issue_code(database: Database, slug: str) -> str:
    return codes.issue(PrivateStore(database, EVERY_CAMPAIGN), CODES, Code(slug=slug))


def slug_behind(database: Database, typed: str) -> str:
    """The campaign that a code is for. The code is not used up."""
    return _slug_in(PrivateStore(database, EVERY_CAMPAIGN).get(CODES, codes.key_for(typed)))


def redeem_code(database: Database, typed: str) -> str:
    return _slug_in(codes.redeem(PrivateStore(database, EVERY_CAMPAIGN), CODES, typed))


def _slug_in(code: Code | None) -> str:
    if code is None:
        raise Refusal("That code is wrong, used or over an hour old. The Storyteller gets a new one with “code”.")
    return code.slug
