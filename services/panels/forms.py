"""A panel on a web page: the usual fields in view, and the rest folded away."""

from collections.abc import Sequence

from domain.core.commands import Parameter
from domain.core.fields import Several
from services.cards.model import Buttons, Menu
from services.commands.intents import Surface
from services.panels.fields import Arranged, Fields, leading_group
from services.panels.widgets import LONG_LIST, Widget, widgets_for

_MOST_AS_BUTTONS = 18


def as_a_form(fields: Fields, surface: Surface) -> Arranged:
    widgets = [widget for each in fields.chosen for widget in _widgets(fields, each, surface)]
    prompt = fields.prompt(fields.written)
    if prompt:
        folded = (not _is_in_view(fields, each, is_buttons=False) for each in fields.written)
        prompt = prompt._replace(
            inputs=tuple(
                box._replace(is_folded=is_folded) for box, is_folded in zip(prompt.inputs, folded, strict=True)
            )
        )
    return Arranged(list(dict.fromkeys(widgets)), prompt)


def _widgets(fields: Fields, parameter: Parameter, surface: Surface) -> Sequence[Widget]:
    widgets = widgets_for(fields, parameter, surface)
    is_in_view = _is_in_view(fields, parameter, is_buttons=isinstance(widgets[0], Buttons))
    return [
        *(_likeliest(fields, parameter) if is_in_view and isinstance(widgets[0], Menu) else ()),
        *(each._replace(is_folded=not is_in_view) for each in widgets),
    ]


def _likeliest(fields: Fields, parameter: Parameter) -> list[Buttons]:
    """What a long list puts first, such as a character's own Skills, is a tap away until one is chosen."""
    options = fields.chosen[parameter]
    lead = leading_group(options)[:_MOST_AS_BUTTONS] if len(options) > LONG_LIST and options[0].group else ()
    if len(lead) in (0, _MOST_AS_BUTTONS) or parameter.key != fields.missing or isinstance(parameter.field, Several):
        return []
    return [Buttons(tuple(fields.toggle(parameter, each, each.label) for each in lead), options[0].group)]


def _is_in_view(fields: Fields, parameter: Parameter, *, is_buttons: bool) -> bool:
    if parameter.key == fields.missing or (parameter.required and parameter.attribute not in fields.context.given):
        return True
    if (usual := fields.spec.usual_keys(fields.context)) is not None:
        return parameter.key in usual
    if fields.spec.is_brief:
        return is_buttons or (parameter.required and parameter in fields.written)
    return parameter.required or not parameter.field.seldom
