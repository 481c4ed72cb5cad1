"""Reactions are the buttons: which emoji stands for each of a card's controls, and what can be typed instead."""

import re
from collections.abc import Iterator
from datetime import timedelta
from string import ascii_lowercase

from domain.core.engine import Frozen
from domain.core.engine.values import Venue
from domain.core.wording import fold
from services.cards.controls import CommandControl, Move, read_control
from services.cards.model import Button, Buttons, Card, Style
from services.commands.intents import Pressed
from services.delivery.bindings import Channel
from services.panels.state import OVERVIEW
from services.store.private_store import Bucket

YES, NO, DONE, ONWARD = "✅", "❌", "🆗", "➡️"
"""A panel's own signs. No command's may differ from these in meaning."""

_DIGITS = {str(n): f"{n}\ufe0f\u20e3" for n in range(10)} | {"10": "🔟"}
_LETTERS = {letter: chr(0x1F1E6 + n) for n, letter in enumerate(ascii_lowercase)}
_EMOJI = _DIGITS | _LETTERS


class Key(Frozen):
    emoji: str
    label: str
    control: str
    typed: str = ""
    chosen: bool = False


class Legend(Frozen):
    """What a message's reactions mean. It is stored, so that they still mean it after a restart."""

    channel: Channel
    keys: tuple[Key, ...]
    owner: str | None = None
    """The one account that may drive it. A card from the log has none."""
    is_panel: bool = False
    is_direct: bool = False
    """A direct message's legend is kept even with no keys, since it says which campaign a reply is for."""
    asks: tuple[str, str] | None = None
    """The field that a reply in words fills, and the control that takes it."""
    takes_a_file: bool = False
    venue: Venue | None = None
    """Where its owner asked for it. What is done from the card counts as done there, though it was sent privately."""

    def tapped(self, emoji: str) -> Pressed | None:
        return next((Pressed(key.control) for key in self.keys if _plain(key.emoji) == _plain(emoji)), None)

    def answered(self, text: str) -> Pressed | None:
        """A reply picks a choice by its number or name, or else answers the field being asked for."""
        wanted = text.strip().rstrip(".").lower() if re.match(r"\s*[+\-−]?\d", text) else fold(text)
        for key in self.keys:
            if wanted in (key.typed, key.emoji) or wanted == fold(re.split(r" · |: |…| \(", key.label)[0]) != "":
                return Pressed(key.control)
        if self.asks:
            return self.filled_with(text)
        begun = [key for key in self.keys if self.is_panel and len(wanted) > 2 and fold(key.label).startswith(wanted)]
        return Pressed(begun[0].control) if len(begun) == 1 else None

    def filled_with(self, text: str) -> Pressed:
        assert self.asks
        return Pressed(self.asks[1], written={self.asks[0]: text})


LEGENDS = Bucket("fluxer-legend", Legend, timedelta(days=180))


def public_keys(card: Card) -> tuple[Key, ...]:
    """Each button gets its command's emoji, or a letter of its label, so removing one does not renumber the rest."""
    keys: dict[str, Key] = {}
    for button in card.buttons:
        letters = (_LETTERS[letter] for letter in fold(button.label) + ascii_lowercase if letter in _LETTERS)
        emoji = next(each for each in (button.sign, *letters) if each and _plain(each) not in keys)
        keys[_plain(emoji)] = Key(emoji=emoji, label=button.label, control=button.control)
    return tuple(keys.values())


def owned_keys(card: Card) -> tuple[Key, ...]:
    """Choices are numbered, so that the same reactions serve every page of a menu."""
    choices = [button for row in card.choices if isinstance(row, Buttons) for button in row.buttons]
    signs: dict[Button, str | None] = {}
    for button in card.buttons:
        signs[button] = None if _sign(button) in signs.values() else _sign(button)
    listed = choices + [button for button, sign in signs.items() if not sign]
    numbered = [
        Key(emoji=_EMOJI[name], label=b.label, control=b.control, typed=name, chosen=b.style is Style.CHOSEN)
        for b, name in zip(listed, _names(listed), strict=True)
    ]
    return (*numbered, *(Key(emoji=sign, label=b.label, control=b.control) for b, sign in signs.items() if sign))


def _sign(button: Button) -> str | None:
    control = read_control(button.control)
    if isinstance(control, CommandControl):
        return None
    if control.move is Move.FOCUS:
        turns_the_page = re.search(r":[1-9]\d*$", control.value)
        return ONWARD if turns_the_page else DONE if control.key == OVERVIEW or button.label == "Back" else None
    return {Move.SUBMIT: YES, Move.CANCEL: NO}.get(control.move)


def _plain(emoji: str) -> str:
    """Clients differ on whether an emoji carries its variation selector."""
    return emoji.replace("\ufe0f", "")


def _names(buttons: list[Button]) -> Iterator[str]:
    """Where the choices are themselves numbers, a typed number must mean that number and no other."""
    numeric = any(re.fullmatch(r"[+\-]?\d+", button.label) for button in buttons)
    spare = iter(ascii_lowercase if numeric else [*map(str, range(1, 11)), *ascii_lowercase])
    for button in buttons:
        own = button.label.removeprefix("+")
        yield own if numeric and own in _DIGITS else next(spare)
