"""A restored campaign reaches nothing outside, and opens no old door, until the host says so."""

import asyncio
import json

import pytest

from adapters.model.media import painter_in
from domain.tools.ai.commands import Retry
from domain.tools.ai.turns import OPEN_TURNS, RETRIES
from domain.tools.art import COMMISSIONS
from services.commands.gateway import Gateway
from services.delivery.bindings import BINDINGS, CURSORS, Binding, Channel, Cursor
from services.jobs.backup import back_up, restore
from services.jobs.painting import PaintingJob
from services.members.access import pass_for
from services.registry import SYSTEMS
from services.site.archive_folder import MANIFEST
from services.site.publishing import TARGET, publish, target_of
from tests.support.model_stand_in import move
from tests.support.process import Program
from tests.support.table import SLUG, campaigns_on

CHANNEL = Channel(platform="discord", server="1", id="2")


@pytest.fixture
def trial(tmp_path):
    (tmp_path / "trial").mkdir()
    return Program(tmp_path / "trial")


@pytest.fixture
def copy(trial, opened):
    return lambda: campaigns_on(opened(f"sqlite:///{trial.home}/kodranni.sqlite3")).open(SLUG)


@pytest.fixture
def site(table, database, trial, tmp_path):
    """The archive, published after the backup that the trial home will restore."""
    table.character("Mara", concept="Of Mill Lane")
    table.campaign.store.put(TARGET, "", target_of(tmp_path / "site", "", "", ""))
    table.st("session start")
    table.st("session end")
    assert publish(table.campaign, tmp_path) == ""
    back_up(database, SLUG, trial.home / "old.kodranni")
    table.st("strike text Mill Lane")
    assert publish(table.campaign, tmp_path) == ""
    return tmp_path / "site"


def is_struck(site):
    return "Mill Lane" not in (site / "campaign.json").read_text(encoding="utf-8")


def test_playing_on_in_a_restored_copy_leaves_the_published_archive_alone(site, trial):
    trial.out("restore", "old.kodranni")
    assert "not be published" not in trial.out("play", SLUG, stdin="st: say Hello\nst: publish\n")
    assert is_struck(site)


@pytest.mark.parametrize("is_marked", [True, False])
def test_an_archive_is_replaced_by_an_older_record_only_when_the_host_asks(site, trial, is_marked):
    if not is_marked:
        manifest = json.loads((site / MANIFEST).read_bytes())
        (site / MANIFEST).write_text(json.dumps({"slug": SLUG, "files": manifest["files"]}))
    assert str(site) in trial.out("restore", "old.kodranni", "--reconnect")
    trial.out("play", SLUG, stdin="st: say Hello\n" * 5 + "st: publish\n")
    assert "--replace-newer" in trial.failure("publish", SLUG)
    assert is_struck(site)
    trial.out("publish", SLUG, "--replace-newer")
    assert not is_struck(site)


def test_a_campaign_that_moves_with_its_latest_backup_publishes_on(site, trial, copy, database, tmp_path):
    back_up(database, SLUG, trial.home / "latest.kodranni")
    trial.out("restore", "latest.kodranni", "--reconnect")
    trial.out("play", SLUG, stdin="st: settings name:The Weir\n")
    assert publish(copy(), trial.home) == ""
    assert "The Weir" in (site / "campaign.json").read_text(encoding="utf-8")


def test_old_links_and_channels_wait_for_the_host(table, database, trial, copy):
    access, holder = table.campaign.access, pass_for(table.campaign.storyteller, table.game)
    key, cookie, link = (
        table.campaign.keys.share_key(),
        access.sign_in(holder),
        access.sign_in_link(holder).rpartition("/")[2],
    )
    table.campaigns.store.put(BINDINGS, CHANNEL.key, Binding(channel=CHANNEL, slug=SLUG, system="kodranni", role="3"))
    table.campaign.store.put(CURSORS, CHANNEL.key, Cursor(channel=CHANNEL, position=1))
    table.character("Mara")
    back_up(database, SLUG, trial.home / "old.kodranni")

    def doors():
        access = copy().access
        return [copy().keys.admits(key), bool(access.signed_in(cookie)), bool(access.invited(link))]

    def channels():
        return list(campaigns_on(copy().store.database).store.all(BINDINGS))

    trial.out("restore", "old.kodranni")
    assert (doors(), channels()) == ([False] * 3, [])
    assert "1 channel" in trial.out("reconnect", SLUG)
    assert (doors(), channels()) == ([False] * 3, [CHANNEL.key])
    assert copy().store.get(CURSORS, CHANNEL.key).position == table.position
    trial.out("reconnect", SLUG, "--old-links")
    assert doors() == [True] * 3


async def test_an_ai_turn_and_a_picture_that_waited_in_the_backup_reach_no_provider(
    table, database, opened, model, media, tmp_path
):
    for line in ("settings ai:copilot", "feature pictures on", "ai who is the Reeve?", "picture make the ford"):
        table.st(line)
    back_up(database, SLUG, tmp_path / "old.kodranni")
    elsewhere = opened(f"sqlite:///{tmp_path}/elsewhere.sqlite3")
    restore(elsewhere, tmp_path / "old.kodranni", SYSTEMS)
    campaigns = campaigns_on(elsewhere)
    campaigns.has_model = True
    copy = campaigns.open(SLUG)
    assistant, painting = model.job_for(campaigns), PaintingJob(campaigns, painter_in(media.settings()))
    await assistant.take_turns(SLUG)
    (retry,) = copy.game[RETRIES]
    painting.wake(SLUG)
    await asyncio.gather(*painting.tasks.values())
    assert (model.requests, media.requests) == ([], [])
    assert not [*copy.game[OPEN_TURNS], *copy.game[COMMISSIONS]]

    model.says(move("ignore"))
    await assistant.reply_to(SLUG, Gateway(copy).require(copy.storyteller, Retry(reply=retry)).number)
    assert len(model.requests) == 1
