import re
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from domain.core.requests import Requested
from domain.tools.world.entries import id_for
from domain.tools.world.knowing import World
from projections.story.naming import Names
from services.demo import open_demo
from services.features.world.recall import hits_for
from services.registry import SYSTEMS
from services.site.archiving import archive_files
from services.site.portraits import picture_entry
from services.store.sqlite import open_sqlite
from tests.support.pictures import png
from tests.support.public import archive_of, broken_links, words_on
from tests.support.table import Table, campaigns_on
from tests.support.web_client import Markup, Site

PLANTED = "zanzibarite"
SECRETS = (
    f"st: world add person {PLANTED} aka:Pask note:Pask and the {PLANTED}",
    f"st: world add person Wolf note:{PLANTED} aka:{PLANTED}wolf in:Guild",
    f"st: world add place Mill{PLANTED}",
    f"st: world edit Pask secret:{PLANTED} goat",
    f"st: world tie Pask to:Guild how:{PLANTED} hidden:yes",
    f"st: world tie Mara to:Mill{PLANTED} how:{PLANTED}",
    f"st: world tie Wolf to:Guild how:{PLANTED}",
    f"st: world reveal Mill{PLANTED} to:Bran",
    f"st: note add Pask has a {PLANTED} goat",
    f"st: whisper Bran Pask has a {PLANTED} goat",
    f"st: dice d6 Pask {PLANTED} goat audience:private",
    f"st: contact add {PLANTED}man is:a goat hidden:yes",
    f"st: foe add {PLANTED}foe",
)


def played(database, secrets):
    table = Table(database)
    table.now = datetime(2026, 3, 1, tzinfo=UTC)
    for name in ("Mara", "Bran"):
        table.character(name)
    wren, _ = table.player("Wren", "Mara"), table.player("Odo", "Bran")
    for line in (
        "feature contacts on",
        "session start",
        "world add faction Guild hidden:no",
        "world add person Pask hidden:no in:Guild note:Has a goat",
        "say Pask waits",
    ):
        table.st(line)
    for line in secrets:
        table.say(*line.split(": ", 1))
    for line in (
        "npc Wolf foundation:1 faces:6 omen:10",
        "say The Wolf eats Pask’s goat",
        "world add thing Bell hidden:no",
        "quest add Feed it with:Wolf",
        "session end",
    ):
        table.st(line)
    return table, wren


