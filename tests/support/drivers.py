"""Drivers play the scenario as a person would, through what a surface really shows."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from domain.core.fields import Faces, Ratings, Text
from services.cards.controls import Move, PanelControl, read_control
from services.panels.state import PANELS
from services.systems.catalogue import reply_key


class Driver(ABC):
    def __init__(self, campaign, dice):
        self.campaign, self.dice = campaign, dice
        self.catalogue = campaign.system.catalogue

    def snapshot(self):
        return self.campaign.system.snapshot(self.campaign.ledger.catch_up().game)

    def sheet(self, name):
        return next(sheet for sheet in self.snapshot().characters if sheet.name == name)

    async def do(self, who, command, /, card=None, **values):
        before = self.campaign.ledger.catch_up().position
        shown = await self.give(who, self.catalogue[command], card, {key: str(v) for key, v in values.items()})
        view = self.campaign.ledger.catch_up()
        assert view.position == before + 1, f"{who}: {command} {values} ended in:\n{shown}"
        return view.recent[-1].number

    async def look(self, who, command):
        return await self.give(who, self.catalogue[command], None, {})

    def chapter_of(self, form):
        return next(title for title, forms in self.catalogue.chapters.items() if form in forms)

    @abstractmethod
    async def give(self, who, form, card, values):
        """Returns the text of the last answer."""

    @abstractmethod
    def card(self, number):
        """The text of a public card as it now reads."""


def actions_shown(text):
    """A message is an action's own card, or lists several for the record. An answer for one person is neither."""
    lines = text.replace("-# ", "").splitlines() or [""]
    numbered = lines[1:-1] if "For the record" in lines[0] else lines[-1:]
    return [int(found[1]) for each in numbered if (found := re.match(r"#(\d+)\b(?!( · reverted)? · for )", each))]


def typed_line(command, values):
    return " ".join([command, *(f"{key}:“{text}”" for key, text in values.items())])


def line_for(form, values):
    fields = (f"{key}:yes" if key == "confirm" else f"{key}:“{text}”" for key, text in values.items())
    return " ".join([form.name, *fields])


class TypingDriver(Driver):
    """The plainest surface, against which the others are compared."""

    def __init__(self, table, players):
        super().__init__(table.campaign, table.dice)
        self.table = table
        self.actors = {"st": table.campaign.storyteller} | {name: table.player(name) for name in players}

    async def give(self, who, form, card, values):
        reply = {reply_key(form): card[0]} if card and reply_key(form) else {}
        answer = self.table.take(self.actors[who], line_for(form, values | reply))
        if answer.panel and not answer.objection:
            answer = self.table.press(self.actors[who], answer.card, answer.card.buttons[0].label)
        return answer.text

    def card(self, number):
        return str(self.table.card(number))


class Screen(NamedTuple):
    text: str
    buttons: dict
    """Controls, by label."""
    menus: dict
    """For each menu's control, its values by label."""
    chosen: set
    """Controls of buttons, and (control, value) of menus, that show as chosen."""


class TappingDriver(Driver):
    """Uses only buttons, menus and text boxes, and reaches every command from help or from a card."""

    async def give(self, who, form, card, values):
        if card:
            screen = await self.tap_on_card(who, *card)
        else:
            screen = await self.help(who)
            for label in (self.chapter_of(form), form.caption()):
                screen = await self.tap(who, screen.buttons[label])
        confirm = values.pop("confirm", None)
        while values and "Cancel" in screen.buttons:
            screen = await self._fill(who, screen, values)
        submit = next((c for c in screen.buttons.values() if _move(c) == (Move.SUBMIT, "")), None)
        if last := screen.buttons[confirm] if confirm else submit:
            screen = await self.tap(who, last)
        if form.is_proofread and form.verb in screen.buttons:
            screen = await self.tap(who, screen.buttons[form.verb])
        return screen.text

    async def tap_on_card(self, who, number, label):
        """In chat, a card keeps its lesser buttons behind More."""
        if label in self.buttons_on(number):
            return await self.tap_card(who, number, label)
        return await self.tap(who, (await self.tap_card(who, number, "More")).buttons[label])

    def buttons_on(self, number):
        card = self.campaign.card_for(self.campaign.ledger.numbered(number))
        return [each.label for each in card.buttons]

    async def _fill(self, who, screen, values):
        key, wanted = next(iter(values.items()))
        for control in screen.buttons.values():
            if _move(control) == (Move.TOGGLE, key) and any(
                _means(wanted, label, read_control(control).value) for label in _labels(screen, control)
            ):
                del values[key]
                return screen if control in screen.chosen else await self.tap(who, control)
        for control, options in screen.menus.items():
            for label, value in options.items():
                if _move(control) == (Move.CHOOSE, key) and _means(wanted, label, value):
                    del values[key]
                    return screen if (control, value) in screen.chosen else await self.choose(who, control, value)
        if f": {wanted}\n" in screen.text + "\n" or (wanted.startswith("#") and f": {wanted} " in screen.text):
            del values[key]
            return screen
        if door := self._door_to(screen, key, wanted):
            return await self.choose(who, *door)
        if "More" in screen.buttons and not self._is_written(screen, key):
            return await self.tap(who, screen.buttons["More"])
        return await self.write(who, screen, values)

    def _door_to(self, screen, key, wanted):
        """The entry of a menu that leads to the group which holds a choice."""
        panel = self.campaign.store.get(PANELS, read_control(screen.buttons["Cancel"]).panel)
        field = panel and next(each.field for each in self.catalogue[panel.command].parameters if each.key == key)
        offers = field.offers(self.campaign.context(self.campaign.storyteller)) if field else ()
        group = next((f"{each.group}…" for each in offers if each.label == wanted), None)
        return next(((control, options[group]) for control, options in screen.menus.items() if group in options), None)

    def _is_written(self, screen, key):
        panel = self.campaign.store.get(PANELS, read_control(screen.buttons["Cancel"]).panel)
        field = next(each.field for each in self.catalogue[panel.command].parameters if each.key == key)
        return isinstance(field, Text | Ratings | Faces)

    @abstractmethod
    async def help(self, who): ...
    @abstractmethod
    async def tap_card(self, who, number, label): ...
    @abstractmethod
    async def tap(self, who, control): ...
    @abstractmethod
    async def choose(self, who, control, value): ...
    @abstractmethod
    async def write(self, who, screen, values):
        """Fills in the text boxes that `values` has answers for, and removes those from it."""


def _move(control):
    control = read_control(control)
    return (control.move, control.key) if isinstance(control, PanelControl) else None


def _labels(screen, control):
    return [label for label, each in screen.buttons.items() if each == control]


def _means(wanted, label, value):
    return wanted == value or (len(wanted) > 2 and label.removeprefix("✓ ").startswith(wanted))
