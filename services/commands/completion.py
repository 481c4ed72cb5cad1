"""Suggestions for a field, or a whole line, that someone is typing."""

from collections.abc import Mapping

from domain.core.cast import REMOVED
from domain.core.commands import CommandSpec
from domain.core.engine import Context
from domain.core.engine.values import token
from domain.core.fields import Several, never
from domain.core.wording import fold
from domain.core.wording.names import fit
from projections.censor import Censor
from services.cards.censoring import censored
from services.cards.model import Choice
from services.commands.words import LINE_LENGTH
from services.systems.catalogue import Catalogue

LONGEST_NAME = 4
"""In words."""
MOST_ENDINGS = 6


def complete(spec: type[CommandSpec], key: str, values: Mapping[str, str], context: Context) -> list[Choice]:
    parameter = next((each for each in spec.parameters if each.key == key), None)
    if parameter is None or not spec.is_offered(context) or context.game[REMOVED][context.actor.member]:
        return []
    typed, earlier = values.get(key, ""), ""
    if isinstance(parameter.field, Several) and "," in typed:
        earlier, _, typed = typed.rpartition(",")
        earlier += ", "
    offers = parameter.field.offers(spec.glance(values, context))
    if fold(typed):
        offers = sorted((o for o in offers if fit(typed.strip(), o)), key=lambda o: -fit(typed.strip(), o))
    choices = [Choice(earlier + (o.label if earlier else token(o.value)), earlier + o.label, o.note) for o in offers]
    return censored(choices, Censor(context.game))


def complete_line(line: str, catalogue: Catalogue, context: Context, most: int = MOST_ENDINGS) -> list[Choice]:
    """Ways to finish the last words of a typed line. Each choice's value is the whole line."""
    words = line[:LINE_LENGTH].lstrip("!/ ").split(" ")
    names = [name for name, spec in catalogue.items() if spec.is_offered(context) and any(words)]
    begun = " ".join(words).casefold()
    choices = [Choice(f"{name} ", name) for name in names if name.startswith(begun) and name != begun]
    if (found := catalogue.lookup(words[:-1])) and found[0].is_offered(context):
        spec, taken = found
        for start in range(max(taken, len(words) - LONGEST_NAME), len(words)):
            before, last = " ".join(words[:start]), " ".join(words[start:])
            choices = choices or [
                each._replace(value=f"{before} {each.value}") for each in _endings(spec, last, context)
            ]
    censor = Censor(context.game)
    return [each for each in choices if censor(each.label) == each.label][:most]


def lines_to_offer(line: str, catalogue: Catalogue, context: Context, most: int) -> list[Choice]:
    """For a menu whose choice replaces the whole line. What was typed comes first, as Enter takes the first."""
    if context.game[REMOVED][context.actor.member]:
        return []
    typed, offered = line.strip(), {name: spec for name, spec in catalogue.items() if spec.is_offered(context)}
    if not typed:
        return [Choice(name, name) for name in offered][:most]
    endings = [each.value.strip() for each in complete_line(line, catalogue, context, most)]
    found = catalogue.lookup(typed.split()[:2])
    if spec := found and offered.get(found[0].name):
        keys = (each.key for each in spec.parameters if not each.field.bare and each.field.when is not never)
        fields = [f"{typed} {key}:" for key in keys if line.endswith(" ") and f"{key}:" not in typed]
        endings = [typed, *endings, *fields]
    else:
        endings += (name for name in offered if fold(typed) in name.split()[-1])
    return [Choice(each, each) for each in dict.fromkeys(endings)][:most]


def _endings(spec: type[CommandSpec], typed: str, context: Context) -> list[Choice]:
    key, colon, begun = typed.rpartition(":")
    fields = [each for each in spec.parameters if (each.key == key.casefold() if colon else each.field.bare)]
    offers = (option for each in fields for option in each.field.offers(spec.glance({}, context)))
    labels = dict.fromkeys(str(each.label) for each in offers if not each.label.startswith("#"))
    names = [each for each in labels if (begun or colon) and fold(each).startswith(fold(begun)) and each != begun]
    keys = [each.key for each in spec.parameters if typed and not each.field.bare and each.key.startswith(typed)]
    return [*(Choice(f"{key}{colon}{each} ", each) for each in names), *(Choice(f"{k}:", f"{k}:") for k in keys)]
