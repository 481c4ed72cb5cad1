"""One field of a panel as buttons or menus. A long list in groups, as of Skills, shows one group at a time."""

from collections.abc import Sequence
from typing import Any

from domain.core.commands import Parameter
from domain.core.engine.values import token
from domain.core.fields import Pick, Several
from domain.core.wording import Option
from services.cards.controls import Move
from services.cards.model import Buttons, Choice, Menu
from services.commands.intents import Surface
from services.panels.fields import Fields, leading_group
from services.panels.state import GROUP_MARK, chosen_tokens, portions

BUTTONS_TO_A_ROW = 5
LONG_LIST = 25
"""Even where there is room, more boxes to tick than this are shown by group."""

Widget = Buttons | Menu
Options = Sequence[Option[Any]]


def widgets_for(fields: Fields, parameter: Parameter, surface: Surface) -> Sequence[Widget]:
    options, field = fields.chosen[parameter], parameter.field
    is_grouped = all(option.group for option in options)
    if isinstance(field, Several):
        groups = _groups(options) if is_grouped and len(options) > LONG_LIST else {}
        if groups and max(map(len, groups.values())) <= surface.menu_size:
            return _several_by_group(fields, parameter, groups)
        return menus_for(fields, parameter, surface)
    is_short = len(options) <= BUTTONS_TO_A_ROW and all(len(o.label) <= 16 and not o.note for o in options)
    if is_short or (isinstance(field, Pick) and field.buttons):
        return [Buttons(tuple(fields.toggle(parameter, option, option.label) for option in options), parameter.title)]
    if is_grouped and len(options) > surface.menu_size and (menu := _one_by_group(fields, parameter, surface)):
        return [menu]
    return menus_for(fields, parameter, surface)


def menus_for(fields: Fields, parameter: Parameter, surface: Surface) -> list[Menu]:
    menus = portions(fields.chosen[parameter], surface)
    title = f"{parameter.title}, from a list" if parameter in fields.written else parameter.title
    return [
        _menu(fields, parameter, title if len(menus) == 1 else f"{title}: {_span(options)}", options, str(index))
        for index, options in enumerate(menus)
    ]


def _menu(fields: Fields, parameter: Parameter, title: str, options: Options, name: str) -> Menu:
    held = chosen_tokens(parameter, fields.context)
    return Menu(
        title,
        fields.panel.control(Move.CHOOSE, parameter.key, name),
        tuple(Choice(token(o.value), o.label, o.note, token(o.value) in held) for o in options),
        many=isinstance(parameter.field, Several),
    )


def _groups(options: Options) -> dict[str, list[Option[Any]]]:
    lead = leading_group(options)
    names = [*{option.group for option in lead}, *sorted({option.group for option in options[len(lead) :]})]
    return {name: [option for option in options if option.group == name] for name in names}


def _door(group: str, options: Options, *, is_chosen: bool = False) -> Choice:
    return Choice(GROUP_MARK + group, f"{group}…", ", ".join(option.label for option in options[:4]) + "…", is_chosen)


def _one_by_group(fields: Fields, parameter: Parameter, surface: Surface) -> Menu | None:
    """One menu: the options of the group in view, and then the way to each other group. None if that is too long."""
    options, held = fields.chosen[parameter], chosen_tokens(parameter, fields.context)
    groups = _groups(options)
    shown = list(groups.get(fields.panel.group) or leading_group(options))
    doors = tuple(_door(name, members) for name, members in groups.items() if members != shown)
    if max(map(len, groups.values())) + len(groups) > surface.menu_size:
        return None
    if fields.panel.group in groups:
        title = f"{parameter.title}: {fields.panel.group}"
    else:
        title, shown = parameter.title, [*(o for o in options if token(o.value) in held and o not in shown), *shown]
    menu = _menu(fields, parameter, title, shown, GROUP_MARK)
    return menu._replace(choices=(*menu.choices, *doors))


def _several_by_group(fields: Fields, parameter: Parameter, groups: dict[str, list[Option[Any]]]) -> list[Widget]:
    shown = fields.panel.group if fields.panel.group in groups else next(iter(groups))
    doors = tuple(_door(name, members, is_chosen=name == shown) for name, members in groups.items())
    return [
        Menu("Choose from", fields.panel.control(Move.GROUP), doors),
        _menu(fields, parameter, parameter.title, groups[shown], GROUP_MARK + shown),
    ]


def _span(options: Options) -> str:
    """Such as "trained, then Acrobatics to Cooking": names a menu's first group, then the range of the rest."""
    ordered = len(options) - 1
    while ordered and options[ordered - 1].label.casefold() <= options[ordered].label.casefold():
        ordered -= 1
    lead = f"{options[0].group.lower() or options[0].label}, then " if ordered else ""
    return f"{lead}{options[ordered].label} to {options[-1].label}"
