import gzip
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from eventsourcing.persistence import PersistenceError

from domain.core.asks import ASKS
from domain.core.engine import Principal, Refusal, numbered, order
from domain.tools.ai.commands import EndTurn
from domain.tools.ai.turns import Reply
from services.api.actions import actions_after
from services.assistant.briefing import the_table
from services.chat import console
from services.commands.gateway import Gateway
from services.commands.intents import Ordered
from services.jobs.backup import back_up, restore
from services.registry import SYSTEMS
from services.site import publishing
from services.site.archiving import archive_files
from services.store.postgres import open_postgres
from services.store.sqlite import open_sqlite
from services.store.words import WordStore
from tests.support.public import all_that_is_shown, archive_of
from tests.support.table import Table, campaigns_on, verified
from tests.support.web_client import Site

PLANTED = "zanzibarite"
WRITINGS = (
    f"say I hid the {PLANTED} here",
    f"whisper st The {PLANTED} is mine",
    f"journal add We found {PLANTED} title:The {PLANTED}",
    f"quest add Sell the {PLANTED} text:All the {PLANTED}",
)


def files_holding(word, folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    opened = ((each, gzip.decompress if each.suffix == ".kodranni" else bytes) for each in files)
    return [each.name for each, read in opened if word.encode() in read(each.read_bytes())]


@pytest.fixture
def wren(table):
    table.character("Mara")
    return table.player("Wren", "Mara")


async def test_words_that_are_erased_with_their_member_are_in_no_file_page_or_new_backup(table, wren, tmp_path):
    table.st("settings story:public")
    for line in WRITINGS:
        number = table.take(wren, line).action.number
    for line in (f"approve {number}", "quest done Sell", "revert 5", "session start", "session end"):
        table.st(line)
    table.take(wren, Ordered(order("say", text=f"More {PLANTED}"), opens=True))
    publishing.publish(table.campaign, tmp_path)
    assert "book.md" in files_holding(PLANTED, tmp_path)
    roll = table.take(wren, "roll str").action.number

    table.st("member erase Wren words:yes confirm:yes")
    assert publishing.is_due(table.campaign)
    publishing.refresh(table.campaign, tmp_path)
    back_up(table.campaign.store.database, table.campaign.slug, tmp_path / "after.kodranni")
    assert files_holding(PLANTED, tmp_path) == []
    site = Site(table.campaigns, table.campaign)
    assert PLANTED not in await all_that_is_shown(site, await site.signed_in(table.campaign.storyteller))
    assert "Mara" in str(table.card(roll))
    verified(table.campaign.store.database, table.campaign.slug)


@pytest.mark.parametrize(
    ("system", "mode", "line"),
    [
        ("kodranni", "copilot", "ai who has the {}?"),
        ("kodranni", "copilot", "talk Pask I have the {}"),
        ("chaos", "solo", "do I pocket the {}"),
        ("chaos", "off", "do I pocket the {}"),
        ("crawler", "off", "companion Is that {}?"),
        ("crawler", "copilot", "companion Is that {}?"),
    ],
)
async def test_what_was_said_to_a_game_master_or_a_model_is_erased_too(database, tmp_path, system, mode, line):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Mara"}])
    wren = table.player("Wren", "Mara")
    for each in ("feature contacts on", "contact add Pask is:a ferryman", *[f"settings ai:{mode}"] * (mode != "off")):
        table.st(each)
    number = table.take(wren, line.format(PLANTED)).action.number
    if mode != "off":
        Gateway(table.campaign).require(table.campaign.system_principal, EndTurn(prompt=number, reply=Reply()))
    assert PLANTED in str(table.card(number))

    table.st("member erase Wren words:yes confirm:yes")
    assert files_holding(PLANTED, tmp_path) == []
    assert table.card(number).title
    site = Site(table.campaigns, table.campaign)
    assert PLANTED not in await all_that_is_shown(site, await site.signed_in(table.campaign.storyteller))


def test_no_edited_or_deleted_line_lingers_in_the_files_however_the_pages_were_filled(table, wren, tmp_path):
    chance, standing, gone = random.Random(3), {}, []
    for step in range(400):
        word = f"planted{step}x"
        text = f"{word} {'and so on ' * chance.choice([0, 3, 40, 390])}"
        if standing and chance.random() < 0.4:
            gone.append(standing.pop(number := chance.choice(list(standing))))
            is_edit = chance.random() < 0.5
            assert table.take(wren, f"story edit {number} {text}" if is_edit else f"story delete {number}").action
            standing |= {number: word} if is_edit else {}
        else:
            standing[table.take(wren, f"say {text}").action.number] = word
    held = b"".join(each.read_bytes() for each in tmp_path.glob("kodranni.sqlite3*") if each.is_file())
    assert set(re.findall(rb"planted\d+x", held)) == {each.encode() for each in standing.values()}
    assert len(gone) > 100


def test_an_action_and_its_words_are_stored_together_or_not_at_all(table, wren, monkeypatch):
    def write(*arguments, as_written=WordStore.write):
        as_written(*arguments)
        raise sqlite3.OperationalError("database or disk is full")

    position = table.position
    monkeypatch.setattr(WordStore, "write", write)
    with pytest.raises(PersistenceError):
        table.take(wren, "say Lost")
    assert (table.position, list(table.campaign.ledger.words.rows(position + 1))) == (position, [])


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_words_follow_an_edit_in_another_process_and_travel_in_a_backup(request, store, database, tmp_path):
    with closing(
        open_postgres(request.getfixturevalue("postgres").new_database()) if store == "postgres" else database
    ) as own:
        table = Table(own)
        kept, deleted = table.act("st", "say The ice grons"), table.act("st", "say Never mind")
        other = campaigns_on(own).open(table.campaign.slug)
        assert other.ledger.numbered(kept).lead.told() == "The ice grons"
        table.st(f"story edit {kept} The ice groans")
        table.st(f"story delete {deleted}")
        other.ledger.catch_up()
        back_up(own, other.slug, tmp_path / "ford.kodranni")
        with closing(open_sqlite(tmp_path / "restored.sqlite3")) as restored:
            restore(restored, tmp_path / "ford.kodranni", SYSTEMS)
            for campaign in (other, campaigns_on(restored).open(other.slug)):
                told = [campaign.ledger.numbered(each).lead.told() for each in (kept, deleted)]
                assert told == ["The ice groans", "(deleted)"]
        with own.writing() as statements:
            statements.run("DELETE FROM kodranni_words")
        with pytest.raises(Refusal, match=f"lacks the words of #{kept}"):
            verified(own, other.slug)


def test_only_its_author_edits_a_line_and_the_storyteller_can_delete_it(table, wren):
    table.character("Bran")
    odo, number = table.player("Odo", "Bran"), table.take(wren, "say Mine").action.number
    whisper = numbered(table.take(wren, "whisper st Hush").action.number)
    assert "Only its author" in table.take(odo, f"story edit {number} His").objection
    assert "Only its author" in table.take(odo, f"story delete {number}").objection
    assert "not a line" in table.take(odo, f"story delete {whisper}").objection
    assert "Only its author" in table.refusal("st", f"story edit {number} His")
    readers = (wren, odo, table.campaign.storyteller)
    assert [[each.label for each in table.card(number, who).buttons] for who in readers] == [
        ["Edit", "Delete"],
        [],
        ["Delete"],
    ]
    table.st(f"story delete {number}")
    assert "has been deleted" in table.take(wren, f"story edit {number} Back").objection


def test_speech_is_public_only_if_it_was_said_while_that_stood_and_still_does(table, wren):
    def public():
        return set(re.findall(r"word\w+", b"".join(archive_of(table).values()).decode(errors="ignore"))) & said

    said = {"wordbefore", "wordduring", "wordaside", "wordtold"}
    table.take(wren, "say wordbefore")
    assert "is public" in table.st("settings story:public").text
    for line in ("say wordduring", "say wordaside ooc:yes"):
        table.take(wren, line)
    table.st("say wordtold")
    assert public() == {"wordduring", "wordtold"}
    table.st("settings story:members")
    assert public() == {"wordtold"}


@pytest.fixture(params=["kodranni", "chaos"])
def released(request, database):
    """As the first release stored it: Wren and Odo have both said that they never trusted wolfsbane."""
    backup = Path(__file__).parents[2] / "stored" / "speech" / f"{request.param}.kodranni"
    return campaigns_on(database).open(restore(database, backup, SYSTEMS))


def herbs_in(texts):
    return set(re.findall("wolfsbane|hellebore|mandrake|foxglove|henbane|nightshade", " ".join(map(str, texts))))


def test_speech_that_an_earlier_release_stored_is_on_no_public_page(released):
    assert console.speak(released, "st: settings story:public").action
    overlay = actions_after("0", released, the_table(), is_for_members=False)
    assert herbs_in([*dict(archive_files(released)).values(), overlay]) == {"foxglove"}


def test_words_that_an_earlier_release_sealed_can_be_edited_and_are_hidden_with_their_member(released):
    wrens, odos = [action for _, action in released.ledger.read() if herbs_in([action.lead.told()]) == {"wolfsbane"}]
    Gateway(released).require(Principal(odos.actor), order("story edit", id=odos.number, text="Mended"))
    assert [released.card_for(each).body for each in (wrens, odos)] == [("I never trusted the wolfsbane",), ("Mended",)]
    assert not console.speak(released, "st: member erase Wren words:yes confirm:yes").objection
    reopened = campaigns_on(released.store.database).open(released.slug)
    assert herbs_in(reopened.card_in_full(action) for _, action in reopened.ledger.read()) == {"nightshade"}


def test_a_call_can_still_be_answered_after_any_amount_of_talk(rules):
    rules.character("Mara")
    call = rules.act("st", "ask roll Mara str")
    for _ in range(700):
        rules.say("Mara", "say Wait")
    assert call in rules.game[ASKS]
