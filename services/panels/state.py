"""A panel is a command being filled in by taps. It is kept in the private store, so it outlives the process."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice
from typing import Any, Self

from domain.core.commands import CommandSpec, Parameter
from domain.core.engine import Code, Context, Frozen, MemberId, Refusal
from domain.core.engine.values import Venue, token
from domain.core.fields import Several
from domain.core.wording import Option
from services.cards.controls import Move, PanelControl
from services.commands.intents import Pressed, Surface
from services.store.private_store import Bucket

SUBMITTING = (Move.SUBMIT, Move.FILL)


class Panel(Frozen):
    id: str
    owner: MemberId
    command: str
    values: dict[str, str]
    focus: str = ""
    """The one field being shown, when they do not all fit."""
    group: str = ""
    page: int = 0
    foreseen: str = ""
    """A digest of what submitting would do, as the panel last showed it."""
    position: int = 0
    """The number of actions in the record at that time."""
    supersedes: int | None = None
    """The request that is being edited."""
    revision: int = 0
    """Goes up whenever the effect of submitting changes, so that an older submit button shows the change first."""
    venue: Venue = Venue.OPEN
    """Where it was opened. It keeps that audience wherever it is shown, until its owner chooses the table."""
    leaves_a_private_place: bool = False
    is_late: bool = False

    def control(self, move: Move, key: str = "", value: object = "") -> str:
        # A button that submits says which revision it was drawn for.
        return str(PanelControl(self.id, move, key, str(self.revision or "" if move in SUBMITTING else value)))

    def was_seen_by(self, control: PanelControl) -> bool:
        return control.value == str(self.revision or "")

    def for_the_table(self) -> Self:
        return self.revised().model_copy(update={"venue": Venue.OPEN, "leaves_a_private_place": True})

    def revised(self) -> Self:
        return self.model_copy(update={"revision": self.revision + 1})


OVERVIEW = "-"
"""No field has this key, so focusing on it shows the whole panel even while a field is missing."""
MORE_FIELDS = "+"
"""Focusing on this shows the fields that the panel had no room for."""
GROUP_MARK = "@"
"""Starts the value of a menu's entry that leads to a group of options."""

PANELS = Bucket("panel", Panel, timedelta(days=7))


def chosen_tokens(parameter: Parameter, context: Context) -> list[str]:
    value = context.given.get(parameter.attribute, parameter.default)
    return [token(each) for each in (value if isinstance(value, tuple) else [value]) if each not in (None, "")]


