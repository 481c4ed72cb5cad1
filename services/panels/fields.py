"""Which fields a panel asks for just now, and whether each is picked from a menu or typed."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from domain.core.commands import CommandSpec, Parameter
from domain.core.engine import Context
from domain.core.engine.values import token
from domain.core.fields import NOTE_LENGTH, Lines, Text, takes_a_file
from domain.core.wording import Option
from services.cards.controls import Move
from services.cards.model import Button, Buttons, Choice, Input, Menu, Prompt, Style
from services.panels.state import OVERVIEW, Panel, chosen_tokens, open_fields

MOST_IN_A_FORM = 25


class Arranged(NamedTuple):
    widgets: Sequence[Buttons | Menu]
    prompt: Prompt | None
    paging: Sequence[Button] = ()
    """While one field has the panel to itself, these stand in for the submit button."""
    doors: Sequence[Button] = ()
    """To the fields that are not shown. These go beside the submit button."""


def leading_group(options: Sequence[Option[Any]]) -> Sequence[Option[Any]]:
    """The options that a long list puts first, such as trained Skills. None, if it starts with no group of its own."""
    lead = list(takewhile(lambda option: option.group == options[0].group, options))
    return [] if any(option.group == options[0].group for option in options[len(lead) :]) else lead


class Fields:
    def __init__(self, panel: Panel, spec: type[CommandSpec], context: Context, missing: str) -> None:
        self.panel, self.spec, self.missing = panel, spec, missing
        self.context = spec.glance(panel.values, context)
        asked = (
            each for each in open_fields(spec, self.context) if not each.field.when or each.field.when(self.context)
        )
        offers = {each: each.field.offers(self.context) for each in asked}
        self.chosen = {each: options for each, options in offers.items() if self._is_a_choice(each, options)}
        self.written = [
            each
            for each, options in offers.items()
            if isinstance(each.field, Text) or not (options or each.field.is_closed)
        ]
        self.asked = [each for each in offers if each in self.chosen or each in self.written]

    def _is_a_choice(self, parameter: Parameter, options: Sequence[Option[Any]]) -> bool:
        forced = parameter.required or parameter.field.suggest
        settled = forced and [token(option.value) for option in options] == chosen_tokens(parameter, self.context)
        return bool(options) and not settled

    @property
    def are_all_text(self) -> bool:
        """Whether filling in the prompt leaves nothing to tap but the submit button."""
        return all(each.key == "as" for each in self.chosen)

    @property
    def wait_on_text(self) -> bool:
        return any(each.key == self.missing and each not in self.chosen for each in self.written)

    def focus(self, among: Sequence[Parameter]) -> Parameter | None:
        return next((each for each in among if each.key == (self.panel.focus or self.missing)), None)

    def prompt(self, parameters: Sequence[Parameter]) -> Prompt | None:
        inputs = tuple(
            Input(
                each.key,
                each.name,
                self.panel.values.get(each.key, token(self.context.given.get(each.attribute, ""))),
                each.field.length if isinstance(each.field, Text) else NOTE_LENGTH,
                each.required or each.key == self.missing,
                is_free=each in self.written,
                has_lines=isinstance(each.field, Lines),
                is_long=isinstance(each.field, Text) and each.field.is_long,
                takes_a_file=takes_a_file(each.field),
                example=each.field.example,
            )
            for each in parameters
        )
        menus = tuple(
            Menu(each.name, each.key, tuple(Choice(token(o.value), o.label, o.note) for o in options))
            for each, options in self.chosen.items()
            if each.required and each.attribute not in self.context.given and len(options) <= MOST_IN_A_FORM
            if each not in parameters
        )
        return Prompt(inputs, self.panel.control(Move.WRITE), self.panel.control(Move.FILL), menus) if inputs else None

    def toggle(self, parameter: Parameter, option: Option[Any], label: str) -> Button:
        is_chosen = token(option.value) in chosen_tokens(parameter, self.context)
        control = self.panel.control(Move.TOGGLE, parameter.key, token(option.value))
        return Button(label, control, Style.CHOSEN if is_chosen else Style.PLAIN)

    def paging(self, focus: Parameter, page: int, pages: int) -> list[Button]:
        done = Button("Done", self.panel.control(Move.FOCUS, OVERVIEW))
        more = self.panel.control(Move.FOCUS, focus.key, f"{self.panel.group}:{page + 1}")
        return [done, Button(f"More ({page + 1} of {pages})", more)] if pages > 1 else [done]
