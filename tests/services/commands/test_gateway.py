import ast
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import jsonschema
import pytest

from domain.core.engine import Code, RawCommand, numbered, order, tell
from domain.core.engine.values import Agency
from domain.core.requests import Requested
from services.chat import console
from services.commands.gateway import Gateway, Missing, Refused, Stored
from services.registry import SYSTEMS
from tests.support.table import Table, campaigns_on
from tests.support.two_players import with_two_players

ROOT = Path(__file__).parents[3]


@pytest.fixture
def execute(table):
    with_two_players(table)
    keys = iter(range(1000, 2000))
    return lambda principal, order, key=None: Gateway(table.campaign).execute(principal, order, key or str(next(keys)))


@pytest.fixture
def assistant(table):
    return replace(table.campaign.storyteller, agency=Agency.ASSISTANT)


def test_an_order_is_stored_once_for_its_key_with_the_clocks_time(table, execute):
    table.now = datetime(2031, 5, 4, tzinfo=UTC)
    first, again = (execute(table.wren, order("roll", skill="slash"), "one tap") for _ in range(2))
    assert (type(first), again, first.action.at, first.action.agency) == (Stored, first, table.now, Agency.PERSON)


def test_an_unfinished_order_says_which_field_is_missing(table, execute):
    outcome = execute(table.wren, order("echo add", title="Hold the spring"))
    assert (type(outcome), outcome.key) == (Missing, "weight")


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (order("fly"), Code.UNKNOWN),
        (order("roll", skill="Flying"), Code.UNKNOWN),
        (order("roll", skill="s"), Code.AMBIGUOUS),
        (order("roll", skill="slash", exertion="lots"), Code.INVALID),
        (order("roll", colour="red"), Code.INVALID),
        (order("roll", skill="slash", as_="Bran"), Code.FORBIDDEN),
        (order("fortune", fortune="Surplus", level=1), Code.FORBIDDEN),
        (order("roll", skill="slash", note="x" * 501), Code.LIMIT),
        (order("roll", skill="slash", exertion=2), Code.RULE),
    ],
)
def test_a_refusal_has_a_code(table, execute, given, code):
    assert execute(table.wren, given).code is code


def test_an_order_is_judged_on_what_another_process_has_stored(table, execute, database):
    console.speak(campaigns_on(database).open("ford"), "st: character add Ulf")
    assert isinstance(execute(table.campaign.storyteller, order("exertion", character="Ulf", amount=-1)), Stored)


def test_an_assistants_change_is_a_secret_request_until_a_person_approves(table, execute, assistant):
    asked = execute(assistant, order("exertion", character="Mara", amount=-1)).action
    assert (type(asked.lead), asked.agency, table.wren.sees(asked.audience)) == (Requested, Agency.ASSISTANT, False)
    assert "Exertion goes from 3 to 2" in str(table.card(asked.number))
    assert execute(assistant, order("approve", id=asked.number)).code is Code.FORBIDDEN
    approved = table.st(f"approve {numbered(asked.number)}").action
    assert (table.sheet("Mara").exertion.current, approved.audience) == (2, None)


def test_an_assistant_that_the_host_trusts_applies_its_changes(table, execute, assistant):
    stored = execute(replace(assistant, may_apply=True), order("exertion", character="Mara", amount=-1))
    assert (stored.action.agency, table.sheet("Mara").exertion.current) == (Agency.ASSISTANT, 2)


@pytest.mark.parametrize(
    "command", ["member remove", "handover", "invite", "signin", "share", "settings", "strike text", "publish", "link"]
)
def test_no_assistant_reaches_members_access_settings_striking_or_publishing(execute, assistant, command):
    outcome = execute(replace(assistant, may_apply=True), RawCommand(command, {}))
    assert outcome == Refused(Code.FORBIDDEN, f"Only a person can use “{command}”.")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_form_has_a_valid_json_schema(database, system):
    campaign = Table(database, system=system).campaign
    for spec in campaign.system.catalogue.values():
        jsonschema.Draft202012Validator.check_schema(spec.schema(campaign.context(campaign.storyteller)))


@pytest.mark.parametrize(
    ("command", "given", "told"),
    [
        ("roll", {"as": "Mara", "skill": "Slash", "faces": [5, 2, 8], "omen": 2}, "Mara rolls 2 Marks"),
        ("character add", {"name": "Ulf", "npc": False, "skills": {"Bash": 2}}, "Bash goes from rank 0 to 2"),
        ("rest", {"length": "short", "only": ["Kiln, the", "Bran"]}, "A short rest for Kiln, the and Bran"),
        ("fortune", {"fortune": "Surplus", "level": "Crisis"}, "to Crisis"),
    ],
)
def test_json_that_fits_a_commands_schema_is_understood(table, execute, command, given, told):
    table.character("Kiln, the")
    st, spec = table.campaign.storyteller, table.campaign.system.catalogue[command]
    schema = jsonschema.Draft202012Validator(spec.schema(table.campaign.context(st)))
    assert (schema.is_valid(given), schema.is_valid(given | {next(iter(given)): 7})) == (True, False)
    assert told in " ".join(tell(execute(st, spec.raw_command_from(given)).action.events))


def test_nothing_but_the_gateway_appends_to_a_ledger():
    def appends(file):
        calls = (each.func for each in ast.walk(ast.parse(file.read_bytes())) if isinstance(each, ast.Call))
        return any(ast.unparse(each).endswith("ledger.append") for each in calls)

    sources = (file for folder in ("services", "adapters") for file in (ROOT / folder).rglob("*.py"))
    assert [file.name for file in sources if appends(file)] == ["gateway.py"]
