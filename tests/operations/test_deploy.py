"""No container engine runs in the tests, so these hold the recipes to the command line that they call."""

import json
import re
from pathlib import Path

import pytest
import yaml
from typer.main import get_command

from adapters.cli.main import app

DEPLOY = Path(__file__).parents[2] / "deploy"


def commands():
    text = "\n".join(file.read_text(encoding="utf-8") for file in sorted(DEPLOY.iterdir()))
    yield json.loads(re.search(r"^CMD (.+)", text, re.M)[1])
    yield from (line.replace('"', "").split(", ") for line in re.findall(r"command: \[(.+)\]", text))
    yield from (line.split() for line in re.findall(r"(?:bin/|^ *)kodranni (.+)", text, re.M))


def test_compose_passes_on_every_setting_and_the_units_user_has_a_home_that_it_can_see():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text(encoding="utf-8"))["services"]
    assert [services[each]["env_file"] for each in ("site", "bots")] == [".env"] * 2
    unit = (DEPLOY / "kodranni.service").read_text(encoding="utf-8")
    assert set(re.findall(r"(?:--home-dir |KODRANNI_HOME=)(\S+)", unit)) == {"/var/lib/kodranni"}


@pytest.mark.parametrize("words", list(commands()), ids=" ".join)
def test_each_command_in_a_recipe_is_one_that_kodranni_takes(words):
    assert get_command(app).commands[words[0]].make_context(words[0], words[1:]).params
