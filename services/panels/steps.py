"""A panel on a surface with only a short list of choices: it asks for what is missing, a field at a time."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from domain.table.commands import Parameter
from domain.table.names import Option
from services.cards.controls import Move
from services.cards.model import Button, Buttons
from services.commands.intents import Surface
from services.panels.fields import Arranged, Fields
from services.panels.previews import worded
from services.panels.state import portions


def step_by_step(fields: Fields, surface: Surface) -> Arranged:
    focus = fields.focus(fields.asked)
    if focus is None:
        changes = tuple(
            Button(f"{each.name}: {worded(each, fields.context) or '—'}", fields.panel.control(Move.FOCUS, each.key))
            for each in fields.asked
        )
        return Arranged([Buttons(changes, "To change")] if changes else [], None)
    pages = _pages(fields, focus, surface)
    page = fields.panel.page % (len(pages) or 1)
    widgets = [Buttons(tuple(pages[page]), focus.title)] if pages else []
    # Any field's answer can be typed, which reaches what is on another page too.
    return Arranged(widgets, fields.prompt([focus]), fields.paging(focus, page, len(pages)))


def _pages(fields: Fields, focus: Parameter, surface: Surface) -> list[list[Button]]:
    """A long list of groups shows the options of its first group, and then a button for each other group."""
    options: Sequence[Option[Any]] = fields.chosen.get(focus, ())
    groups: list[str] = []
    if fields.panel.group:
        options = [option for option in options if option.group == fields.panel.group]
    elif len(options) > surface.menu_size and all(option.group for option in options):
        lead = list(takewhile(lambda option: option.group == fields.chosen[focus][0].group, options))
        if any(option.group == lead[0].group for option in options[len(lead) :]):
            lead = []
        groups, options = sorted({option.group for option in options[len(lead) :]}), lead
    pages = [
        [fields.toggle(focus, o, f"{o.label} · {o.note}" if o.note else o.label) for o in portion]
        for portion in portions(options, surface)
    ]
    doors = [Button(f"{group}…", fields.panel.control(Move.FOCUS, focus.key, f"{group}:0")) for group in groups]
    if pages and len(pages[-1]) + len(doors) <= surface.menu_size:
        return [*pages[:-1], pages[-1] + doors]
    return [*pages, doors] if doors else pages
