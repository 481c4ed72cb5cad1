"""Installed away from the checkout. Its dependencies are borrowed from this environment, to need no network."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest

from adapters.cli import programs
from adapters.cli.assisting import check_model
from domain.core.engine import Refusal
from services.runtime import extras
from services.runtime.settings import Settings
from tests.support.process import Program

ROOT = Path(__file__).parents[2]


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


@pytest.mark.parametrize("source", [pytest.param("wheel", marks=pytest.mark.slow), "git"])
def test_the_demo_serves_its_pages_with_their_styles(source, tmp_path):
    pip, copy = (sys.executable, "-m", "pip", "--disable-pip-version-check"), tmp_path / "copy"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    for step in (["init"], ["add", "."], ["commit", "-m", "A copy"]) if source == "git" else ():
        run("git", "-C", copy, "-c", "user.name=A", "-c", "user.email=a@ford.example", *step)
    origin = f"git+{copy.as_uri()}" if source == "git" else copy
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--no-index", "--wheel-dir", tmp_path, origin)
    shutil.rmtree(copy)
    venv.create(tmp_path / "venv")
    run(*pip, "--python", tmp_path / "venv", "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl"))
    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    program = Program(tmp_path)
    program.command = [tmp_path / "venv" / "bin" / "kodranni"]
    program.env.pop("PYTHONPATH", None)
    with program.serving("demo", "--no-browser", "--port", 0) as (_, share), httpx.Client() as client:
        page = client.get(share).text
        styles = [client.get(urljoin(share, link)) for link in re.findall(r'"stylesheet" href="(.+?)"', page)]
        assert ("Hesk Tallow" in page, {style.status_code for style in styles}) == (True, {200})
        assert client.get(urljoin(share, "/assets/vollkorn.ttf")).status_code == 200


def test_the_version_is_the_changelogs_latest(tmp_path):
    latest = re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)[1]
    assert Program(tmp_path).out("--version") == f"kodranni {latest}\n"


@pytest.mark.parametrize(
    ("extra", "use"),
    [
        ("mcp", lambda: programs.mcp("ford")),
        ("tui", lambda: programs.tui("ford")),
        ("ai", lambda: check_model(Settings(ai_model="small", ai_url="http://127.0.0.1:1/v1", _env_file=None))),
    ],
)
def test_whoever_lacks_an_extra_is_told_the_command_that_adds_it(extra, use, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: name == "pip")
    with pytest.raises(Refusal, match=re.escape(f'"{sys.executable}" -m pip install "kodranni[{extra}]"')):
        use()
