from pathlib import PurePath

import pytest

from domain.core.engine import Refusal
from domain.tools.world.entries import ENTRIES, Kind
from domain.tools.world.knowing import World
from services.features.world.notes import read_note
from services.features.world.notes_folder import exported_notes, import_notes
from tests.support.pictures import png
from tests.support.table import Table

PASK = """---
Aliases: [The Ferryman, No]
tags: [npc/major]
faction: [[Factions/The Guild]]
status: alive
brother: "[[Ulf]]"
---
# Old Pask
Rows to [[The Mill#Wheel|the mill]]. ![[pask.png]] %%He is a spy.%%

> [!secret] Debts
> Owes [[Reeve]] money.

## GM notes
Dies in act two.
### How
By drowning.
## Looks
Grey.
"""


def write(folder, notes):
    for name, content in notes.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_a_note_is_read_with_its_properties_links_and_secrets():
    note = read_note(PurePath("Old Pask.md"), PASK)
    assert note[:4] == ("Old Pask", Kind.PERSON, ("The Ferryman", "No"), "Rows to the mill.\n\n**Looks**\nGrey.")
    assert note.secret == "He is a spy.\n\nDies in act two.\n**How**\nBy drowning.\n\nDebts\nOwes Reeve money."
    assert (note.state, note.within, note.picture) == ("alive", "The Guild", "pask.png")
    assert [each[:3] for each in note.ties] == [
        ("Reeve", "mentions", True),
        ("The Mill", "mentions", False),
        ("Ulf", "brother", False),
    ]


def world_of(table):
    world = World(table.game, table.campaign.storyteller)
    entries = {
        (e.name, e.kind, e.aliases, str(e.note), str(e.secret), e.condition, e.within, bool(e.picture))
        for e in world.entries.values()
    }
    return entries, {(str(each), each.is_hidden) for each in world.links}


def test_what_is_imported_is_hidden_and_an_export_imports_back_to_the_same_world(database, tmp_path):
    first, second = Table(database), Table(database, "other")
    notes = {
        "Old Pask.md": PASK,
        "Places/The Mill.md": "",
        "Factions/The Guild.md": "x",
        "pask.png": png(0),
        ".obsidian/a.md": "x",
    }
    assert import_notes(first.campaign, write(tmp_path / "vault", notes)) == (3, [])
    assert World(first.game, None).entries == {}
    for table in (first, second):
        table.character("Mara")
    for line in (
        'world add thread "A/B: [why]?" hidden:no note:"See [[this]] %% and ![x](y) of Old Pask"',
        'world add thing con note:"## Secret" secret:Mara',
        'world close A/B ending:"It: ended"',
        "world tie Mara to:Pask how:owes hidden:yes",
    ):
        first.st(line)
    import_notes(second.campaign, write(tmp_path / "export", dict(exported_notes(first.campaign))))
    assert world_of(second) == world_of(first)


def test_an_import_changes_nothing_that_has_been_revealed_and_a_bad_note_changes_nothing_at_all(table, tmp_path):
    table.st("world add thing Bell note:Bronze hidden:no")
    assert "has been revealed" in import_notes(table.campaign, write(tmp_path / "a", {"Bell.md": "Cursed"}))[1][0]
    with pytest.raises(Refusal, match=r"In Zed\.md, the front matter"):
        import_notes(table.campaign, write(tmp_path / "b", {"Axe.md": "Sharp", "Zed.md": "---\na: [\n---\n"}))
    assert [str(each.note) for each in table.game[ENTRIES].values()] == ["Bronze"]
