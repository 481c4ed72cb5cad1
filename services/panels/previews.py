"""What a panel says above its controls. A command may register something better than the general wording."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import singledispatch

from domain.table.actions import tell
from domain.table.commands import Command, Form, Parameter
from domain.table.context import NeedsDice, Turn
from domain.table.fields import NOTE_LENGTH, ActionNumber
from domain.table.prose import clipped, listed
from domain.table.refusal import Refusal
from domain.table.values import numbered, token
from services.cards.model import Block, Card, Fact
from services.panels.state import chosen_tokens
from services.store.vault import digest

Heading = Callable[[Turn], Card]

HEADINGS: dict[type[Form], Heading] = {}


def heads(form: type[Form]) -> Callable[[Heading], Heading]:
    """Registers the top of a command's panel. It is drawn from `turn.given`, however little is filled in."""
    return lambda heading: HEADINGS.setdefault(form, heading)


def heading(form: type[Form], turn: Turn) -> Card:
    return HEADINGS[form](turn) if form in HEADINGS else heading_by_default(form, turn)


def heading_by_default(form: type[Form], turn: Turn) -> Card:
    filled = (each for each in form.parameters if turn.given.get(each.attribute) not in (None, "", ()))
    shown = (each for each in filled if each.key in turn.stated or not each.field.when or each.field.when(turn))
    return Card(form.caption(), (form.summary(), *(Fact(each.name, worded(each, turn)) for each in shown)))


def worded(parameter: Parameter, turn: Turn) -> str:
    """A field's value as its menu words it."""
    labels = {token(option.value): option.label for option in parameter.field.offers(turn)}
    value = turn.given.get(parameter.attribute, parameter.default)
    if isinstance(parameter.field, ActionNumber) and isinstance(value, int):
        return labels.get(token(value), numbered(value))
    if labels.keys() >= set(tokens := chosen_tokens(parameter, turn)):
        return listed(labels[each] for each in tokens)
    return turn.stated.get(parameter.key, "") if isinstance(value, tuple) else clipped(str(value), NOTE_LENGTH)


def stakes(foreseen: Sequence[Block], form: type[Form], given: Turn) -> str:
    """A digest of the cost and the danger of submitting a panel, by which a change in either is noticed."""
    return digest(f"{form.is_perilous(given)} {list(map(str, foreseen))}")


def stakes_now(form: type[Form], values: Mapping[str, str], turn: Turn) -> str:
    foreseen: Sequence[Block] = ()
    with suppress(Refusal):
        foreseen = foresee(form.read(values, turn), turn)
    return stakes(foreseen, form, form.glance(values, turn))


@singledispatch
def foresee(command: Form, turn: Turn) -> Sequence[Block]:
    """What submitting would do. It raises whatever Refusal submitting would meet."""
    if not isinstance(command, Command):
        return ()
    try:
        return [Fact("Then", " ".join(tell(command.rehearse(turn))) or "nothing changes.")]
    except NeedsDice:
        return ()
