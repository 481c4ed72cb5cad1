"""Publishing, against a bare repository and a folder on this machine."""

import subprocess
from contextlib import closing

import pytest

from services.commands.intents import Caller, Pressed, Typed
from services.jobs.archive_jobs import ArchiveJobs
from services.members.people import Account
from services.panels import dispatch
from services.runtime.settings import Settings
from services.site import publishing
from services.site.desk import desk
from services.site.publishing import TARGET, target_of
from tests.support.process import Program
from tests.support.web_client import Site

ADDRESS = "https://ford.example/story/"


def git(repository, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@ford.example", "-C", repository, *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


@pytest.fixture
def remote(table, tmp_path):
    git(tmp_path, "init", "--bare", "remote.git")
    table.campaign.store.put(TARGET, "", target_of(None, str(tmp_path / "remote.git"), "pages", ADDRESS))
    table.character("Mara", concept="Of 14 Mill Lane")
    return tmp_path / "remote.git"


@pytest.fixture
def chores(table, tmp_path):
    """Runs the archive's jobs after some commands, and returns the latest card."""

    def run(*lines):
        for line in lines:
            table.st(line)
        with closing(ArchiveJobs(table.campaigns, Settings(home=tmp_path, _env_file=None))) as archiving:
            archiving.wake(table.campaign.slug)
        return table.campaign.card_for(table.campaign.ledger.view.recent[-1])

    return run


def test_ending_a_game_session_publishes_once_and_posts_the_link(table, remote, chores):
    assert "begins" in chores("session start").title
    assert ADDRESS in str(chores("session end"))
    assert "Mill Lane" in git(remote, "show", "pages:sessions/1/sheets/mara.html")
    before = table.position
    chores()
    assert table.position == before


def test_a_strike_is_published_and_the_branch_keeps_no_earlier_copy(table, remote, chores, tmp_path):
    chores("session start", "session end")
    git(tmp_path, "clone", "--branch=pages", remote, "clone")
    (tmp_path / "clone" / "CNAME").write_text("ford.example")
    for step in (["add", "."], ["commit", "-m", "A domain"], ["push"]):
        git(tmp_path / "clone", *step)
    chores("strike text Mill Lane")
    assert (git(remote, "rev-list", "--count", "--all"), git(remote, "show", "pages:CNAME")) == ("1\n", "ford.example")
    assert "Mill Lane" not in git(remote, "log", "--all", "--patch")


def test_a_strike_in_the_first_game_session_reaches_an_archive_that_the_host_published(table, remote, chores, tmp_path):
    table.st("session start")
    publishing.publish(table.campaign, tmp_path)
    assert "Mill Lane" in git(remote, "log", "--all", "--patch")
    chores("strike text Mill Lane")
    assert "Mill Lane" not in git(remote, "log", "--all", "--patch")


def test_a_failure_is_reported_without_its_paths_and_can_be_tried_again(table, remote, chores):
    away = remote.rename(remote.with_name("away"))
    failure = chores("session start", "session end")
    assert ("could not be published" in failure.title, "remote.git" in str(failure)) == (True, False)
    assert "remote.git" in str(desk(table.campaign, table.campaign.storyteller).context)
    table.roll("Mara", faces=[6])
    away.rename(remote)
    table.take(table.campaign.storyteller, Pressed(failure.buttons[0].control))
    assert "is published" in chores().title


def test_a_branch_that_holds_something_else_is_left_alone(table, remote, chores, tmp_path):
    git(tmp_path, "init", "work")
    (tmp_path / "work" / ".gitignore").write_text("mine")
    for step in (["add", "."], ["commit", "-m", "Mine"], ["push", remote, "HEAD:refs/heads/pages"]):
        git(tmp_path / "work", *step)
    assert "could not be published" in chores("publish").title
    assert git(remote, "log", "--format=%s", "pages") == "Mine\n"


async def test_chat_links_lead_to_whichever_is_current_and_sheet_signs_its_asker_in(table, remote, chores):
    wren = table.player("Wren", "Mara")

    def links(site):
        caller = Caller(wren, str(table.position), site=site, account=Account(platform="discord", id="1", name="Wren"))
        return [
            each for each in dispatch.take(table.campaign, caller, Typed("sheet")).card.body if hasattr(each, "url")
        ]

    chores("session start", "session end")
    assert [link.url for link in links(None)] == [ADDRESS + "sheets/mara.html"]
    table.st("session start")
    live, door = links("http://localhost")
    assert (live.url.startswith("http://localhost/c/ford/sheets/mara.html?key="), door.personal) == (True, True)
    page = await Site(table.campaigns, table.campaign).stranger().post(door.url)
    assert (page.url.path, "a new portrait" in page.text) == ("/c/ford/sheets/mara.html", True)


def test_the_host_sets_a_folder_and_play_publishes_to_it(tmp_path):
    program = Program(tmp_path)
    program.out("new", "ford")
    assert "--folder or --git" in program.failure("publish", "ford")
    assert "no password" in program.failure("publish", "ford", "--git", "https://me:hunter2@ford.example/a.git")
    program.out("publish", "ford", "--folder", "www")
    program.out("play", "ford", stdin="st: session start The thaw\nst: session end\n")
    assert "The thaw" in (tmp_path / "www" / "chronicle.html").read_text(encoding="utf-8")
