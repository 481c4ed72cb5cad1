"""The book and the log of a game that keeps them, on the site, in the archive and as Markdown."""

from datetime import UTC, datetime, timedelta

import pytest

from services.site.archiving import archive_files
from services.site.edition import Edition
from services.site.play import play
from tests.support.chaos_table import chaos_table


@pytest.fixture
def table(database):
    table = chaos_table(database)
    for line in ("work", "accept", "test str faces:1,1,1", "rest long", "odds faces:6"):
        table.mara(line)
    return table


def markdown(table):
    return dict(Edition(table.campaign).markdown_files())


def day(table, number):
    return Edition(table.campaign).page(f"days/{number}.html").context["day"]


def test_the_book_has_a_page_to_a_turn_by_day(table):
    assert [len(day(table, number).leaves) for number in (1, 2)] == [3, 2]
    assert (day(table, 2).leaves[0].heading, Edition(table.campaign).page("days/3.html")) == (
        "Mara sleeps until morning.",
        None,
    )


def test_the_log_gives_each_beat_its_time_and_marks_changes_to_the_world(table):
    first, change, *_ = markdown(table)["log/day-1.md"].splitlines()[2:]
    assert first.startswith("- **morning** — Mara looks for work.")
    assert change.startswith("- *World change:* New in the Keep:")


def test_the_files_hold_the_sheet_the_world_the_tasks_and_the_house_rules(table):
    table.st("rule add Cocked dice are *thrown* again")
    files = markdown(table)
    assert list(files) == [
        "book.md",
        "character.md",
        "world.md",
        "journal.md",
        "tweaks.md",
        "log/day-1.md",
        "log/day-2.md",
    ]
    assert ("**STR:** 12" in files["character.md"], "### People" in files["world.md"]) == (True, True)
    assert ("## TODO\n\n- **" in files["journal.md"], r"\*thrown\*" in files["tweaks.md"]) == (True, True)


def test_nothing_reverted_secret_or_struck_is_in_any_file_of_the_archive(table):
    table.st(f"revert {table.mara('world add person UNDONE').action.number}")
    table.st("note add SECRET")
    table.st("settings story:public")
    table.mara("say Meet me at <b>STRUCK</b> lane")
    table.mara("world add place STRUCK lane")
    table.st("strike text STRUCK")
    files = dict(archive_files(table.campaign))
    assert [path for path, held in files.items() for word in (b"UNDONE", b"SECRET", b"STRUCK") if word in held] == []
    assert "&lt;b&gt;███" in files["days/2.html"].decode()
    assert {"book.html", "days/1.html", "world.md", "log/day-2.md"} <= files.keys()


def test_on_return_it_picks_up_with_a_previously(table):
    def pinned():
        return [each.title for each in play(table.campaign, table.campaign.storyteller, {}).context["pins"]]

    assert "Previously" not in pinned()
    table.now = datetime.now(UTC) + timedelta(hours=3)
    assert pinned()[0] == "Previously"
    assert "Previously: Mara has 7 of 7 Health. The job, for" in table.mara("odds").text
    assert ("Previously" in pinned(), "Previously" in table.mara("odds").text) == (False, False)