async def test_a_secret_of_any_kind_leaves_search_links_counts_web_archive_and_epub_as_if_never_written(tmp_path):
    seen = []
    for name, secrets in {"plain": (), "secretive": SECRETS}.items():
        with closing(open_sqlite(tmp_path / f"{name}.sqlite3")) as database:
            table, wren = played(database, secrets)
            browser = await Site(table.campaigns, table.campaign).signed_in(wren)
            paths = (
                "world",
                "world?entry=pask",
                "world?entry=wolf",
                f"world?entry={PLANTED}",
                "earlier?words=pask+goat",
            )
            pages = [Markup((await browser.get(path)).text, "live") for path in paths]
            lines = (
                "world",
                "world list",
                "world show Pask",
                "world show Wolf",
                f"world show {PLANTED}",
                "recall goat",
                f"recall {PLANTED} wolf",
            )
            answers = [table.take(wren, line) for line in lines]
            seen.append(
                (
                    archive_of(table),
                    [(each.screen.text, each.controls) for each in pages],
                    [(re.sub(r"key=\S+", "", each.text), each.confidential) for each in answers],
                )
            )
            assert bool(hits_for(PLANTED, table.campaign, table.campaign.storyteller)) is bool(secrets)
    (files, *rest), (same_files, *same_rest) = seen
    assert {path for path in files.keys() | same_files if files.get(path) != same_files.get(path)} == set()
    assert rest == same_rest
    assert "Pask" in seen[0][2][2][0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_game_has_the_world(database, system):
    table = Table(database, system=system)
    wren = table.player("Wren")
    table.st("world add person Old Pask note:A ferryman secret:A spy aka:Pasko hidden:yes")
    assert "Pask" not in table.take(wren, "world list").text
    assert "A ferryman" in table.st("world reveal Pasko").text
    table.st("quest add Pay him with:Pask")
    table.st("world edit ferryman state:dead name:Pask the Elder")
    shown = table.take(wren, "world show Pasko").text
    assert [part in shown for part in ("Pask the Elder", "dead", "Pay him", "spy")] == [True, True, True, False]
    assert "spy" in table.st("world show Pasko").text
    table.st("world remove Pasko")
    assert "Pask" not in table.st("world list").text


def test_contacts_figures_foes_and_speakers_are_entries_and_follow_them(table):
    for line in (
        "feature contacts on",
        "contact add Old Pask is:a wary ferryman",
        "standing npc Old Pask Coin Trusted",
        "standing outsider Ulf faction:Raiders",
        "foe add Raider count:2",
        "foe roll Raider",
        "say Halt npc:Guard",
        "foe add Troll",
    ):
        table.st(line)
    entries = World(table.game, table.player("Wren")).entries.values()
    assert sorted((each.name, each.kind) for each in entries) == [
        ("Guard", "person"),
        ("Old Pask", "person"),
        ("Raider", "person"),
        ("Raiders", "faction"),
        ("Ulf", "person"),
    ]
    assert "Guard" not in [each.name for each in World(table.game, None).entries.values()]
    assert "Old Pask" in table.st("contact show ferryman").text
    table.st("world edit Pask name:Pasko")
    assert ("Pasko, a wary" in table.st("contact show Pasko").text, table.snapshot().diagram.people[0].name) == (
        True,
        "Pasko",
    )
    assert table.st("world list person").text.count("Pask") == 1


def test_a_players_entry_is_a_request_and_cannot_displace_a_hidden_one(table):
    wren = table.player("Wren")
    table.st("world add place The Mill note:Haunted")
    first, second = (table.take(wren, f"world add place {name} note:Nice").action for name in ("The Inn", "The Mill"))
    assert [type(each.lead) for each in (first, second)] == [Requested] * 2
    table.st(f"approve {first.number}")
    assert "hidden entry" in table.refusal("st", f"approve {second.number}")
    assert [(each.name, str(each.note)) for each in World(table.game, None).entries.values()] == [("The Inn", "Nice")]


async def test_a_handout_with_its_picture_can_go_to_one_player(table):
    for name in ("Mara", "Bran"):
        table.character(name)
    wren, odo = table.player("Wren", "Mara"), table.player("Odo", "Bran")
    table.st("world add thing The letter note:Come alone")
    picture_entry(table.campaign, table.campaign.storyteller, str(id_for("The letter")), BytesIO(png(0)))
    table.st("world reveal letter to:Mara")
    notice = table.take(wren, "notices").card
    assert ("Come alone" in str(notice), "letter" in table.take(odo, "world list").text) == (True, False)
    site = Site(table.campaigns, table.campaign)
    readers = [await site.signed_in(wren), await site.signed_in(odo), await site.viewer()]
    assert [(await each.get(f"art/{notice.picture.art}.jpg")).status_code for each in readers] == [200, 404, 404]


def test_a_name_links_where_it_is_capitalised_and_once_in_a_passage(table):
    for name in ("person Old Pask aka:the ferryman", "person Hope", "place The North Sluice"):
        table.st(f"world add {name} hidden:no")
    link = Names(World(table.game, None)).linker("{}")
    linked = re.findall(
        r'href="(.*?)">(.*?)<', link("I hope <Pask> is at the north sluice. Pask, the ferryman, has Hope.")
    )
    assert linked == [("old-pask", "Pask"), ("the-north-sluice", "north sluice"), ("hope", "Hope")]


def test_a_chapter_reads_in_order_and_leaves_out_the_set_up(table):
    table.character("Mara")
    for line in (
        "fortune Cohesion 1",
        "session start The ford",
        "say It rains.",
        "roll str as:Mara faces:2 omen:10",
        "roll str as:Mara faces:8 omen:10 note:She holds",
        "say It stops.",
        "session end",
        "journal add We crossed.",
        "say Days pass.",
        "session start",
    ):
        table.st(line)
    page = words_on(table, "sessions/1/story.html")
    places = [
        page.find(each)
        for each in ("We crossed.", "It rains.", "1 roll", "She holds", "It stops.", "Next: The days between")
    ]
    assert (places == sorted(places), min(places) > 0, "Cohesion" in page) == (True, True, False)
    assert "Days pass." in words_on(table, "sessions/2/before.html")


def test_a_long_chapter_is_cut_into_pages(table, monkeypatch):
    monkeypatch.setattr("projections.story.chapters.PASSAGES_TO_A_PAGE", 2)
    for number in range(5):
        table.st(f"say Line{number}")
    pages = [words_on(table, f"sessions/1/before{suffix}.html") for suffix in ("", "-2", "-3")]
    assert [re.findall(r"Line(\d)", each) for each in pages] == [["0", "1"], ["2", "3"], ["4"]]


def test_the_demos_archive_is_whole_and_its_feed_and_epub_are_well_formed(database):
    files = dict(archive_files(open_demo(campaigns_on(database)), "https://ford.example/"))
    assert broken_links(files) == []
    titles = ElementTree.fromstring(files["feed.xml"]).findall("{*}entry/{*}title")
    assert [each.text for each in titles] == ["What the ferryman carried", "The toll-men’s ladder"]
    book = ZipFile(BytesIO(files["book.epub"]))
    parts = [ElementTree.fromstring(book.read(name)) for name in book.namelist() if name.endswith((".xhtml", ".opf"))]
    assert (book.namelist()[0], "lower hinge" in " ".join(text for each in parts for text in each.itertext())) == (
        "mimetype",
        True,
    )
    assert not any(b"widow" in each for each in [*files.values(), *map(book.read, book.namelist())])
