"""Recap reels, from the engine or the model."""

import pytest

from domain.core.requests import waiting


@pytest.fixture
def table(table):
    table.st("feature reels on")
    for line in (
        "quest add Find the bell",
        "quest add Pay Grendel",
        "quest done bell",
        "note add SECRETplot",
        "strike text Grendel",
    ):
        table.st(line)
    return table


def test_the_engine_tells_the_public_story_and_one_tap_plays_it_for_the_table(table):
    st = table.campaign.storyteller
    played = str(table.press(st, table.take(st, "reel").card, "Play it for the table").posted)
    assert played.startswith("Previously, in The Ford…")
    assert [each in played for each in ("“Find the bell” is done", "Still to do: Pay ███", "SECRET", "Grendel")] == [
        True,
        True,
        False,
        False,
    ]
    assert table.take(table.wren, "reel").card.buttons == ()


async def test_the_models_reel_is_a_draft_made_from_public_facts(table, model):
    table.st("settings ai:copilot")
    st = table.campaign.storyteller
    model.says("A bell was found!")
    prompt = table.press(st, table.take(st, "reel").card, "Have the AI write it").action
    await model.job_for(table.campaigns).reply_to("ford", prompt.number)
    (draft,) = waiting(table.game).values()
    assert (draft.wanted.values["text"], "SECRET" in model.requests[-1]) == (
        "Previously, in The Ford… A bell was found!",
        False,
    )
