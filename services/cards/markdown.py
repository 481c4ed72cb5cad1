"""A card as the markdown that Discord and Fluxer share. No text can ping, and only people's own can format."""

import re
from bisect import bisect_left

from domain.core.wording.prose import Markdown, SmallPrint
from domain.tools.battle_map.maps import MapView
from services.cards.model import Attached, Block, Card, Fact, Gauge, Link, Members, Painting, Thrown, Time

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[-#]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_UNWANTED = re.compile(r"(\\.)|[<\[\]]|^#|^-(?=#)", re.MULTILINE)
"""Mentions, links and headings. What is escaped already is passed over."""
_ROOM_FOR_MARKS = 4
_ZERO_WIDTH = "\u200b"
_SHORTEST_LINE = 60


def escape(text: str) -> str:
    return _broken(_MARKUP.sub(r"\\\g<0>", text))


def defused(text: str) -> str:
    """Someone's own Markdown, which keeps its emphasis, quotations, lists and spoilers, and can do nothing else."""
    return _broken(_UNWANTED.sub(lambda found: found[1] or f"\\{found[0]}", text))


def _broken(text: str) -> str:
    # A backslash stops neither @everyone nor a bare link, so those are broken with an invisible space.
    return text.replace("@", f"@{_ZERO_WIDTH}").replace("://", f":{_ZERO_WIDTH}//")


def in_parts(text: str, limit: int) -> list[str]:
    """Defused, and cut at the widest gaps into messages within `limit`. A spoiler stays folded across a cut."""
    rest, parts = defused(text), []
    while length(rest) > limit:
        head = shortened(rest, limit - _ROOM_FOR_MARKS).removesuffix("…").rstrip("\\|*")
        gaps = (head.rfind(gap, len(head) // 2) for gap in ("\n\n", "\n", ". ", " "))
        cut = next((at + 1 for at in gaps if at > 0), len(head)) or limit // 2
        still_open = [mark for mark in ("||", "**") if rest.count(mark, 0, cut) % 2 and mark in rest[cut:]]
        parts.append(rest[:cut].rstrip() + "".join(reversed(still_open)))
        rest = "".join(still_open) + rest[cut:].lstrip()
    return [*parts, rest]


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
        case Time(label, at):
            return f"**{escape(label)}:** <t:{at.timestamp():.0f}:F>"
        case Members() | Gauge() | MapView() | Painting() | Attached():
            return escape(str(block))
        case SmallPrint():
            return f"> {escape(shortened(' '.join(block.split()), width))}"
        case Markdown():
            return in_parts(block, width - 1)[0] + "…" if length(defused(block)) > width else defused(block)
        case str():
            return escape(shortened(block, width))
