"""A panel on a surface with only a short list of choices: it asks for what is missing, a field at a time."""

from collections.abc import Sequence
from typing import Any

from domain.core.commands import Parameter
from domain.core.fields import Ratings
from domain.core.wording import Option
from services.cards.controls import Move
from services.cards.model import Button, Buttons
from services.commands.intents import Surface
from services.panels.fields import Arranged, Fields, leading_group
from services.panels.previews import worded
from services.panels.state import OVERVIEW, portions

_OTHER_BUTTONS = 2
"""Places in the list that are kept for what a heading or a refusal offers."""


def step_by_step(fields: Fields, surface: Surface) -> Arranged:
    if (focus := fields.focus(fields.asked) or _in_one_line(fields)) is None:
        return _overview(fields, surface)
    pages = _pages(fields, focus, surface)
    page = fields.panel.page % (len(pages) or 1)
    widgets = [Buttons(tuple(pages[page]), focus.title)] if pages else []
    # Any field's answer can be typed, which reaches what is on another page too.
    return Arranged(widgets, fields.prompt([focus]), fields.paging(focus, page, len(pages)))


def _in_one_line(fields: Fields) -> Parameter | None:
    """Where many choices can be typed as one line, that is asked for first, since each tap here is slow."""
    lines = (each for each in fields.written if isinstance(each.field, Ratings) and each.field.bare)
    return None if fields.panel.focus or fields.panel.values.keys() - {"as"} else next(lines, None)


def _overview(fields: Fields, surface: Surface) -> Arranged:
    panel, size = fields.panel, surface.menu_size - _OTHER_BUTTONS
    changes = [
        Button(f"{each.name}: {worded(each, fields.context) or '—'}", panel.control(Move.FOCUS, each.key))
        for each in sorted(fields.asked, key=lambda each: each.field.seldom)
    ]
    pages = -(-len(changes) // size)
    page = panel.page % (pages or 1)
    shown = [Buttons(tuple(changes[page * size : (page + 1) * size]), "To change")] if changes else []
    more = Button(f"More ({page + 1} of {pages})", panel.control(Move.FOCUS, OVERVIEW, f":{page + 1}"))
    return Arranged(shown, None, doors=[more] if pages > 1 else [])


def _pages(fields: Fields, focus: Parameter, surface: Surface) -> list[list[Button]]:
    """A long list of groups shows the options of its first group, and then a button for each other group."""
    options: Sequence[Option[Any]] = fields.chosen.get(focus, ())
    groups: list[str] = []
    if fields.panel.group:
        options = [option for option in options if option.group == fields.panel.group]
    elif len(options) > surface.menu_size and all(option.group for option in options):
        lead = leading_group(options)
        groups, options = sorted({option.group for option in options[len(lead) :]}), lead
    pages = [
        [fields.toggle(focus, o, f"{o.label} · {o.note}" if o.note else o.label) for o in portion]
        for portion in portions(options, surface)
    ]
    doors = [Button(f"{group}…", fields.panel.control(Move.FOCUS, focus.key, f"{group}:0")) for group in groups]
    if pages and len(pages[-1]) + len(doors) <= surface.menu_size:
        return [*pages[:-1], pages[-1] + doors]
    return [*pages, doors] if doors else pages
