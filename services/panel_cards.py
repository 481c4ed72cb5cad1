"""Lays out a panel: what would happen, and buttons or a menu for each field, as far as the surface has room."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from domain.table.commands import Command, Form, Parameter
from domain.table.fields import NOTE_LENGTH, Pick, Several, Text
from domain.table.names import Option
from domain.table.refusal import Missing, Refusal
from domain.table.requests import must_ask
from domain.table.turn import Turn
from domain.table.values import token
from services.cards import Block, Button, Buttons, Choice, Input, Menu, Prompt, Style, Tone, offered
from services.controls import Move
from services.intents import Answer, Surface
from services.panels import Panel, chosen_tokens, portions
from services.previews import foresee, heading, worded

BUTTONS_TO_A_ROW = 5
MENU_COST = 2
MOST_MENUS_INLINE = 3

Widgets = list[Buttons | Menu]


def show(panel: Panel, form: type[Form], turn: Turn, surface: Surface, problem: Refusal | None = None) -> Answer:
    verb = form.verb
    foreseen: Sequence[Block] = ()
    try:
        command = form.read(panel.values, turn)
        if isinstance(command, Command) and must_ask(command, turn):
            verb = "Ask the Storyteller"
        foreseen = foresee(command, turn)
    except Refusal as refusal:
        problem = problem or refusal
    layout = _Layout(panel, form, form.glance(panel.values, turn), surface)
    missing = problem.key if isinstance(problem, Missing) else ""
    widgets, paging = layout.widgets(missing)
    top, prompt = heading(form, layout.turn), layout.prompt(missing)
    submit = Button(verb, panel.control(Move.SUBMIT), Style.PLAIN if problem else Style.PRIMARY)
    extras = (*top.buttons, *map(offered, problem.offers if problem else ()))[:2]
    card = replace(
        top,
        body=(*top.body, *([problem.text] if problem else foreseen)),
        choices=tuple(widgets),
        prompt=prompt,
        buttons=(*(paging or (submit, *extras)), Button("Cancel", panel.control(Move.CANCEL))),
        tone=Tone.WAITING,
    )
    only_by_text = {each.key for each in layout.written if each not in layout.offers}
    return Answer(card, panel=panel.id, objection=problem.text if problem else "", wants_text=missing in only_by_text)


def is_all_text(form: type[Form], turn: Turn) -> bool:
    """Whether filling in the prompt leaves nothing to tap but the submit button."""
    return all(not each.field.offers(turn) for each in _asked(form, turn) if each.key != "as")


def _asked(form: type[Form], turn: Turn) -> list[Parameter]:
    return [each for each in form.parameters if each.field.when is None or each.field.when(turn)]


class _Layout:
    def __init__(self, panel: Panel, form: type[Form], turn: Turn, surface: Surface) -> None:
        self.panel, self.turn, self.surface = panel, turn, surface
        offers = {each: each.field.offers(turn) for each in _asked(form, turn)}
        self.offers = {each: options for each, options in offers.items() if self._is_a_choice(each, options)}
        self.written = [
            each
            for each, options in offers.items()
            if isinstance(each.field, Text) or not (options or each.field.is_closed)
        ]

    def _is_a_choice(self, parameter: Parameter, options: Sequence[Option[Any]]) -> bool:
        forced = parameter.required or parameter.field.suggest
        settled = forced and [token(option.value) for option in options] == chosen_tokens(parameter, self.turn)
        return bool(options) and not settled

    def prompt(self, missing: str) -> Prompt | None:
        inputs = tuple(
            Input(
                each.key,
                each.title,
                self.panel.values.get(each.key) or token(self.turn.given.get(each.attribute, "")),
                each.field.length if isinstance(each.field, Text) else NOTE_LENGTH,
                each.required or each.key == missing,
            )
            for each in self.written
        )
        return Prompt(inputs, self.panel.control(Move.WRITE), self.panel.control(Move.FILL)) if inputs else None

    def widgets(self, missing: str) -> tuple[Widgets, list[Button]]:
        """The fields' controls, and the buttons that leave a single field's page."""
        inline = self._inline(self.surface.room)
        if len(inline) < len(self.offers):
            inline = self._inline(self.surface.room - MENU_COST)
        behind = [each for each in self.offers if each not in inline]
        if focus := next((each for each in behind if each.key == (self.panel.focus or missing)), None):
            return self._page(focus)
        widgets = [widget for each in inline.values() for widget in each]
        if behind:
            choices = tuple(Choice(each.key, each.title, worded(each, self.turn)) for each in behind)
            widgets.append(Menu("More choices", self.panel.control(Move.FOCUS), choices))
        return widgets, []

    def _inline(self, room: int) -> dict[Parameter, Widgets]:
        inline = {}
        for each in self.offers:
            widgets = self._buttons(each) or self._menus(each)
            cost = sum(MENU_COST if isinstance(w, Menu) else len(w.buttons) + rows_for(w) for w in widgets)
            if cost <= room and len(widgets) <= MOST_MENUS_INLINE:
                inline[each] = widgets
                room -= cost
        return inline

    def _page(self, focus: Parameter) -> tuple[Widgets, list[Button]]:
        menus, size = self._menus(focus), self.surface.menus_to_a_page
        pages = -(-len(menus) // size)
        page = self.panel.page % pages
        # No field has the key "-", so this shows the whole panel even while the focused field is missing.
        buttons = [Button("Done", self.panel.control(Move.FOCUS, "-"), Style.PRIMARY)]
        if pages > 1:
            buttons.append(Button(f"More ({page + 1} of {pages})", self.panel.control(Move.FOCUS, focus.key, page + 1)))
        return menus[page * size : (page + 1) * size], buttons

    def _buttons(self, parameter: Parameter) -> Widgets:
        options = self.offers[parameter]
        brief = len(options) <= BUTTONS_TO_A_ROW and all(len(o.label) <= 16 and not o.note for o in options)
        if not (brief or (isinstance(parameter.field, Pick) and parameter.field.buttons)):
            return []
        held = chosen_tokens(parameter, self.turn)
        buttons = tuple(
            Button(
                option.label,
                self.panel.control(Move.TOGGLE, parameter.key, token(option.value)),
                Style.CHOSEN if token(option.value) in held else Style.PLAIN,
            )
            for option in options
        )
        return [] if isinstance(parameter.field, Several) else [Buttons(buttons, parameter.title)]

    def _menus(self, parameter: Parameter) -> Widgets:
        held = chosen_tokens(parameter, self.turn)
        menus = portions(self.offers[parameter], self.surface)
        return [
            Menu(
                parameter.title if len(menus) == 1 else f"{parameter.title}: {_span(options)}",
                self.panel.control(Move.CHOOSE, parameter.key, index),
                tuple(Choice(token(o.value), o.label, o.note, o.group, token(o.value) in held) for o in options),
                many=isinstance(parameter.field, Several),
            )
            for index, options in enumerate(menus)
        ]


def rows_for(row: Buttons) -> int:
    return -(-len(row.buttons) // BUTTONS_TO_A_ROW)


def _span(options: Sequence[Option[Any]]) -> str:
    """Such as "yours, then Acrobatics to Cooking": what leads a list is followed by the rest in order."""
    ordered = len(options) - 1
    while ordered and options[ordered - 1].label.casefold() <= options[ordered].label.casefold():
        ordered -= 1
    lead = f"{options[0].group.lower() or options[0].label}, then " if ordered else ""
    return f"{lead}{options[ordered].label} to {options[-1].label}"
