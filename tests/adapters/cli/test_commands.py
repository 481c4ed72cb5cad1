"""The command line, as scripts rely on it."""

import json
import socket

import httpx
import pytest

from tests.support.process import Program


def test_import_play_and_show_keep_their_shapes(program, tmp_path):
    mara = {
        "name": "Mara",
        "foundations": {"Strength": 3},
        "skills": {"Slash": {"rank": 1}},
        "echoes": [{"title": "Hold"}],
    }
    (tmp_path / "party.json").write_text(json.dumps({"characters": [mara]}))
    program.out("import", "ford", "party.json")
    lines = [
        "st: settings physical-dice:on",
        "Mara: roll str slash faces:5,2,8,1 omen:13",
        "",
        "Mara: roll d7",
        "st: tracker",
    ]
    answers = [
        json.loads(line)
        for line in program.out("play", "ford", "--json", stdin="\ufeff" + "\r\n".join(lines)).splitlines()
    ]
    assert [answer["ok"] for answer in answers] == [True, True, False, False, True]
    assert answers[1]["id"] == 3
    assert answers[1]["roll"] == {"pool": 4, "tier": 8, "faces": [5, 2, 8, 1], "marks": 2, "omen": 13, "margin": None}
    assert answers[3].keys() == {"ok", "code", "text"}
    shown = json.loads(program.out("show", "FORD"))
    assert {key: shown[key] for key in ("format", "slug", "name", "system", "tide")} == {
        "format": 1, "slug": "ford", "name": "The Ford", "system": "kodranni", "tide": None,
    }  # fmt: skip
    assert shown["characters"][0]["skills"] == {"Slash": {"rank": 1, "practice": 0}}


def test_play_answers_each_line_once_it_is_stored(program):
    with program.start("play", "ford", "--json") as play:
        print("st: fortune surplus 0", file=play.stdin, flush=True)
        assert json.loads(play.stdout.readline())["ok"]
        play.kill()
    assert json.loads(program.out("show", "ford"))["fortunes"]["Surplus"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("new", "ford"), "already a campaign"),
        (("new", "../up"), "cannot be a slug"),
        (("new", "fell", "--system", "chess"), "No rule system answers to “chess”"),
        (("show", "fell"), "no campaign “fell”"),
        (("import", "ford", "missing.json"), "No such file"),
    ],
)
def test_a_failure_exits_with_its_cause(program, arguments, cause):
    assert cause in program.failure(*arguments)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"database_url": "mysql://x"}, "must start with"),
        ({"database_url": "postgresql://u:hunter2@127.0.0.1:1/x"}, "could not be reached"),
        ({"public_url": "not a url"}, "KODRANNI_PUBLIC_URL"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is(tmp_path, setting, cause):
    said = Program(tmp_path, **setting).failure("new", "ford")
    assert (cause in said, "hunter2" in said) == (True, False)


def test_settings_come_from_an_env_file(tmp_path):
    (tmp_path / ".env").write_text(f"\ufeffKODRANNI_DATABASE_URL=sqlite:///{tmp_path}/mine.db\r\n", encoding="utf-8")
    Program(tmp_path).out("new", "ford")
    assert (tmp_path / "mine.db").exists()


def test_a_port_in_use_is_named(program):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in program.failure("serve", "--port", port)


def test_serve_is_healthy_and_its_links_work(program):
    with program.serving("serve", "--port", 0) as (door, share):
        assert door.startswith("http://127.0.0.1:")
        urls = (door.split("/c/")[0] + "/healthz", door, share)
        assert [httpx.get(url, trust_env=False).status_code for url in urls] == [200] * 3


def test_dice_rolls_without_a_campaign(tmp_path):
    program = Program(tmp_path)
    assert json.loads(program.out("dice", "-1d6 + 4dF / 2", "--faces", "3,-1,1,1,0", "--json"))["total"] == -2.5
    assert program.out("dice", "4d6kh3", "--faces", "6,1,5,3").splitlines()[:2] == ["14", "4d6kh3: [6] 1× [5] [3]"]
    assert program.out("dice", "2W6+1", "--faces", "6,1").splitlines()[0] == "8"
    refused = program.run("dice", "4d6 kh3")
    assert (refused.returncode, "Did you mean “4d6kh3”?" in refused.stderr) == (1, True)


def test_a_table_comes_from_a_file_and_the_story_leaves_as_a_book(program, tmp_path):
    (tmp_path / "weather.txt").write_text("1-4 Rain\n5-6 Fog\n")
    assert program.out("table", "ford", "Weather", tmp_path / "weather.txt").splitlines()[1:] == [
        "1–4: Rain",
        "5–6: Fog",
    ]
    program.out("play", "ford", stdin="st: journal add It rained\n")
    assert program.out("book", "ford").startswith("# The Ford\n\n## The story so far\n\n### The Storyteller tells it")


def test_show_leaves_out_what_is_struck(program):
    program.out("play", "ford", stdin="st: character add Ann Mill\nst: strike text Mill\n")
    assert json.loads(program.out("show", "ford"))["characters"][0]["name"] == "Ann ███"
