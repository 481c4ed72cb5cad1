"""A few slash commands for every evening, one that takes any typed line, and reading them back into intents.

Every option is optional text with autocomplete. What is missing opens a panel, and what is wrong gets the same
refusal as on any other surface.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import discord
from discord import AppCommandOptionType as OptionType

from domain.core.commands import CommandSpec, Parameter, Who
from domain.core.engine import RawCommand
from domain.core.fields import Faces, Ratings, Text, nothing
from domain.core.members import Person
from domain.tools.ai.commands import AskTheAi
from services.cards.markdown import shortened
from services.chat.features import AI
from services.systems.catalogue import Catalogue
from services.systems.system import System

Json = dict[str, Any]

BIND, UNBIND = "bind", "unbind"
TYPE, LINE, PERSON, FILE = "type", "line", "member", "file"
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


def server_commands(system: System, features: Container[str] = ()) -> list[Any]:
    specs = [system.catalogue[name] for name in (*system.everyday, *([AskTheAi.name] if AI in features else []))]
    menus = [KEEP_THIS_LINE, *(spec.message_menu for spec in system.catalogue.values() if spec.message_menu)]
    any_line = [
        _option(LINE, "As in: item add Rope", required=True, autocomplete=True),
        _option(PERSON, "The member whom it is about", OptionType.user),
        _option(FILE, "A text file, for a table", OptionType.attachment),
    ]
    return [
        *({"name": spec.name, "description": _description(spec), "options": _options(spec)} for spec in specs),
        {"name": TYPE, "description": "Give any other command. It is completed as you type.", "options": any_line},
        *({"name": label, "type": discord.AppCommandType.message.value} for label in menus),
    ]


def _description(spec: type[CommandSpec]) -> str:
    return shortened(("Storyteller: " if spec.who is Who.STORYTELLER else "") + spec.summary(), 100)


def _options(spec: type[CommandSpec]) -> list[Json]:
    shown = (each for each in spec.parameters if not each.field.is_a_guard)
    return [_field(each) for each in sorted(shown, key=lambda p: not p.field.bare or p.key == "as")]


def _field(parameter: Parameter) -> Json:
    field = parameter.field
    is_free = isinstance(field, Faces | Ratings) or (isinstance(field, Text) and field.recent is nothing)
    return _option(parameter.key, parameter.title, autocomplete=not is_free)


class Invocation(NamedTuple):
    order: RawCommand
    focused: str
    """The option being typed into, for autocomplete."""


def read_invocation(data: Mapping[str, Any]) -> Invocation:
    name, options = data["name"], data.get("options", [])
    values = {o["name"]: f"<@{o['value']}>" if o["type"] == OptionType.user.value else str(o["value"]) for o in options}
    return Invocation(RawCommand(name, values), next((o["name"] for o in options if o.get("focused")), ""))


def line_with(person: str, line: str, catalogue: Catalogue) -> str:
    """Gives a member who was picked to the field that takes one."""
    found = catalogue.lookup(line.lstrip("!/ ").split()[:2])
    key = found and next((each.key for each in found[0].parameters if isinstance(each.field, Person)), None)
    return f"{line} {key}:{person}" if key else f"{line} {person}"


def read_modal(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for label in data["components"]:
        part = label["component"]
        yield part["custom_id"], part.get("value") or "".join(part.get("values") or ())
