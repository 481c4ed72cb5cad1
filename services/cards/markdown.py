"""A card as the markdown that Discord and Fluxer share. All its text is escaped, so none can ping or format."""

import re
from bisect import bisect_left

from domain.tools.battle_map.maps import MapView
from services.cards.model import Block, Card, Fact, Gauge, Link, Painting, Thrown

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

    def drawn(width: int) -> list[str]:
        return [_struck(_block(block, width), card) for block in card.body]

    def overflows(width: int) -> bool:
        return length("\n".join(drawn(width))) > limit

    if length(whole := "\n".join(drawn(limit))) <= limit:
        return whole
    if fitting := bisect_left(range(_SHORTEST_LINE, limit), True, key=overflows):
        return "\n".join(drawn(_SHORTEST_LINE + fitting - 1))
    lines = drawn(_SHORTEST_LINE)
    while length("\n".join(lines)) > limit - _SHORTEST_LINE:
        lines.pop()
    return "\n".join([*lines, f"…and {len(card.body) - len(lines)} more."])


def title_of(card: Card, limit: int) -> str:
    return _struck(escape(shortened(card.title, limit)), card) if card.title else ""


def _struck(text: str, card: Card) -> str:
    """A line at a time, since a mark does not reach across paragraphs."""
    return re.sub(r".+", r"~~\g<0>~~", text) if card.reverted else text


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
        case Gauge() | MapView() | Painting():
            return escape(str(block))
        case str():
            return escape(shortened(block, width))
