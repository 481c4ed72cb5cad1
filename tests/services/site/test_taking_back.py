"""Words that are struck, rewritten or taken out are shown nowhere."""

import re

import pytest

from domain.core.requests import waiting
from domain.core.wording.phrases import Phrases
from domain.tools.story.talk import Said, Voice
from projections.censor import BAR
from services.api.actions import actions_after
from services.api.ordering import allowed, offer_of
from services.api.state import state_for
from services.assistant.briefing import the_table
from services.registry import SYSTEMS
from services.site.audit import audit
from services.site.feed import earlier
from tests.support.model_stand_in import loot
from tests.support.public import all_that_is_said, all_that_is_shown, archive_of
from tests.support.table import Table
from tests.support.two_players import with_two_players
from tests.support.web_client import Site

WORD = "Zanzibar"


async def all_that_a_player_gets(table):
    campaign, site = table.campaign, Site(table.campaigns, table.campaign)
    client = await site.signed_in(table.wren)
    pages = await all_that_is_shown(site, client, also=["earlier"])
    by_api = [actions_after("0", campaign, reader) for reader in (table.wren, the_table())]
    offers = [offer_of(spec, campaign, table.wren) for spec in allowed(campaign, table.wren)]
    found = earlier(campaign, table.wren, {"words": WORD}).context["feed"]
    return f"{pages} {by_api} {offers} {found} {state_for(campaign, table.wren)} {all_that_is_said(table, table.wren)}"


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_struck_word_reaches_no_player_by_any_way(database, system):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Mara"}, {"name": f"Bran of {WORD}"}])
    table.wren = table.player("Wren", "Mara")
    table.take(table.wren, f"quest add {'Far ' * 13}to {WORD}")
    for line in ("session start", f"say To {WORD}!", f"dice d6 for {WORD}", f"whisper Mara {WORD}", "approve 4"):
        table.take(table.campaign.storyteller, line)
    table.st(f"journal add {'Far ' * 13}to {WORD}, and on")
    assert WORD in await all_that_a_player_gets(table)
    table.st(f"strike text {WORD}")
    assert re.findall(f"(?i){WORD[:4]}.{{0,90}}", await all_that_a_player_gets(table)) == []
    assert WORD in str(audit(table.campaign, table.campaign.storyteller, {}).context["lines"])


@pytest.mark.parametrize("system", ["kodranni", "chaos"])
@pytest.mark.parametrize("change", ["journal remove Zanzibar", "journal edit Zanzibar title:Away text:Far off"])
@pytest.mark.parametrize("kind", ["journal add Oh title:", "quest add text:Oh title:"])
async def test_what_is_taken_out_of_the_journal_or_rewritten_is_shown_no_more(database, system, kind, change):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Mara"}])
    table.wren = table.player("Wren", "Mara")
    number = table.take(table.wren, f"{kind}{WORD}").action.number
    if "quest" in kind:
        table.st(f"approve {number}")
        table.st(f"quest done {WORD}")
    table.st(change)
    assert re.findall(f"{WORD}.{{0,90}}", await all_that_a_player_gets(table)) == []


def test_table_talk_is_not_in_the_book_of_the_chaos(database):
    table = Table(database, system="chaos")
    table.st("say The wind rises")
    table.st(f"say Pizza from {WORD} ooc:yes")
    assert (b"wind rises" in archive_of(table)["book.md"], WORD in str(archive_of(table))) == (True, False)


async def test_a_model_chooses_a_struck_name_without_seeing_it(table, model):
    with_two_players(table).st("settings ai:copilot")
    table.st(f"character rename Bran name:{WORD}")
    table.st(f"strike text {WORD}")
    model.says(*loot(BAR, "spear"))
    prompt = table.act("st", f"ai {WORD} loots a spear")
    await model.job_for(table.campaigns).reply_to(table.campaign.slug, prompt)
    assert WORD not in "".join(map(str, model.requests))
    assert [asked.wish.character.name for asked in waiting(table.game).values()] == [WORD]


@pytest.fixture
def long_story(table):
    lines = [[Said(voice=Voice.NARRATION, text=f"Line {n}. {'Rain falls. ' * 120}")] for n in range(600)]
    for number, events in enumerate(lines):
        table.campaign.ledger.append(str(number), table.campaign.storyteller, lambda game, events=events: events)
    return table


def test_a_strike_in_a_long_story_reads_only_so_much_of_it(long_story, monkeypatch):
    searched = []
    monkeypatch.setattr(Phrases, "spans_in", lambda self, text: searched.append(text) or [])
    long_story.st("strike text Mill Lane")
    assert sum(map(len, searched)) < 300_000


def test_the_history_keeps_no_copy_of_narration_and_the_book_has_all_of_it(long_story):
    long_story.campaign.history()
    assert sum(len(entry.value) for entry in long_story.campaign.store.entries() if "history" in entry.bucket) < 100_000
    assert archive_of(long_story)["book.md"].count(b"\nLine ") == 600
