"""Whatever a release offered is still offered. `stored/offered` lists it, a thing to a line, and is never edited."""

from pathlib import Path

from typer.main import get_command

from adapters.cli.main import app
from services.api.reports import report_of
from services.registry import SYSTEMS
from services.runtime.settings import Settings
from tests.support.table import Table
from tests.support.web_client import Site

RELEASED = {
    line for each in Path(__file__).parent.glob("stored/offered/*.txt") for line in each.read_text().splitlines()
}
ASKED_FOR_ONLY_TO_UNDO_ANOTHERS = ("initiative", "turn end")
"""Anyone still starts a turn order, and ends their own."""
PLAYED = {
    "kodranni": ["roll str", "dice d6"],
    "chrysalis": ["roll stealth hard", "attack melee Bran", "dice d6"],
    "chaos": ["test str", "dice d6"],
    "crawler": ["check str 12", "dice d6"],
}


def commands():
    for name, system in SYSTEMS.items():
        for spec in system.catalogue.values():
            for called in (spec.name, *spec.former_names):
                yield f"{name} command {called}: {spec.who.name.lower()}"
                # The Storyteller may use any command.
                yield f"{name} command {called}: storyteller"
                if spec.name in ASKED_FOR_ONLY_TO_UNDO_ANOTHERS:
                    yield f"{name} command {called}: anyone"
                yield from (f"{name} alias {alias}: {called}" for alias in spec.aliases)
                for each in spec.parameters:
                    for key in (each.key, *each.field.former_keys):
                        yield f"{name} field {called}: {key}"
                        yield f"{name} field {called}: {key}{' (bare)' * each.field.bare}"


def command_line():
    for name, command in get_command(app).commands.items():
        yield f"cli {name}"
        options = [each for each in command.params if each.param_type_name == "option"]
        yield from (f"cli {name}: {flag}" for each in options for flag in each.opts + each.secondary_opts)
        yield from (f"cli {name}: argument {n + 1}" for n in range(len(command.params) - len(options)))
    yield from (f"setting KODRANNI_{name.upper()}" for name in Settings.model_fields)


def keys_in_schema(node, definitions, path=""):
    node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    for key, part in node.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from keys_in_schema(part, definitions, f"{path}.{key}")
    for part in (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties")):
        if isinstance(part, dict):
            yield from keys_in_schema(part, definitions, path)


def keys_in(value, path=""):
    for each in value if isinstance(value, list) else ():
        yield from keys_in(each, path)
    for key, part in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        yield from keys_in(part, f"{path}.{key}")


def json_keys(table):
    system = table.campaign.system
    schema = system.snapshot_model.model_json_schema(mode="serialization")
    yield from (f"{system.name} snapshot {key}" for key in keys_in_schema(schema, schema["$defs"]))
    for line in PLAYED[system.name]:
        yield from (f"{system.name} play {key}" for key in keys_in(report_of(table.say("Mara", line)).as_json()))


async def test_no_released_command_field_flag_setting_route_or_json_key_has_gone(database):
    offered = {*commands(), *command_line()}
    for slug, system in {"ford": "kodranni", "station": "chrysalis", "keep": "chaos", "pit": "crawler"}.items():
        table = Table(database, slug, system)
        table.load(characters=[{"name": "Mara"}, {"name": "Bran"}])
        offered.update(json_keys(table))
    campaign = table.campaigns.open("ford")
    stranger, key = Site(table.campaigns, campaign).stranger(), campaign.keys.share_key()
    for line in RELEASED:
        if line.startswith("route ") and (await stranger.get(f"http://localhost{line[6:]}?key={key}")).is_success:
            offered.add(line)
    assert (sorted(RELEASED - offered), len(RELEASED) > 1000) == ([], True)
