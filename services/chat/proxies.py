"""PluralKit and Tupperbox repeat a post under a character's name, and delete the original.

A name proves nothing. A copy is taken for someone's only if they have just posted its words, and that post is gone.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from services.chat.posts import Author, Post

_CLOSE = timedelta(seconds=15)
_REMEMBERED = 30


@dataclass
class Proxying:
    """One place's latest posts."""

    is_seen_here: bool = False
    _originals: deque[Post] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))
    _copies: deque[Post] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))
    deleted: deque[str] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))

    def note(self, post: Post) -> None:
        (self._copies if post.author is Author.WEBHOOK else self._originals).append(post)

    def take_pairs(self) -> Iterator[tuple[Post, Post]]:
        """Each deleted original that has been repeated, with its copy."""
        for original in [each for each in self._originals if each.id in self.deleted]:
            if copy := next((each for each in self._copies if _repeats(each, original)), None):
                self._originals.remove(original)
                self._copies.remove(copy)
                self.is_seen_here = True
                yield original, copy


def _repeats(copy: Post, original: Post) -> bool:
    has_the_same = copy.text.strip() in original.text and len(copy.pictures) == len(original.pictures)
    is_soon_after = int(copy.id) > int(original.id) and copy.at - original.at <= _CLOSE
    return has_the_same and is_soon_after and bool(copy.text.strip() or copy.pictures)
