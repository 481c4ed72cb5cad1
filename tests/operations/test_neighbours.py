"""What one campaign does at length, it does alone."""

import asyncio
import threading
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from domain.core.engine import Code, Refusal
from services.chat import console
from services.commands.founding import found
from services.jobs.archive_jobs import ArchiveJobs
from services.jobs.backup import back_up, restore
from services.panels.answering import answer_to
from services.registry import SYSTEMS, open_alone
from services.runtime import campaign as campaign_module
from services.runtime import open_campaigns
from services.runtime.settings import Settings
from services.runtime.workers import WorkerProcesses, Workers
from services.site import publishing
from services.store import installing
from services.store.checkpoints import CHECKPOINTS
from services.store.ledger import slugs
from tests.support.hung_remote import HungRemote
from tests.support.process import Program
from tests.support.table import SLUG, Table, campaigns_on, verified
from tests.support.web_client import Site


class HeldWorkers(Workers):
    def __init__(self):
        super().__init__()
        self.may_go, self.runs = threading.Event(), 0

    def run(self, *work):
        self.runs += 1
        assert self.may_go.wait(60)
        return super().run(*work)


def give(campaigns, slug, line):
    return answer_to(campaigns, slug, "st", lambda campaign: console.speak(campaign, f"st: {line}"))


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture
def upgraded(table, database, monkeypatch):
    """A process that finds the campaign too long to replay in passing."""
    table.character("Mara")
    Table(database, "mill")
    monkeypatch.setattr(open_campaigns, "READ_IN_A_MOMENT", 1)
    campaigns = campaigns_on(database)
    campaigns.workers = HeldWorkers()
    yield campaigns
    campaigns.workers.may_go.set()


async def test_six_readers_share_one_replay_and_another_campaign_plays_meanwhile(upgraded):
    readers = [asyncio.ensure_future(upgraded.visit(SLUG, lambda campaign: campaign)) for _ in range(6)]
    refusal = await give(upgraded, SLUG, "npc Wolf foundation:3")
    assert (refusal.code, "being replayed" in refusal.objection) == (Code.UNAVAILABLE, True)
    assert (await give(upgraded, "mill", "npc Wolf foundation:3")).action
    upgraded.workers.may_go.set()
    assert (len({id(each) for each in await asyncio.gather(*readers)}), upgraded.workers.runs) == (1, 1)
    assert (await give(upgraded, SLUG, "npc Wolf foundation:3")).action.number == 2


async def test_the_site_tells_of_a_replay_only_to_those_who_may_see_the_campaign(table, upgraded):
    stranger, key = Site(upgraded, table.campaign).stranger(), {"key": table.campaign.keys.share_key()}
    page = await stranger.get("index.html", params=key)
    assert (page.status_code, "being replayed" in page.text, page.headers["refresh"]) == (503, True, "3")
    assert (await stranger.get("index.html", params={"key": "a guess"})).status_code == 403
    upgraded.workers.may_go.set()
    await upgraded.wait_until_open(SLUG)
    assert "Mara" in (await stranger.get("index.html", params=key)).text


async def test_a_long_history_is_folded_apart_while_its_own_table_plays_on(table, database, monkeypatch):
    monkeypatch.setattr(campaign_module, "READ_IN_A_MOMENT", 0)
    campaigns = campaigns_on(database)
    campaigns.workers = HeldWorkers()
    assert "being read" in (await give(campaigns, SLUG, "fairness")).objection
    assert (await give(campaigns, SLUG, "npc Wolf foundation:3")).action
    folding = campaigns.open(SLUG).save_history_apart()
    campaigns.workers.may_go.set()
    await asyncio.wrap_future(folding)
    assert campaigns.workers.runs == 1


@pytest.mark.slow
def test_serve_answers_before_a_replay_is_done_and_a_worker_does_it(table, tmp_path):
    for _ in range(campaign_module.READ_IN_A_MOMENT):
        table.st("npc Wolf foundation:1")
    table.campaign.store.take(CHECKPOINTS, "")
    program = Program(tmp_path)
    with program.serving("serve", "--port", 0):
        assert program.printed.index("is serving") < program.printed.index("is being replayed")
    assert not campaigns_on(table.campaigns.database).needs_replay(SLUG)


def test_a_workers_result_and_its_refusal_both_come_back(table, tmp_path):
    run = partial(WorkerProcesses(partial(open_alone, "", tmp_path)).run, SLUG, None, publishing.build)
    assert run(tmp_path / "apart", "") == publishing.build(table.campaign, tmp_path / "here", "")
    with pytest.raises(Refusal, match="holds other files"):
        run(tmp_path, "")


def test_a_worker_that_is_killed_is_a_refusal(table, tmp_path):
    workers, before = WorkerProcesses(partial(open_alone, "", tmp_path)), set(psutil.Process().children())
    outcome = workers.start(SLUG, None, campaign_module.Campaign.history)
    wait_for(lambda: set(psutil.Process().children()) - before).pop().kill()
    assert outcome.exception(60).code is Code.UNAVAILABLE


def test_a_hung_remote_holds_only_its_own_publishing(table, database, tmp_path):
    Table(database, "mill")
    with closing(ArchiveJobs(table.campaigns, Settings(home=tmp_path, _env_file=None))) as jobs, HungRemote() as remote:

        def play_a_session(slug):
            for line in ("session start", "session end"):
                console.speak(table.campaigns.open(slug), f"st: {line}")
            jobs.wake(slug)

        table.campaign.store.put(publishing.TARGET, "", publishing.target_of(None, remote.url, "gh-pages", ""))
        play_a_session(SLUG)
        remote.wait_for_a_caller()
        play_a_session(SLUG)
        play_a_session("mill")
        wait_for(lambda: len(list(tmp_path.glob("backups/*/*.kodranni"))) == 3)
        wait_for((tmp_path / "archives/mill/sessions/1/story.html").exists)
        assert not publishing.has_failed(table.campaign.store)


@pytest.fixture
def interrupted(table, database, opened, tmp_path, monkeypatch):
    """A home in which a restore stopped half way."""
    for _ in range(3 * installing._AT_ONCE):
        table.st("npc Wolf foundation:1")
    back_up(database, SLUG, tmp_path / "ford.kodranni")
    home, rests = opened(f"sqlite:///{tmp_path}/other.db"), iter([None])
    with monkeypatch.context() as patch:
        patch.setattr(installing.time, "sleep", lambda seconds: next(rests))
        with pytest.raises(StopIteration):
            restore(home, tmp_path / "ford.kodranni", SYSTEMS)
    assert (len(home.read("SELECT 1 FROM kodranni_ledger")) > 100, slugs(home)) == (True, [])
    return home


def test_an_interrupted_restore_can_be_made_again(table, interrupted, tmp_path):
    restore(interrupted, tmp_path / "ford.kodranni", SYSTEMS)
    assert verified(interrupted, SLUG) == verified(table.campaigns.database, SLUG)
    assert campaigns_on(interrupted).open(SLUG).game == table.game


def test_an_interrupted_restore_leaves_nothing_in_a_new_campaign_of_that_name(interrupted):
    found(interrupted, SLUG, "Anew", SYSTEMS.default)
    assert campaigns_on(interrupted).open(SLUG).ledger.view.position == 1
    assert len(interrupted.read("SELECT 1 FROM kodranni_ledger")) == 2
