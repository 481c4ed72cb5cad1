"""Table talk and narration."""

import pytest

from domain.tools.story.talk import LONGEST_SPEECH
from services.site.archiving import archive_files


@pytest.mark.parametrize(
    ("line", "speaker"),
    [("say The ice groans", ""), ("say The ice groans as:Mara", "Mara"), ("say The ice groans npc:Reeve", "Reeve")],
)
def test_the_storyteller_narrates_or_speaks_as_anyone(table, line, speaker):
    card = table.st(line).posted
    assert (card.title, card.body, card.is_speech) == (speaker, ("The ice groans",), True)


def test_a_player_speaks_as_their_character_and_as_no_npc(table):
    assert table.take(table.wren, "say Hold the rope").posted.title == "Mara"
    assert "Only the Storyteller" in table.take(table.wren, "say Halt npc:Reeve").objection


def test_narration_joins_the_chronicle_and_talk_does_not(table):
    table.st("session start")
    table.st("say The ice groans")
    table.take(table.wren, "say Pass the crisps")
    table.st("session end")
    archive = b" ".join(content for _, content in archive_files(table.campaign))
    assert (b"The ice groans" in archive, b"Pass the crisps" in archive) == (True, False)


def test_a_speech_has_a_limit(table):
    assert f"{LONGEST_SPEECH}" in table.refusal("st", f"say {'a' * (LONGEST_SPEECH + 1)}").replace(",", "")
