"""A panel on a surface with buttons and menus: every field at once, as far as there is room."""

from collections.abc import Sequence
from typing import Any

from domain.table.commands import Parameter
from domain.table.fields import Pick, Several
from domain.table.names import Option
from domain.table.values import token
from services.cards.controls import Move
from services.cards.model import Buttons, Choice, Menu
from services.commands.intents import Surface
from services.panels.fields import Arranged, Fields
from services.panels.previews import worded
from services.panels.state import chosen_tokens, portions

BUTTONS_TO_A_ROW = 5
MENU_COST = 2
MOST_MENUS_INLINE = 3

Widgets = list[Buttons | Menu]


def all_at_once(fields: Fields, surface: Surface) -> Arranged:
    prompt = fields.prompt(fields.written)
    inline = _inline(fields, surface, surface.room)
    if len(inline) < len(fields.chosen):
        inline = _inline(fields, surface, surface.room - MENU_COST)
    behind = [each for each in fields.chosen if each not in inline]
    if focus := fields.focus(behind):
        menus, size = _menus(fields, focus, surface), surface.menus_to_a_page
        pages = -(-len(menus) // size)
        page = fields.panel.page % pages
        return Arranged(menus[page * size : (page + 1) * size], prompt, fields.paging(focus, page, pages))
    widgets = [widget for each in inline.values() for widget in each]
    if behind:
        choices = tuple(Choice(each.key, each.title, worded(each, fields.context)) for each in behind)
        widgets.append(Menu("More choices", fields.panel.control(Move.FOCUS), choices))
    return Arranged(widgets, prompt)


def _inline(fields: Fields, surface: Surface, room: int) -> dict[Parameter, Widgets]:
    inline = {}
    for each in fields.chosen:
        widgets = _buttons(fields, each) or _menus(fields, each, surface)
        if (cost := sum(map(_cost, widgets))) <= room and len(widgets) <= MOST_MENUS_INLINE:
            inline[each] = widgets
            room -= cost
    return inline


def _cost(widget: Buttons | Menu) -> int:
    if isinstance(widget, Menu):
        return MENU_COST
    return len(widget.buttons) + -(-len(widget.buttons) // BUTTONS_TO_A_ROW)


def _buttons(fields: Fields, parameter: Parameter) -> Widgets:
    options, field = fields.chosen[parameter], parameter.field
    brief = len(options) <= BUTTONS_TO_A_ROW and all(len(o.label) <= 16 and not o.note for o in options)
    if isinstance(field, Several) or not (brief or (isinstance(field, Pick) and field.buttons)):
        return []
    return [Buttons(tuple(fields.toggle(parameter, option, option.label) for option in options), parameter.title)]


def _menus(fields: Fields, parameter: Parameter, surface: Surface) -> Widgets:
    held = chosen_tokens(parameter, fields.context)
    menus = portions(fields.chosen[parameter], surface)
    title = "Or one from before" if parameter in fields.written else parameter.title
    return [
        Menu(
            title if len(menus) == 1 else f"{title}: {_span(options)}",
            fields.panel.control(Move.CHOOSE, parameter.key, index),
            tuple(Choice(token(o.value), o.label, o.note, token(o.value) in held) for o in options),
            many=isinstance(parameter.field, Several),
        )
        for index, options in enumerate(menus)
    ]


def _span(options: Sequence[Option[Any]]) -> str:
    """Such as "trained, then Acrobatics to Cooking": names a menu's first group, then the range of the rest."""
    ordered = len(options) - 1
    while ordered and options[ordered - 1].label.casefold() <= options[ordered].label.casefold():
        ordered -= 1
    lead = f"{options[0].group.lower() or options[0].label}, then " if ordered else ""
    return f"{lead}{options[ordered].label} to {options[-1].label}"
