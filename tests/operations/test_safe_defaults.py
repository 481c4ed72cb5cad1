"""What a host gets without asking."""

import json
import os
import pty
import select
import shutil
import subprocess
from types import SimpleNamespace

import httpx
import pytest

from adapters.web.app import build_app
from tests.support.process import Program
from tests.support.table import SLUG


def test_links_are_printed_to_a_terminal_and_not_to_a_log(tmp_path):
    program = Program(tmp_path)
    program.out("new", SLUG)
    with program.start("serve", "--port", 0) as process:
        logged = process.stdout.readline()
        process.terminate()
        logged += process.stdout.read()
    assert ("/enter/" in logged, "key=" in logged, "kodranni signin" in logged) == (False, False, True)
    screen, terminal = pty.openpty()
    with (
        subprocess.Popen([*program.command, "serve", "--port", "0"], stdout=terminal, env=program.env) as process,
        os.fdopen(screen, encoding="utf-8") as shown,
    ):
        os.close(terminal)
        try:
            assert "/enter/" in [shown.readline() for _ in range(3)][2]
        finally:
            process.terminate()


@pytest.mark.parametrize("is_new", [True, False])
def test_the_database_is_its_owners_alone_in_a_folder_that_others_can_read(tmp_path, opened, is_new):
    file = tmp_path / "kodranni.sqlite3"
    tmp_path.chmod(0o755)
    if not is_new:
        file.touch()
        file.chmod(0o644)
    opened(f"sqlite:///{file}")
    assert [each.stat().st_mode & 0o777 for each in tmp_path.glob("*.sqlite3*") if each.is_file()] == [0o600] * 3


def test_an_unknown_setting_is_reported_wherever_it_is_set(tmp_path):
    (tmp_path / ".env").write_text("KODRANNI_AI_ULR=http://localhost:11434/v1\nOTHERS=1\n")
    program = Program(tmp_path, colour="red")
    assert program.run("new", SLUG).stderr.splitlines() == [
        "KODRANNI_AI_ULR is no setting of Kodranni’s, and has no effect. Did you mean KODRANNI_AI_URL?",
        "KODRANNI_COLOUR is no setting of Kodranni’s, and has no effect.",
    ]
    assert "MEND  Settings: KODRANNI_AI_ULR" in program.run("doctor", "--port", 0).stdout


@pytest.mark.parametrize("command", [("play", SLUG, "--json"), ("mcp", SLUG)])
def test_an_endless_line_is_refused_before_it_ends_and_the_next_is_read(tmp_path, command):
    program = Program(tmp_path)
    program.out("new", SLUG)
    ping = "st: help" if command[0] == "play" else json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"})
    with program.start(*command) as process:
        print("x" * 3_000_000, end="", file=process.stdin, flush=True)
        assert select.select([process.stdout], [], [], 60)[0]
        assert "at most 2,000,000 characters" in process.stdout.readline()
        print(f"\n{ping}", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline()).keys() & {"result", "text"}


async def test_a_full_disk_is_not_ready(table, monkeypatch):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(build_app(table.campaigns))) as client:
        assert (await client.get("http://table/readyz")).text == "ready"
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
        assert (await client.get("http://table/readyz")).text == "down: disk"


async def test_a_database_that_reads_but_takes_no_write_is_not_ready(table, database):
    with database.writing() as statements:
        statements.run("CREATE TRIGGER full BEFORE INSERT ON kodranni_vault BEGIN SELECT RAISE(ABORT, 'full'); END")
    async with httpx.AsyncClient(transport=httpx.ASGITransport(build_app(table.campaigns))) as client:
        assert (await client.get("http://table/readyz")).status_code == 503
