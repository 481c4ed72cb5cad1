"""A strike in a ghost's own campaign reaches every campaign that has fought it, though nothing happens there."""

import re
from contextlib import closing

import pytest

from domain.core.engine import numbered
from domain.games.crawler.combat.arena import DUELS
from services.jobs import relay_jobs
from services.jobs.archive_jobs import ArchiveJobs
from services.jobs.backup import back_up, restore
from services.registry import SYSTEMS
from services.runtime import open_campaigns
from services.runtime.settings import Settings
from services.site import publishing
from services.site.feed import latest
from services.store.private_store import EVERY_CAMPAIGN, PrivateStore
from services.store.sqlite import open_sqlite
from tests.support.arena import campaign, ghost_of_zanzibar, run_the_jobs
from tests.support.public import all_that_is_said, all_that_is_shown, archive_of
from tests.support.table import campaigns_on, verified
from tests.support.web_client import Site


@pytest.fixture
def home(database):
    return ghost_of_zanzibar(database)


@pytest.fixture
def away(database, home):
    table = campaign(database, "away", "arena")
    for line in ("st: session start", "Mara: duel Zanzibar", "Mara: arena strike lunge"):
        table.say(*line.split(": "))
    return table


@pytest.fixture
def strike(home, tmp_path):
    def strike(words="Zanzibar", table=home):
        table.st(f"strike text {words}")
        run_the_jobs(table.campaigns, table.campaign.slug, tmp_path)

    return strike


def cards_naming(name, campaign):
    campaign.ledger.catch_up()
    return [str(card) for card in latest(campaign, campaign.storyteller, {}).cards if name in str(card)]


def test_it_touches_nothing_there_but_the_duel(away, strike):
    away.mara("say We sail for Zanzibar")
    strike()
    assert ["We sail" in card for card in cards_naming("Zanzibar", away.campaign)] == [True]
    assert "is sound" in verified(away.campaign.store.database, "away")


@pytest.mark.parametrize("is_over", [False, True])
async def test_the_name_leaves_its_pages_and_book(away, strike, is_over):
    while is_over and away.game[DUELS]:
        away.mara("arena strike lunge")
    site = Site(away.campaigns, away.campaign)
    reader = await site.signed_in(away.player("Wren"))
    assert "Zanzibar" in await all_that_is_shown(site, reader)
    strike()
    await away.campaigns.learn({"away": away.position})
    shown = await all_that_is_shown(site, reader) + all_that_is_said(away, away.player("Odo")) + str(archive_of(away))
    assert re.findall(".{,80}Zanzibar.{,20}", shown) == []


def test_the_duel_goes_on_without_the_name_and_revert_still_takes_the_last_roll(away, strike):
    roll = away.act("st", "dice d6")
    strike()
    assert f"#{roll}" in away.st("revert").text
    answer = away.mara("arena strike aim").text
    assert ("███" in answer, "Zanzibar" in answer) == (True, False)


def test_its_archive_is_published_afresh(away, strike, tmp_path):
    def pages_with_the_name():
        return [each.name for each in www.rglob("*.*") if b"Zanzibar" in each.read_bytes()]

    www = tmp_path / "www"
    away.campaign.store.put(publishing.TARGET, "", publishing.target_of(www, "", "", ""))
    publishing.publish(away.campaign, tmp_path)
    assert pages_with_the_name()
    strike()
    assert pages_with_the_name() == []


def test_it_is_recorded_once_and_opens_no_campaign_that_it_does_not_touch(database, home, away, strike, tmp_path):
    campaign(database, "aside", "arena").mara("duel Gary")
    strike("Mill Lane")
    assert home.campaigns.if_open("away") is None
    before = away.position
    strike()
    run_the_jobs(campaigns_on(database), "away", tmp_path)
    assert (away.position - before, home.campaigns.if_open("aside")) == (1, None)


def test_each_of_two_ghosts_of_one_name_is_followed(database, away, strike):
    ghost_of_zanzibar(database, "other")
    away.mara("arena yield")
    away.mara("duel other/1")
    strike()
    assert cards_naming("Zanzibar", away.campaign) == []


def test_the_name_is_back_once_the_strike_is_reverted_and_the_ghost_is_fought_again(home, away, strike, tmp_path):
    strike()
    home.st(f"revert {numbered(home.game.trail[-1].number)}")
    for line in ("arena yield", "duel Zanzibar"):
        away.mara(line)
    run_the_jobs(away.campaigns, "away", tmp_path)
    assert len(cards_naming("Zanzibar", away.campaign)) == 4


def test_it_stays_struck_on_a_host_that_lacks_the_ghosts_campaign(database, away, strike, tmp_path):
    strike()
    back_up(database, "away", tmp_path / "away.kodranni")
    with closing(open_sqlite(tmp_path / "elsewhere.sqlite3")) as elsewhere:
        restore(elsewhere, tmp_path / "away.kodranni", SYSTEMS)
        run_the_jobs(campaigns := campaigns_on(elsewhere), "away", tmp_path)
        assert cards_naming("Zanzibar", campaigns.open("away")) == []


def test_it_reaches_a_campaign_that_has_not_been_opened_since_an_upgrade(database, away, strike, monkeypatch):
    PrivateStore(database, EVERY_CAMPAIGN).empty("bulletin crawler-visitors")
    monkeypatch.setattr(open_campaigns, "READ_IN_A_MOMENT", 0)
    strike()
    assert cards_naming("Zanzibar", away.campaign) == []


def test_a_relay_that_fails_is_tried_again(home, away, tmp_path, monkeypatch):
    seconds = 0
    jobs = ArchiveJobs(home.campaigns, Settings(home=tmp_path, _env_file=None), lambda: seconds)
    home.st("strike text Zanzibar")
    with monkeypatch.context() as broken, closing(jobs):
        broken.setattr(relay_jobs, "Gateway", None)
        jobs.wake("home")
    assert cards_naming("Zanzibar", away.campaign)
    seconds += relay_jobs.RETRY_SECONDS
    with closing(jobs):
        jobs.retry()
    assert cards_naming("Zanzibar", away.campaign) == []
