"""Draws a card as one embed, with a legend for its reactions."""

from collections.abc import Sequence

from adapters.fluxer.connection import Json
from adapters.fluxer.keys import Key
from services.cards import markdown
from services.cards.markdown import escape, shortened
from services.cards.model import TONE_COLOURS, Buttons, Card
from services.commands.intents import Surface

SURFACE = Surface(room=0, menu_size=10, stepwise=True)
MOST_TEXT = 4096
LONGEST_TITLE = 120


def message_of(
    card: Card, keys: Sequence[Key], *, pings: Sequence[str] = (), owner: str = "", picture: str = ""
) -> Json:
    """`picture` is the name of the attachment that holds the card's picture, if the message has one."""
    legend = _legend(card, keys)
    is_long = markdown.length(card.title) > LONGEST_TITLE
    head = f"**{markdown.title_of(card, 700)}**" if is_long else ""
    body = markdown.body_of(card, MOST_TEXT - markdown.length(head + legend) - 3)
    footer = " · ".join(filter(None, [card.footer, owner and f"for {owner}"]))
    embed = {
        "title": "" if is_long else markdown.title_of(card, LONGEST_TITLE),
        "description": "\n".join(filter(None, [head, body, legend and f"\n{legend}"])).strip(),
        "color": TONE_COLOURS[card.tone],
        "image": picture and {"url": f"attachment://{picture}", "description": alt_text(card)},
        "footer": footer and {"text": footer},
        "timestamp": card.at and card.at.isoformat(timespec="seconds"),
    }
    return {
        **({"content": " ".join(f"<@{each}>" for each in pings)} if pings else {}),
        "embeds": [{name: value for name, value in embed.items() if value}],
        # Without this, every mention pings, and so does the reply itself.
        "allowed_mentions": {"users": list(pings), "replied_user": False},
    }


def alt_text(card: Card) -> str | None:
    return shortened(card.picture.alt_text, MOST_TEXT) if card.picture else None


def _legend(card: Card, keys: Sequence[Key]) -> str:
    def entry(key: Key) -> str:
        label = escape(shortened(key.label, 900 // len(keys)))
        return f"{key.emoji} **{label}** (chosen)" if key.chosen else f"{key.emoji} {label}"

    caption = next((f"**{escape(row.label)}**" for row in card.choices if isinstance(row, Buttons)), "")
    numbered, signs = [entry(key) for key in keys if key.typed], [entry(key) for key in keys if not key.typed]
    if card.prompt and not card.choices:
        hint = f"**{escape(card.prompt.inputs[0].title)}:** reply to this card with it."
    elif card.prompt and card.prompt.inputs[0].is_free:
        hint = "*Tap one from before, or reply to this card with another.*"
    else:
        hint = "*Tap, or reply with a choice’s number or name.*" if numbered or card.choices else ""
    return "\n".join(filter(None, [caption, *numbered, " · ".join(signs), hint]))
