"""Suggestions for a field that someone is typing into."""

from collections.abc import Mapping

from domain.table.cast import REMOVED
from domain.table.commands import Form
from domain.table.context import Context
from domain.table.fields import Several
from domain.table.names import fit, fold
from domain.table.values import token
from services.cards.model import Choice


def complete(form: type[Form], key: str, values: Mapping[str, str], context: Context) -> list[Choice]:
    parameter = next((each for each in form.parameters if each.key == key), None)
    if parameter is None or not form.allows(context.actor) or context.game[REMOVED][context.actor.member]:
        return []
    typed, earlier = values.get(key, ""), ""
    if isinstance(parameter.field, Several) and "," in typed:
        earlier, _, typed = typed.rpartition(",")
        earlier += ", "
    offers = parameter.field.offers(form.glance(values, context))
    if fold(typed):
        offers = sorted((o for o in offers if fit(typed.strip(), o)), key=lambda o: -fit(typed.strip(), o))
    return [Choice(earlier + (o.label if earlier else token(o.value)), earlier + o.label, o.note) for o in offers]
