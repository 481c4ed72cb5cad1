"""An ordinary post in chat, as any platform describes it, and what the bot needs of a platform to read them."""

import re
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Protocol

from domain.core.cast import current
from domain.core.engine import Principal
from services.members.people import ACCOUNTS, Account
from services.runtime.campaign import Campaign

A_DAY_OF_IDS = 24 * 3600 * 1000 << 22
"""Both platforms' ids hold a time in milliseconds above their lowest 22 bits."""
FRESH_FOR = timedelta(minutes=5)

_TOKEN = re.compile(r"<(@!?|@&|#|t:|a?:(\w+):)(\d{1,20})(?::\w)?>")


class Upload(NamedTuple):
    url: str
    size: int
    headers: Mapping[str, str] = {}


class Author(StrEnum):
    PERSON = "person"
    WEBHOOK = "webhook"
    """Another bot's, which may be repeating a person's post under a character's name."""
    BOT = "bot"


class Post(NamedTuple):
    id: str
    place: str
    author: Author
    account: Account
    text: str
    at: datetime
    edited: str = ""
    roles: frozenset[str] | None = None
    """None for a post from a channel's history, which does not give them."""
    mentioned: Mapping[str, Account] = {}
    pictures: tuple[Upload, ...] = ()
    parent: str | None = None
    answers_the_bot: bool = False


class History(Protocol):
    why_deaf: str
    """Empty if the bot is shown the text of people's posts. Otherwise, what the host must do about it."""

    @property
    def bot_id(self) -> str: ...

    def posts_after(self, place: str, after: int) -> AsyncIterator[Post]:
        """Oldest first. A post that is not among them is taken for deleted, so no error may cut them short unseen."""

    async def has_posts(self, place: str) -> bool:
        """A bot that may not read a place's history is told that it has none."""


def with_names(post: Post, campaign: Campaign) -> str:
    """Its text with a name for each mention, so that no platform's id is kept."""

    def name(found: re.Match[str]) -> str:
        kind, emoji, number = found.groups()
        if kind == "t:":
            return f"{datetime.fromtimestamp(min(int(number), 2**33), UTC):%Y-%m-%d %H:%M} UTC"
        if not (account := kind in ("@", "@!") and post.mentioned.get(number)):
            return f":{emoji}:" if emoji else {"#": "another channel", "@&": "everyone"}.get(kind, "someone")
        known = campaign.store.get(ACCOUNTS, account.key)
        if known and (known.had_role or known.member == campaign.storyteller.member):
            return "the Storyteller"
        return str((known and current(campaign.game, Principal(known.member))) or account.name)

    return _TOKEN.sub(name, post.text)
