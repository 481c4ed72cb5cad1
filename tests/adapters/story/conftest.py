import pytest

from tests.support.story_table import story_table


@pytest.fixture
async def both(database, monkeypatch):
    monkeypatch.setattr("services.chat.listening.HELD_SECONDS", 0.01)
    async with story_table(database) as table:
        yield table
