import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import jsonschema
import pytest
from playwright.async_api import expect

from adapters.web.app import build_app
from services.api.actions import PAGE_SIZE
from services.members.access import pass_for
from services.registry import SYSTEMS
from services.runtime.rate_limit import RateLimit
from tests.support.process import Program
from tests.support.table import Table
from tests.support.two_players import with_two_players

EXAMPLES, SOAK_EXAMPLES = 8, 100
MANUAL = (Path(__file__).parents[3] / "docs/reference/api.md").read_text(encoding="utf-8")


def client_for(table, actor, **more):
    token = table.campaign.access.new_token(pass_for(actor, table.game).model_copy(update=more))
    transport, base = httpx.ASGITransport(build_app(table.campaigns)), "http://localhost/api/v1/c/ford/"
    return httpx.AsyncClient(transport=transport, base_url=base, headers={"authorization": f"Bearer {token}"})


@pytest.fixture
def table(database):
    return with_two_players(Table(database))


@pytest.fixture
def wren(table):
    return client_for(table, table.wren)


async def ids_seen(client, **query):
    return [each["id"] for each in (await client.get("actions", params=query)).json()["actions"]]


async def test_a_line_and_typed_fields_make_the_same_roll(table, wren):
    table.dice.load(5, 1, 1, 10, 5, 1, 1, 10)
    typed = (await wren.post("lines", json={"line": "roll str slash"})).json()
    given = (await wren.post("commands/roll", json={"foundation": "Strength", "skill": "Slash"})).json()
    assert (typed["ok"], given["id"], typed["roll"]["marks"], given["roll"]) == (
        True,
        typed["id"] + 1,
        1,
        typed["roll"],
    )
    assert "asks the Storyteller" in (await wren.post("commands/item-add", json={"name": "Spear", "count": 2})).text


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("lines", {"line": "harm Bran Bleeding 1"}, 403, "forbidden"),
        ("lines", {"line": "roll str as:Bran"}, 403, "forbidden"),
        ("lines", {"line": "roll"}, 409, "missing"),
        ("lines", {"line": "dice 1d\ud800"}, 409, "invalid"),
        ("lines", {"words": "roll"}, 422, "invalid"),
        ("lines", {"line": "x" * 800_000}, 413, "limit"),
        ("commands/fly", {}, 404, "unknown"),
        ("commands/say", {"text": {"a": 1}}, 409, "invalid"),
        ("commands/say", {"\ud800": "x"}, 409, "invalid"),
        ("nothing", {}, 404, "unknown"),
    ],
    ids=lambda each: ascii(each)[:24],
)
async def test_a_refusal_is_a_4xx_with_its_code_and_stores_nothing(table, wren, path, body, status, code):
    before = table.position
    answer = await wren.post(path, content=json.dumps(body), headers={"content-type": "application/json"})
    assert (answer.status_code, answer.json()["ok"], answer.json()["code"]) == (status, False, code)
    assert (table.position, bool(answer.json()["text"])) == (before, True)


async def test_only_a_live_token_of_this_campaign_gets_in(table, wren):
    odo, token = client_for(table, table.odo), wren.headers["authorization"].split()[1]
    Table(table.campaigns.database, "other")
    assert token not in str(list(table.campaign.store.entries()))
    assert (await wren.get("http://localhost/api/v1/c/other/commands")).status_code == 401
    assert (await wren.get("commands", headers={"authorization": ""})).status_code == 401
    assert "a program’s token" in table.st("member signins Wren").text
    table.st("member signout Wren")
    table.st("member remove Odo")
    table.st("member admit Odo")
    assert [(await each.get("commands")).status_code for each in (wren, odo)] == [401, 401]


async def test_a_token_loses_the_storytellers_authority_at_a_handover(table):
    st = client_for(table, table.campaign.storyteller)
    table.st("handover Wren")
    assert (await st.post("lines", json={"line": "note list"})).status_code == 403


async def test_a_repeated_key_gets_the_first_answer(table, wren):
    async def send(line, key):
        answer = await wren.post("lines", json={"line": line}, headers={"Idempotency-Key": key})
        return answer.status_code, answer.json()

    first, refused = await send("roll str", "a"), await send("next", "b")
    table.st(f"revert {first[1]['id']}")
    table.st("initiative all")
    before = table.position
    assert (await send("roll dex", "a"), await send("next", "b"), table.position) == (first, refused, before)
    await send("signin", "c")
    assert "/enter/" not in str(list(table.campaign.store.entries()))


