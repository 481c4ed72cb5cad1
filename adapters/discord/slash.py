"""Slash commands, derived from the catalogue, and reading them back into orders.

Every option is optional text with autocomplete. What is missing opens a panel, and what is wrong gets the same
refusal as on any other surface.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import discord
from discord import AppCommandOptionType as OptionType

from domain.core.commands import CommandSpec, Parameter, Who
from domain.core.engine import RawCommand
from domain.core.fields import Faces, Ratings, Text, nothing
from domain.core.members import Person
from services.cards.markdown import shortened
from services.systems.catalogue import Catalogue, file_key

Json = dict[str, Any]

BIND, UNBIND = "bind", "unbind"
FILE = "file"
KEEP_THIS_LINE = "Keep this line"


def _option(name: str, description: str, kind: OptionType = OptionType.string, **more: object) -> Json:
    return {"name": name, "description": shortened(description, 100), "type": kind.value, **more}


def global_commands(systems: Iterable[str]) -> list[Any]:
    """The rest are registered on each server once it is bound, since they depend on its rule system."""
    for_managers = {
        "default_member_permissions": str(discord.Permissions(manage_guild=True).value),
        "contexts": [0],
    }
    options = [
        _option("role", "Whoever holds this role is a Storyteller", OptionType.role, required=True),
        _option("name", "The name of a new campaign"),
        _option("code", "Or the one-time code of an existing campaign"),
        _option("system", "A new campaign’s rule system", choices=[{"name": s, "value": s} for s in systems]),
    ]
    return [
        {"name": BIND, "description": "Play a campaign in this channel.", "options": options, **for_managers},
        {
            "name": UNBIND,
            "description": "Stop playing in this channel. The campaign is kept.",
            **for_managers,
        },
    ]


def server_commands(catalogue: Catalogue, features: Container[str] = ()) -> list[Any]:
    families = defaultdict[str, list[type[CommandSpec]]](list)
    for name, spec in catalogue.items():
        if not spec.needs or spec.needs.starts_on or spec.needs.name in features:
            families[name.split()[0]].append(spec)
    menus = [KEEP_THIS_LINE, *(spec.message_menu for spec in catalogue.values() if spec.message_menu)]
    return [
        *(_command(word, family) for word, family in families.items()),
        *({"name": label, "type": discord.AppCommandType.message.value} for label in menus),
    ]


def _command(word: str, family: list[type[CommandSpec]]) -> Json:
    if family[0].name == word:
        return {"name": word, "description": _description(family[0]), "options": _options(family[0])}
    members = [_option(f.name.split()[1], _description(f), OptionType.subcommand, options=_options(f)) for f in family]
    return {"name": word, "description": word.capitalize(), "options": members}


def _description(spec: type[CommandSpec]) -> str:
    return shortened(("Storyteller: " if spec.who is Who.STORYTELLER else "") + spec.summary(), 100)


def _options(spec: type[CommandSpec]) -> list[Json]:
    options = [_field(each) for each in sorted(spec.parameters, key=lambda p: not p.field.bare or p.key == "as")]
    return [*options, *([_option(FILE, "Or a text file", OptionType.attachment)] if file_key(spec) else [])]


def _field(parameter: Parameter) -> Json:
    field = parameter.field
    if isinstance(field, Person):
        return _option(parameter.key, parameter.title, OptionType.user)
    is_free = isinstance(field, Faces | Ratings) or (isinstance(field, Text) and field.recent is nothing)
    return _option(parameter.key, parameter.title, autocomplete=not is_free)


class Invocation(NamedTuple):
    order: RawCommand
    focused: str
    """The option being typed into, for autocomplete."""


def read_invocation(data: Mapping[str, Any]) -> Invocation:
    name, options = data["name"], data.get("options", [])
    if options and options[0]["type"] == OptionType.subcommand.value:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    values = {o["name"]: f"<@{o['value']}>" if o["type"] == OptionType.user.value else str(o["value"]) for o in options}
    return Invocation(RawCommand(name, values), next((o["name"] for o in options if o.get("focused")), ""))


def read_modal(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for label in data["components"]:
        yield label["component"]["custom_id"], label["component"].get("value") or ""
