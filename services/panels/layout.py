"""A panel on a surface with buttons and menus: the usual fields at once, and the rest behind More."""

from collections.abc import Iterable, Mapping, Sequence

from domain.core.commands import Parameter
from services.cards.controls import Move
from services.cards.model import Button, Buttons, Choice, Menu
from services.commands.intents import Surface
from services.panels.fields import Arranged, Fields
from services.panels.previews import worded
from services.panels.state import MORE_FIELDS, OVERVIEW
from services.panels.widgets import BUTTONS_TO_A_ROW, Widget, menus_for, widgets_for

MENU_COST = 2
MOST_MENUS_INLINE = 3

Inline = Mapping[Parameter, Sequence[Widget]]


def all_at_once(fields: Fields, surface: Surface) -> Arranged:
    prompt, panel = fields.prompt(fields.written), fields.panel
    first = _fitted(fields, surface, _by_need(fields, surface), surface.brief_rows if fields.spec.is_brief else None)
    if not (rest := [each for each in fields.chosen if each not in first]):
        return Arranged(_in_order(fields, first), prompt)
    if panel.focus != MORE_FIELDS and not fields.focus(rest):
        return Arranged(
            _in_order(fields, first), prompt, doors=[Button("More", panel.control(Move.FOCUS, MORE_FIELDS))]
        )
    second = _fitted(fields, surface, rest, None)
    too_long = [each for each in rest if each not in second]
    if focus := fields.focus(too_long):
        menus, size = menus_for(fields, focus, surface), surface.menus_to_a_page
        pages = -(-len(menus) // size)
        page = panel.page % pages
        return Arranged(menus[page * size : (page + 1) * size], prompt, fields.paging(focus, page, pages))
    choices = tuple(Choice(each.key, each.title, worded(each, fields.context)) for each in too_long)
    further = [Menu("More choices", panel.control(Move.FOCUS), choices)] if choices else []
    back = Button("Back", panel.control(Move.FOCUS, OVERVIEW))
    return Arranged([*_in_order(fields, second), *further], prompt, doors=[back])


def sharing_rows(widgets: Iterable[Widget]) -> list[list[Widget]]:
    """Neighbouring sets of buttons share a row where they fit."""
    rows: list[list[Widget]] = []
    for widget in widgets:
        if rows and sum(map(_width, [*rows[-1], widget])) <= BUTTONS_TO_A_ROW:
            rows[-1].append(widget)
        else:
            rows.append([widget])
    return rows


def _by_need(fields: Fields, surface: Surface) -> list[Parameter]:
    """What must be answered, then buttons, which take least room and fewest taps, then menus."""

    def need(each: Parameter) -> tuple[bool, bool]:
        is_needed = each.required or each.key == fields.missing
        return not is_needed, not isinstance(widgets_for(fields, each, surface)[0], Buttons)

    is_roomy = surface.brief_rows is None
    return sorted((each for each in fields.chosen if is_roomy or not each.field.seldom or not need(each)[0]), key=need)


def _fitted(fields: Fields, surface: Surface, wanted: Iterable[Parameter], most_rows: int | None) -> Inline:
    inline: Inline = {}
    for each in wanted:
        more = {**inline, each: widgets_for(fields, each, surface)}
        widgets = _in_order(fields, more)
        has_room = sum(map(_cost, widgets)) <= surface.room - MENU_COST and len(more[each]) <= MOST_MENUS_INLINE
        if has_room and (most_rows is None or sum(map(_height, sharing_rows(widgets))) <= most_rows):
            inline = more
    return inline


def _in_order(fields: Fields, inline: Inline) -> list[Widget]:
    """Several long lists share one menu that says which group they show."""
    widgets = (widget for each in fields.chosen if each in inline for widget in inline[each])
    return list(dict.fromkeys(widgets))


def _width(widget: Widget) -> int:
    return BUTTONS_TO_A_ROW if isinstance(widget, Menu) else len(widget.buttons)


def _height(row: Sequence[Widget]) -> int:
    return -(-sum(map(_width, row)) // BUTTONS_TO_A_ROW)


def _cost(widget: Widget) -> int:
    return MENU_COST if isinstance(widget, Menu) else len(widget.buttons) + _height([widget])
