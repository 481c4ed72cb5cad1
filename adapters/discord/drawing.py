"""Draws a card in Components V2, within Discord's limits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from services.cards import markdown
from services.cards.markdown import shortened
from services.cards.model import TONE_COLOURS, Button, Buttons, Card, Menu, Prompt, Style
from services.commands.intents import Surface
from services.panels.layout import sharing_rows

# Of a message's 40 components, a panel keeps seven for its frame, its text and its last row.
SURFACE = Surface(room=33, menu_size=25, menus_to_a_page=10, brief_rows=4, lists_commands=True)
MOST_TEXT, MOST_PLAIN_TEXT = 4000, 2000
MOST_ALT_TEXT = 1024
ROW = 5
MOST_IN_A_MODAL = 5
PORTRAIT_FILE = "portrait.jpg"
NO_CONTROLS = "Discord refused the buttons here. Give the command with its options filled in, or use the site."

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.PRIMARY: discord.ButtonStyle.primary,
    Style.CHOSEN: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}


def view_of(
    card: Card, *, pings: Sequence[str] = (), mark: int | None = None, picture: str = "", has_portrait: bool = False
) -> ui.LayoutView:
    """`mark` is an id for the frame, by which the message can be recognised in a channel's history.

    `picture` is the name of the attachment that holds the card's picture, if the message has one.
    """
    words: ui.Item[Any] = ui.TextDisplay(_text(card, pings, MOST_TEXT))
    if has_portrait:
        words = ui.Section(words, accessory=ui.Thumbnail(f"attachment://{PORTRAIT_FILE}", description="Their portrait"))
    frame: ui.Container[Any] = ui.Container(words, accent_colour=TONE_COLOURS[card.tone], id=mark)
    if picture:
        frame.add_item(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{picture}", description=alt_text(card))))
    for shared in sharing_rows(card.choices):
        buttons = [button for each in shared if isinstance(each, Buttons) for button in _captioned(each)]
        for row in [ui.ActionRow(_select(shared[0]))] if isinstance(shared[0], Menu) else _rows(buttons):
            frame.add_item(row)
    write = [Button(_write_label(card.prompt), card.prompt.opener)] if card.prompt else []
    for row in _rows([*card.buttons[:1], *write, *card.buttons[1:]]):
        frame.add_item(row)
    view = ui.LayoutView(timeout=None).add_item(frame)
    # Presses are routed by custom id alone. A stopped view is not kept, so none is lost in a restart.
    view.stop()
    return view


def alt_text(card: Card) -> str | None:
    return shortened(card.picture.alt_text, MOST_ALT_TEXT) if card.picture else None


def without_controls(card: Card) -> Card:
    if not (card.choices or card.prompt or card.buttons):
        return card
    return replace(card, body=(NO_CONTROLS, *card.body), choices=(), prompt=None, buttons=())


def plain_text_of(card: Card) -> str:
    """For a message with no components at all."""
    return _text(without_controls(card), (), MOST_PLAIN_TEXT)


def modal_of(title: str, prompt: Prompt) -> ui.Modal:
    modal = ui.Modal(title=shortened(title, 45), custom_id=prompt.control, timeout=None)
    # Text from a file may be too long for a box, which would cut it short, so such a field gets no box.
    for each in (each for each in prompt.inputs if len(each.text) <= MOST_TEXT):
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=each.key,
            default=each.text[: each.length] or None,
            required=each.required,
            max_length=min(each.length, MOST_TEXT),
            style=discord.TextStyle.paragraph if each.length > 100 else discord.TextStyle.short,
        )
        modal.add_item(ui.Label(text=shortened(each.title, 45), component=box))
    for menu in prompt.menus[: MOST_IN_A_MODAL - len(modal.children)]:
        modal.add_item(ui.Label(text=shortened(menu.label, 45), component=_select(menu)))
    modal.stop()
    return modal


def _text(card: Card, pings: Sequence[str], limit: int) -> str:
    title = markdown.title_of(card, 700)
    head = [
        title and (f"### {title}" if len(title) <= 80 else f"**{title}**"),
        " ".join(f"<@{each}>" for each in pings),
    ]
    foot = card.footer and f"-# {card.footer}"
    room = limit - markdown.length("\n".join(filter(None, [*head, foot]))) - 2
    return "\n".join(filter(None, [*head, markdown.body_of(card, room), foot]))


def _write_label(prompt: Prompt) -> str:
    first, *rest = prompt.inputs
    return shortened(first.label, 24) + (", more…" if rest else "…")


def _explained(caption: str, label: str) -> str:
    """Discord gives a row no caption, and hides a menu's once something is chosen, so it follows a bare value."""
    is_bare = label.lstrip("+-").isdecimal() or label in ("yes", "no") or len(label) == 1
    return f"{label} · {caption}" if is_bare else label


def _captioned(row: Buttons) -> list[Button]:
    return [button._replace(label=_explained(row.label, button.label)) for button in row.buttons]


def _rows(buttons: Sequence[Button]) -> Iterator[ui.ActionRow[Any]]:
    for start in range(0, len(buttons), ROW):
        yield ui.ActionRow(*map(_button, buttons[start : start + ROW]))


def _button(button: Button) -> ui.Button[Any]:
    label = f"✓ {button.label}" if button.style is Style.CHOSEN else button.label
    return ui.Button(label=shortened(label, 80), custom_id=button.control, style=_STYLES[button.style])


def _select(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shortened(_explained(menu.label, choice.label), 100),
            value=choice.value,
            description=shortened(choice.note, 100) or None,
            default=choice.chosen,
        )
        for choice in menu.choices
    ]
    return ui.Select(
        custom_id=menu.control,
        placeholder=shortened(menu.label, 150),
        options=options,
        # Discord refuses a required menu that may be left empty, and discord.py marks each as required.
        required=False,
        min_values=0,
        max_values=len(options) if menu.many else 1,
    )
