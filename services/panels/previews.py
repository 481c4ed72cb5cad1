"""What a panel says above its controls. A command may register something better than the general wording."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from domain.core.commands import Command, CommandSpec, Parameter
from domain.core.engine import Context, Refusal, numbered
from domain.core.engine.values import token
from domain.core.fields import NOTE_LENGTH, ActionNumber, FileText
from domain.core.wording import clipped, counted, listed
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, Fact
from services.panels.state import chosen_tokens
from services.store.private_store import digest


def heading(spec: type[CommandSpec], context: Context, cards: CardSet) -> Card:
    return cards.headings[spec](context) if spec in cards.headings else heading_by_default(spec, context)


def heading_by_default(spec: type[CommandSpec], context: Context) -> Card:
    filled = (
        each
        for each in spec.parameters
        if context.given.get(each.attribute) not in (None, "", ()) and not each.field.is_a_guard
    )
    shown = (each for each in filled if each.key in context.stated or not each.field.when or each.field.when(context))
    return Card(spec.caption(), (spec.summary(), *(Fact(each.name, worded(each, context)) for each in shown)))


def worded(parameter: Parameter, context: Context) -> str:
    """A field's value as its menu words it."""
    labels = {token(option.value): option.label for option in parameter.field.offers(context)}
    value = context.given.get(parameter.attribute, parameter.default)
    if isinstance(parameter.field, ActionNumber) and isinstance(value, int):
        return labels.get(token(value), numbered(value))
    if labels.keys() >= set(tokens := chosen_tokens(parameter, context)):
        return listed(labels[each] for each in tokens)
    if isinstance(parameter.field, FileText) and value:
        return counted(len(str(value)), "character")
    return context.stated.get(parameter.key, "") if isinstance(value, tuple) else clipped(str(value), NOTE_LENGTH)


def stakes(foreseen: Sequence[Block], spec: type[CommandSpec], values: Mapping[str, str], context: Context) -> str:
    """A digest of the cost and the danger of submitting a panel, by which a change in either is noticed."""
    return digest(f"{spec.is_perilous(values, context)} {list(map(str, foreseen))}")


def foreseen_for(command: CommandSpec, context: Context, cards: CardSet) -> Sequence[Block]:
    for gate in context.hooks.gates if isinstance(command, Command) else ():
        gate(command, context)
    return cards.foresee(command, context)


def stakes_now(spec: type[CommandSpec], values: Mapping[str, str], context: Context, cards: CardSet) -> str:
    foreseen: Sequence[Block] = ()
    with suppress(Refusal):
        foreseen = foreseen_for(spec.read(values, context), context, cards)
    return stakes(foreseen, spec, values, context)
