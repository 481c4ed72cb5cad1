import re

import pytest

from domain.table.refusal import Refusal
from services.site.archive_folder import MANIFEST, write_archive
from tests.support.public import archive_of, broken_links, words_on
from tests.support.random_play import RandomPlay
from tests.support.table import hall_on

AWKWARD = ["<script>alert(1)</script>", "../../etc/passwd", "🐺", "🦊", "Сольвейг", "狼", "Ase", "Åse", "ASE", "Con"]


def test_whatever_is_played_the_archive_has_no_broken_link_and_is_the_same_each_time(table, database):
    play = RandomPlay(table, seed=4, favouring={"session start", "session end"})
    for _ in range(900):
        play.step()
    files = archive_of(table)
    assert any(path.startswith("sessions/3/sheets/") for path in files)
    assert broken_links(files) == []
    table.campaign = hall_on(database).open(table.campaign.slug)
    assert archive_of(table) == files


def test_awkward_names_give_safe_and_distinct_pages(table):
    table.load(characters=[{"name": name} for name in AWKWARD])
    files, pages = archive_of(table), {sheet.name: sheet.page for sheet in table.snapshot().characters}
    assert all(re.fullmatch("[a-z0-9-]+", page) and page != "con" for page in pages.values())
    assert all(words_on(table, f"sheets/{pages[name]}.html").startswith(f"{name} · The Ford") for name in AWKWARD)
    assert not any(b"<script" in content for path, content in files.items() if path.endswith(".html"))
    assert broken_links(files) == []


def test_pages_have_link_previews_and_are_noindex_until_the_storyteller_says_otherwise(table):
    table.character("Mara", concept="A “ferryman’s” widow")
    page = archive_of(table)["sheets/mara.html"].decode()
    tags = ('og:title" content="Mara"', 'content="A “ferryman’s” widow"', '"https://ford.example/cover.png"', "noindex")
    assert all(tag in page for tag in tags)
    table.st("settings indexed:yes")
    assert b"noindex" not in archive_of(table)["sheets/mara.html"]


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes()
        for p in folder.rglob("*")
        if p.is_file() and p.name != MANIFEST
    }


@pytest.fixture
def folder(tmp_path):
    write_archive(tmp_path / "site", "ford", [("index.html", b"old"), ("sheets/gone.html", b"old")])
    (tmp_path / "site" / "mine.txt").write_bytes(b"mine")
    return tmp_path / "site"


def test_it_replaces_an_earlier_archive_and_leaves_other_files(folder):
    write_archive(folder, "ford", [("index.html", b"new")])
    assert (contents(folder), (folder / "sheets").exists()) == ({"index.html": b"new", "mine.txt": b"mine"}, False)


@pytest.mark.parametrize(
    ("where", "slug", "path", "why"),
    [
        (".", "ford", "mine.txt", "is in the way"),
        (".", "mill", "index.html", "another campaign"),
        ("..", "ford", "index.html", "holds other files"),
        ("mine.txt", "ford", "index.html", "could not be written"),
    ],
)
def test_it_refuses_to_write_over_anything_else(folder, where, slug, path, why):
    before = contents(folder.parent)
    with pytest.raises(Refusal, match=why):
        write_archive(folder / where, slug, [("a.html", b"new"), (path, b"new")])
    assert contents(folder.parent) == before


def test_a_manifest_cannot_point_outside_its_folder(folder):
    (folder.parent / "diary.txt").write_bytes(b"mine")
    (folder / MANIFEST).write_text('{"slug": "ford", "files": ["../diary.txt"]}')
    write_archive(folder, "ford", [("new.html", b"new")])
    assert (folder.parent / "diary.txt").exists()