def portions(offers: Sequence[Option[Any]], surface: Surface) -> list[Sequence[Option[Any]]]:
    """Offers cut into as few menus as hold them, of even length: 72 Skills make three of 24."""
    count = -(-len(offers) // surface.menu_size)
    size = -(-len(offers) // count) if count else 1
    return [offers[start : start + size] for start in range(0, len(offers), size)]


def open_fields(spec: type[CommandSpec], shown: Context) -> Sequence[Parameter]:
    """What a panel may change: its next subject alone, or once it has them all, anything but those."""
    unchosen = (each for each in spec.parameters if each.key in spec.subjects and each.attribute not in shown.given)
    return list(islice(unchosen, 1)) or [each for each in spec.parameters if each.key not in spec.subjects]


def moved(
    panel: Panel, spec: type[CommandSpec], control: PanelControl, press: Pressed, context: Context, surface: Surface
) -> Panel:
    """The panel after a tap."""
    parameters = {each.key: each for each in spec.parameters}
    shown = spec.glance(panel.values, context)
    written = {key: text for key, text in press.written.items() if key in parameters}
    if {control.key, *written} & parameters.keys() - {each.key for each in open_fields(spec, shown)}:
        raise Refusal("That was meant for something else, so nothing changed. Open it again.", code=Code.STALE)
    values = panel.values | {
        key: text for key, text in written.items() if not _is_as_shown(parameters[key], text, shown)
    }
    focus, group, page = panel.focus, panel.group, panel.page
    if control.move is Move.FOCUS:
        focus = next(iter(press.chosen), control.key)
        group, _, number = control.value.partition(":")
        page = int(number) if number.isdecimal() else 0
    elif control.move is Move.GROUP or (
        press.chosen and press.chosen[0].startswith(GROUP_MARK) and _is_grouped(control)
    ):
        group = next(iter(press.chosen), "").removeprefix(GROUP_MARK)
    elif control.move is Move.FILL and surface.stepwise:
        # An answer that makes no sense keeps its question open.
        understood = spec.glance(values, context).given
        focus = next(
            (key for key in press.written if key in parameters and parameters[key].attribute not in understood), ""
        )
        group, page = "", 0
    elif control.move in (Move.TOGGLE, Move.CHOOSE) and (parameter := parameters.get(control.key)):
        before = spec.glance(values, context)
        values[parameter.key] = _choice(parameter, control, press.chosen, before, surface)
        values = _still_offered(spec, values, parameter, before)
        if not isinstance(parameter.field, Several):
            focus, group, page = "", "", 0
    stated = {key: text for key, text in values.items() if text.strip() or _overrides(parameters.get(key), shown)}
    return panel.model_copy(update={"values": stated, "focus": focus, "group": group, "page": page})


def _is_grouped(control: PanelControl) -> bool:
    return control.move is Move.CHOOSE and control.value.startswith(GROUP_MARK)


def _is_as_shown(parameter: Parameter, text: str, shown: Context) -> bool:
    """A form sends back the suggestion in a box, though nobody typed it."""
    suggested = parameter.key not in shown.stated and shown.given.get(parameter.attribute)
    return bool(suggested) and text.strip().splitlines() == token(suggested).splitlines()


def _overrides(parameter: Parameter | None, shown: Context) -> bool:
    """Whether an empty value must be kept, because it clears what the game would otherwise suggest."""
    return bool(parameter and parameter.field.can_be_emptied and parameter.suggestion(shown))


def _choice(
    parameter: Parameter, control: PanelControl, chosen: Sequence[str], context: Context, surface: Surface
) -> str:
    held = chosen_tokens(parameter, context)
    if not isinstance(parameter.field, Several):
        if control.move is Move.CHOOSE:
            return next(iter(chosen), "")
        return "" if control.value in held and parameter.key in context.stated else control.value
    if control.move is Move.TOGGLE:
        return ",".join(each for each in [*held, control.value] if each != control.value or each not in held)
    # A menu reports on its own options alone, so what was chosen in its siblings stands.
    offers = parameter.field.offers(context)
    menus = {str(n): menu for n, menu in enumerate(portions(offers, surface))}
    in_its_group = [option for option in offers if GROUP_MARK + option.group == control.value]
    shown = {token(option.value) for option in menus.get(control.value, in_its_group)}
    return ",".join([*(each for each in held if each not in shown), *chosen])


def _still_offered(
    spec: type[CommandSpec], values: dict[str, str], changed: Parameter, before: Context
) -> dict[str, str]:
    """Drops the later values that this change has made invalid, such as a second Exertion once the Echo is untagged."""
    after = spec.glance(values, before)

    def offered(parameter: Parameter, context: Context) -> bool:
        offers = {token(option.value) for option in parameter.field.offers(context)}
        return parameter.attribute in context.given and (
            not offers or offers.issuperset(chosen_tokens(parameter, context))
        )

    def is_lost(parameter: Parameter) -> bool:
        when = parameter.field.when
        # Even a value that made no sense must go with its field, since nobody could reach it to mend it.
        is_hidden = when is not None and when(before) and not when(after)
        return is_hidden or (offered(parameter, before) and not offered(parameter, after))

    later = spec.parameters[spec.parameters.index(changed) + 1 :]
    lost = {each.key for each in later if each.key in values and is_lost(each)}
    return {key: text for key, text in values.items() if key not in lost}


def opened(panel_id: str, spec: type[CommandSpec], values: dict[str, str], context: Context) -> Panel:
    """A new panel. Whoever it acts for is fixed now, so that switching character meanwhile surprises nobody."""
    seen = spec.glance(values, context)
    for each in spec.parameters:
        value = each.value(values, seen)
        if each.key == "as" and value is not None:
            values = values | {each.key: token(value)}
        if value is None and each.required:
            offers = each.field.offers(seen)
            if each.field.is_closed and not offers:
                raise Refusal(each.field.if_no_options or f"There is no {each.field.label} to choose just now.")
            if each.field.is_closed and len(offers) == 1:
                return opened(panel_id, spec, values | {each.key: token(offers[0].value)}, context)
            break
    return Panel(id=panel_id, owner=context.actor.member, command=spec.name, values=values, venue=context.actor.venue)
