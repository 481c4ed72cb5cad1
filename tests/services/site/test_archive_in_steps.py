"""An archive grows with what happened, and is the same however many builds it took."""

import pytest

from services.site import archiving
from services.site.publishing import build
from tests.support.public import archive_of, broken_links, files_in
from tests.support.random_play import RandomPlay
from tests.support.web_client import Site


@pytest.fixture
def built(table, tmp_path):
    def rebuilt():
        build(table.campaign, tmp_path / "www", "https://ford.example/")
        return files_in(tmp_path / "www")

    return rebuilt


@pytest.fixture
def three_evenings(table, built):
    table.load(characters=[{"name": "Mara"}, {"name": "Bran"}])
    for line in ("trait add Mara Cursed", "trait add Bran Lame", "trait add Bran Proud"):
        for each in ("session start", line, "session end"):
            table.st(each)
        built()


def test_after_any_play_a_rebuild_gives_what_a_first_build_would(table, built):
    play = RandomPlay(table, seed=6, favouring={"session start", "session end", "strike text"})
    for _ in range(5):
        for _ in range(130):
            play.step()
        assert built() == archive_of(table)
    assert ("sessions/3/index.html" in built(), broken_links(built())) == (True, [])


@pytest.mark.parametrize("line", ["strike text Cursed", "settings name:Elsewhere", "revert 9"])
def test_what_changes_the_past_changes_its_pages(table, built, three_evenings, line):
    before = built()
    table.st(line)
    assert before["sessions/3/sheets/bran.html"] + before["sessions/1/sheets/mara.html"] != (
        built().get("sessions/3/sheets/bran.html", b"") + built()["sessions/1/sheets/mara.html"]
    )
    assert built() == archive_of(table)


def test_a_page_that_was_altered_or_deleted_is_drawn_again(table, built, three_evenings, tmp_path):
    (tmp_path / "www/sessions/1/sheets/mara.html").write_text("scribbled")
    (tmp_path / "www/sessions/2/story.html").unlink()
    assert built() == archive_of(table)


def test_a_rebuild_draws_no_page_of_an_earlier_game_session(table, built, three_evenings, monkeypatch):
    drawn, draw = [], archiving.draw
    monkeypatch.setattr(archiving, "draw", lambda page, path: drawn.append(path) or draw(page, path))
    for line in ("session start", "trait add Mara Wise", "session end"):
        table.st(line)
    built()
    # The story before it gains a link to the next.
    assert {path for path in drawn if path.startswith(("sessions/1", "sessions/2", "sessions/3"))} == {
        "sessions/3/story.html"
    }


async def test_a_sheet_is_kept_where_it_changed_and_can_be_read_as_of_any_game_session(table, built, three_evenings):
    files = built()
    assert [path for path in sorted(files) if path.endswith("sheets/mara.html")] == [
        "sessions/1/sheets/mara.html",
        "sheets/mara.html",
    ]
    assert b'href="../../sessions/1/sheets/mara.html"' in files["sessions/3/index.html"]
    viewer = await Site(table.campaigns, table.campaign).viewer()
    then = [(await viewer.get(f"sessions/{number}/sheets/bran.html")).text for number in (1, 2, 3)]
    assert [("Lame" in page, "Proud" in page) for page in then] == [(False, False), (True, False), (True, True)]
    assert "Cursed" in (await viewer.get("sessions/3/sheets/mara.html")).text