async def test_the_pace_is_that_of_chat(table, wren):
    table.campaigns.rate_limit = RateLimit(burst=2, clock=lambda: 0)
    answers = [await wren.post("lines", json={"line": "dice d6"}) for _ in range(3)]
    assert ([each.status_code for each in answers], answers[2].headers["retry-after"]) == ([200, 200, 429], "3")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_commands_are_listed_for_the_token_with_sound_schemas(database, system):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Mara"}])
    table.st("note add SECRETplot title:SECRETtitle")
    table.switch_everything_on()
    table.take(table.campaign.storyteller, "settings ai:copilot")
    st, wren = client_for(table, table.campaign.storyteller), client_for(table, table.player("Wren", "Mara"))
    everything, own = [(await each.get("commands")).json() for each in (st, wren)]
    for each in everything:
        jsonschema.Draft202012Validator.check_schema(each["schema"])
    assert [each["name"] for each in everything] == list(table.campaign.system.catalogue)
    assert ("approve" in [each["name"] for each in own], "SECRET" in str(own)) == (False, False)
    assert (await st.post("commands/table-list")).json()["result"] == {"tables": []}


async def test_actions_come_in_pages_with_only_the_tokens_own_secrets(table, wren):
    start = table.game.public_actions
    theirs, own = (f"s{-table.act('st', f'whisper {who} Hush')}" for who in ("Bran", "Mara"))
    rolls = [table.act("Bran", "dice d6") for _ in range(PAGE_SIZE)]
    page = (await wren.get("actions", params={"after": start})).json()
    assert ([each["id"] for each in page["actions"]], page["more"]) == ([own, *rolls[:-1]], True)
    assert await ids_seen(wren, after=page["after"]) == rolls[-1:]
    assert await ids_seen(wren, after=own) == await ids_seen(wren, after=start, public=True) == rolls
    assert await ids_seen(wren, after="latest") == await ids_seen(wren, after=9999) == []
    assert [(await wren.get("actions", params={"after": each})).status_code for each in (theirs, "s999")] == [404, 404]


async def test_a_read_only_token_gives_no_order(table):
    reader = client_for(table, table.wren, is_read_only=True)
    assert (await reader.post("lines", json={"line": "roll str"})).status_code == 403
    assert await ids_seen(reader)


async def test_the_manuals_script_rolls_and_its_overlay_follows_until_the_token_is_revoked(browser, tmp_path):
    program = Program(tmp_path)
    program.out("new", "ford")
    program.out("play", "ford", stdin="st: character add Mara\n")
    token, reader = (program.out("token", "ford", "Mara", *flags).strip() for flags in ((), ("--read-only",)))
    script, overlay = (re.search(rf"```{kind}\n(.*?)```", MANUAL, re.S)[1] for kind in ("python", "html"))
    with program.serving("serve", "--port", "0") as (door, _):
        script, overlay = (
            each.replace("http://127.0.0.1:8742", door.partition("/c/")[0]) for each in (script, overlay)
        )
        (tmp_path / "overlay.html").write_text(overlay.replace("TOKEN_HERE", reader), encoding="utf-8")
        page = await browser.new_page()
        async with page.expect_response(re.compile("/actions")):
            await page.goto((tmp_path / "overlay.html").as_uri())
        program.out("play", "ford", stdin="Mara: dice 1d1 + 76 audience:private\n")
        env = program.env | {"KODRANNI_TOKEN": token, "no_proxy": "*"}
        printed = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", script], env=env, text=True)
        await expect(page.locator("p")).to_have_text([re.compile(re.escape(printed.splitlines()[0]))])
        listed = next(line for line in program.out("token", "ford", "--list").splitlines() if "read-only" in line)
        program.out("token", "ford", "--revoke", listed.split()[0])
        async with page.expect_response(lambda response: response.status == 401):
            program.out("play", "ford", stdin="Mara: dice d6\n")
        assert await page.locator("p").count() == 1


@pytest.mark.seeded
def test_schemathesis_finds_no_fault(tmp_path, request):
    """The rate limit is lifted, or it would meet little else."""
    program = Program(tmp_path)
    program.out("new", "ford")
    token = program.out("token", "ford", "st").strip()
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.slug" = "ford"\n')
    unhurried = "from services.runtime import rate_limit as r; r.RateLimit.admit = lambda *_: None"
    program.command = [sys.executable, "-c", f"{unhurried}; from adapters.cli.main import main; main()"]
    with program.serving("serve", "--port", "0") as (door, _):
        examples = SOAK_EXAMPLES if request.config.getoption("soak") else EXAMPLES
        flags = (
            f"--include-path-regex ^/api/ --checks all --max-examples {examples} --seed 1 --generation-database none"
        )
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{door.partition('/c/')[0]}/openapi.json"]
        command += [*flags.split(), "--header", f"Authorization: Bearer {token}"]
        run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=program.env | {"no_proxy": "*"})
    assert (run.returncode, "Tested: 4" in run.stdout) == (0, True), run.stdout
