"""The assistant in real processes, against a stand-in model server."""

import json
import subprocess
import sys

import httpx
import pytest

from tests.support.model_stand_in import KEY, Held, Status, loot, passing_the_trial
from tests.support.process import Program

FOUNDING = "st: character add Mara\nst: settings ai:copilot\n"


@pytest.fixture
def program(tmp_path, model):
    program = Program(tmp_path, **model.settings)
    program.out("new", "ford")
    return program


def test_play_answers_when_the_turn_has_ended_and_says_if_the_model_failed(program, model):
    model.says(*loot("Mara", "spear"), Status(429))
    lines = FOUNDING + "st: ai Mara loots a spear\nMara: ai hello\n"
    *_, drafted, failed = map(json.loads, program.out("play", "ford", "--json", stdin=lines).splitlines())
    assert (drafted["ok"], "Mara gains Spear" in drafted["text"]) == (True, True)
    assert (failed["ok"], failed["code"]) == (False, "unavailable")


def test_a_turn_that_was_killed_is_finished_once_by_the_next_serve(program, model):
    choice, fields = loot("Mara", "spear")
    model.says(choice, held := Held(), choice, fields)
    with program.start("play", "ford") as playing:
        playing.stdin.write(FOUNDING + "Mara: ai I take the spear\n")
        playing.stdin.flush()
        assert held.reached.wait(60)
        playing.kill()
    headers = {"authorization": f"Bearer {program.out('token', 'ford', 'st').strip()}", "accept": "text/event-stream"}
    with program.serving("serve", "--port", "0") as (door, _):
        url, titles = f"{door.partition('/c/')[0]}/api/v1/c/ford/actions?after=2", []
        with httpx.stream("GET", url, headers=headers, timeout=60, trust_env=False) as stream:
            for line in (line for line in stream.iter_lines() if line.startswith("data: ")):
                titles.append(json.loads(line[6:])["title"])
                if titles[-1].startswith("The AI, on"):
                    break
    assert titles == [
        "Mara asks the AI: I take the spear",
        "Mara asks the Storyteller",
        "The AI, on “I take the spear”",
    ]


def test_setup_offers_a_model_and_doctor_checks_it_without_showing_its_key(tmp_path, model):
    program = Program(tmp_path)
    model.says(*passing_the_trial() * 2)
    answers = f"n\nn\nThe Ford\ny\nlocalhost\n{model.url}\nstand-in\n{KEY}\n"
    assert "“stand-in” answers" in program.out("setup", "--prompt", stdin=answers)
    assert f"KODRANNI_AI_URL='{model.url}'" in (tmp_path / ".env").read_text()
    report = Program(tmp_path, ai_key="sk-wrong").run("doctor", "--port", "0").stdout
    assert ("MEND  AI:" in report, "401" in report, "sk-wrong" in report) == (True, True, False)


def test_its_libraries_are_not_loaded_until_it_is_asked():
    heavy = "{'pydantic_ai', 'openai', 'anthropic', 'mcp'}"
    code = f"import sys, adapters.cli.main, adapters.cli.serving; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
