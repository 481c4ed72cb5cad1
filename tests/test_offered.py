"""`offered.txt` lists all that programs may rely on, so that a removal shows in a diff. `make docs` writes it."""

import tempfile
from contextlib import closing
from pathlib import Path

from fastapi.routing import iter_route_contexts
from typer.main import get_command

from adapters.cli.main import app
from adapters.web.app import build_app
from services.api.reports import report_of
from services.registry import SYSTEMS
from services.runtime.settings import Settings
from services.store.sqlite import open_sqlite
from tests.support.public import archive_of
from tests.support.table import Table

LIST = Path(__file__).with_name("offered.txt")
PLAYED = {
    "kodranni": ["roll str", "dice d6"],
    "chrysalis": ["roll stealth hard", "attack melee Bran", "dice d6"],
    "chaos": ["test str", "dice d6"],
    "crawler": ["check str 12", "dice d6"],
}


def commands():
    for name, system in SYSTEMS.items():
        for spec in system.catalogue.values():
            yield f"{name} command {spec.name}: {spec.who.name.lower()}"
            yield from (f"{name} alias {alias}: {spec.name}" for alias in spec.aliases)
            yield from (f"{name} field {spec.name}: {e.key}{' (bare)' * e.field.bare}" for e in spec.parameters)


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


def routes(table):
    for route in iter_route_contexts(build_app(table.campaigns).routes):
        yield from (f"route {method} {route.path}" for method in route.methods or ())
    yield from (f"{table.campaign.system.name} page {path}" for path in archive_of(table) if "assets/" not in path)


def offered(database):
    lines = {*commands(), *command_line()}
    for system in SYSTEMS:
        table = Table(database, system, system)
        table.load(characters=[{"name": "Mara"}, {"name": "Bran"}])
        lines.update(routes(table), json_keys(table))
    return "".join(f"{line}\n" for line in sorted(lines))


def test_the_list_is_what_is_offered_today(database):
    assert LIST.read_text(encoding="utf-8") == offered(database), "make docs, and put any removal in the changelog"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, closing(open_sqlite(Path(home, "offered.sqlite3"))) as database:
        LIST.write_text(offered(database), encoding="utf-8", newline="\n")
