import json
import os
import re
import resource
import subprocess
import sys
from contextlib import contextmanager

import pytest

from domain.core.cast import party
from domain.core.engine import Refusal
from services.site.archive_folder import MANIFEST, write_archive
from services.site.portraits import set_portrait
from tests.support.pictures import png
from tests.support.public import archive_of, broken_links, files_in, words_on
from tests.support.random_play import RandomPlay
from tests.support.table import campaigns_on

AWKWARD = ["<script>alert(1)</script>", "../../etc/passwd", "🐺", "🦊", "Сольвейг", "狼", "Ase", "Åse", "ASE", "Con"]


def test_whatever_is_played_the_archive_has_no_broken_link_and_is_the_same_each_time(table, database):
    play = RandomPlay(table, seed=5, favouring={"session start", "session end"})
    for _ in range(900):
        play.step()
    files = archive_of(table)
    assert any(path.startswith("sessions/3/sheets/") for path in files)
    assert broken_links(files) == []
    table.campaign = campaigns_on(database).open(table.campaign.slug)
    assert archive_of(table) == files


def test_awkward_names_give_safe_and_distinct_pages(table):
    table.load(characters=[{"name": name} for name in AWKWARD])
    files, pages = archive_of(table), {sheet.name: sheet.page for sheet in table.snapshot().characters}
    assert all(re.fullmatch("[a-z0-9-]+", page) and page != "con" for page in pages.values())
    assert all(words_on(table, f"sheets/{pages[name]}.html").startswith(f"{name} · The Ford") for name in AWKWARD)
    assert [path for path, content in files.items() if path.endswith(".html") and b"<script" in content] == [
        "search.html"
    ]
    assert broken_links(files) == []


def test_pages_have_link_previews_and_are_noindex_until_the_storyteller_says_otherwise(table):
    table.character("Mara", concept="A “ferryman’s” widow")
    page = archive_of(table)["sheets/mara.html"].decode()
    tags = ('og:title" content="Mara"', 'content="A “ferryman’s” widow"', '"https://ford.example/cover.png"', "noindex")
    assert all(tag in page for tag in tags)
    table.st("settings indexed:yes")
    assert b"noindex" not in archive_of(table)["sheets/mara.html"]


@pytest.fixture
def folder(tmp_path):
    write_archive(tmp_path / "site", "ford", [("index.html", b"old"), ("sheets/gone.html", b"old")])
    (tmp_path / "site" / "mine.txt").write_bytes(b"mine")
    return tmp_path / "site"


def test_it_replaces_an_earlier_archive_and_leaves_other_files(folder):
    write_archive(folder, "ford", [("index.html", b"new")])
    assert (files_in(folder), (folder / "sheets").exists()) == ({"index.html": b"new", "mine.txt": b"mine"}, False)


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
    before = files_in(folder.parent)
    with pytest.raises(Refusal, match=why):
        write_archive(folder / where, slug, [("a.html", b"new"), (path, b"new")])
    assert files_in(folder.parent) == before


def test_a_manifest_cannot_point_outside_its_folder(folder):
    (folder.parent / "diary.txt").write_bytes(b"mine")
    (folder / MANIFEST).write_text('{"slug": "ford", "files": ["../diary.txt"]}')
    write_archive(folder, "ford", [("new.html", b"new")])
    assert (folder.parent / "diary.txt").exists()


@contextmanager
def disk_that_cuts_files_at(size):
    earlier = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, earlier[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, earlier)


def test_a_full_disk_leaves_the_earlier_archive_whole_and_the_next_try_works(folder):
    before, pages = files_in(folder), {f"sheets/{n}.html": b"new" for n in range(50)}
    with disk_that_cuts_files_at(100), pytest.raises(Refusal, match="could not be written"):
        write_archive(folder, "ford", pages.items())
    assert (files_in(folder), json.loads((folder / MANIFEST).read_bytes())["slug"]) == (before, "ford")
    write_archive(folder, "ford", pages.items())
    assert files_in(folder) == pages | {"mine.txt": b"mine"}


@pytest.mark.parametrize("length", [0, 14, 60])
def test_an_archive_whose_manifest_is_cut_is_still_replaced_and_other_files_stay(table, tmp_path, length):
    folder, mine = tmp_path / "site", {"sheets/mine.html": b"mine", "portraits/me.jpg": b"mine"}
    table.character("Ann Mill")
    set_portrait(table.campaign, table.campaign.storyteller, party(table.game)[0], png())
    write_archive(folder, "ford", archive_of(table).items())
    for path, content in mine.items():
        (folder / path).write_bytes(content)
    os.truncate(folder / MANIFEST, length)
    for line in ("strike portrait Ann", "strike text Mill"):
        table.st(line)
    with pytest.raises(Refusal, match="another campaign, “ford”"):
        write_archive(folder, "fell", [("index.html", b"new")])
    write_archive(folder, "ford", archive_of(table).items())
    assert files_in(folder) == archive_of(table) | mine


def test_what_a_kill_left_half_written_is_cleared_by_the_next_archive(folder):
    script = (
        "import os, pathlib, sys; from services.site.archive_folder import write_archive\n"
        "def files(): yield 'half.html', b'half'; os._exit(9)\n"
        "write_archive(pathlib.Path(sys.argv[1]), 'ford', files())"
    )
    (temporary := folder.parent / "temporary").mkdir()
    killed = subprocess.run([sys.executable, "-c", script, folder], env=os.environ | {"TMPDIR": str(temporary)})
    write_archive(folder, "ford", [("index.html", b"new")])
    assert (killed.returncode, set(files_in(folder.parent))) == (9, {"site/index.html", "site/mine.txt"})
