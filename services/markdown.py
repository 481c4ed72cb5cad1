"""A card as the markdown that Discord and Fluxer share. All its text is escaped, so none can ping or format."""

import re

from services.cards import Block, Card, Fact, Gauge, Link, Thrown

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[-#]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_ZERO_WIDTH = "\u200b"
_SHORTEST_LINE = 60


def escape(text: str) -> str:
    # A backslash stops neither @everyone nor a bare link, so those are broken with an invisible space.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", f"@{_ZERO_WIDTH}").replace("://", f":{_ZERO_WIDTH}//")


def length(text: str) -> int:
    """The longest way to count it, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def shortened(text: str, limit: int) -> str:
    """Plain text for a label."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def body_of(card: Card, limit: int) -> str:
    """The body within `limit`. The longest lines are shortened first, and only then are lines left out."""
    width = limit
    while True:
        lines = [_struck(_block(block, width), card) for block in card.body]
        if length("\n".join(lines)) <= limit:
            return "\n".join(lines)
        if width == _SHORTEST_LINE:
            break
        width = max(_SHORTEST_LINE, width * 3 // 4)
    while length("\n".join(lines)) > limit - _SHORTEST_LINE:
        lines.pop()
    return "\n".join([*lines, f"…and {len(card.body) - len(lines)} more."])


def title_of(card: Card, limit: int) -> str:
    return _struck(escape(shortened(card.title, limit)), card) if card.title else ""


def _struck(line: str, card: Card) -> str:
    return f"~~{line}~~" if card.reverted else line


def _block(block: Block, width: int) -> str:
    match block:
        case Fact(label, text):
            return f"**{escape(shortened(label, width))}:** {escape(shortened(text, width))}"
        case Thrown(label, dice):
            shown = dice[: width // 5]
            faces = " ".join(f"**{die}**" if die.counts else str(die) for die in shown)
            more = f" …and {len(dice) - len(shown)} more" if shown != dice else ""
            return f"**{escape(shortened(label, width))}:** {faces}{more}"
        case Link(label, url):
            return f"[{escape(label)}](<{url}>)"
        case Gauge():
            return escape(str(block))
        case str():
            return escape(shortened(block, width))
