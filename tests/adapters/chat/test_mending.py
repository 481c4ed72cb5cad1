"""The bot edits its own cards when words on them are taken back."""

import pytest


@pytest.mark.parametrize(
    ("command", "values"), [("strike text", {"text": "Mill Lane"}), ("journal remove", {"entry": "Home"})]
)
async def test_a_posted_card_loses_the_words_that_are_taken_back(chat, command, values):
    await chat.give("Wren", "journal add", text="She lives in Mill Lane", title="Home")
    await chat.give("Odo", "dice", expression="d6")
    assert "Mill Lane" in chat.text(4)
    await chat.give("st", command, **values)
    await chat.settle()
    assert "Mill Lane" not in chat.text(4)
