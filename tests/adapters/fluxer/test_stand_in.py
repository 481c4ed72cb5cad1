"""The stand-in holds every request to Fluxer's limits, and a breach fails the test even if the bot gets over it."""

import pytest

from adapters.fluxer import drawing
from tests.support.fluxer_limits import breaches
from tests.support.fluxer_server import fluxer_server


def embed(**fields):
    return {"embeds": [fields]}


def image(description="Dice", name="a.png"):
    return embed(image={"url": f"attachment://{name}", "description": description})


AT_AND_PAST_THE_LIMIT = {
    "content": ({"content": "x" * 4000}, {"content": "x" * 4001}),
    "content is 0": (embed(title="x"), {"embeds": []}),
    "nonce": (embed() | {"nonce": "n" * 32}, embed() | {"nonce": "n" * 33}),
    "embeds": ({"embeds": [{}] * 10}, {"embeds": [{}] * 11}),
    "title": (embed(title="🎲" * 128), embed(title="🎲" * 128 + "x")),
    "description": (embed(description="x" * 4096), embed(description="x" * 4097)),
    "footer": (embed(footer={"text": "x"}), embed(footer={"text": ""})),
    "color": (embed(color=0xFFFFFF), embed(color=0x1000000)),
    "alt text": (image("x" * 4096), image("x" * 4097)),
    "no image": (image(), image(name="a.svg")),
    "without its file": (image(), image() | {"attachments": []}),
    "not the uploads": (embed() | {"attachments": []}, embed() | {"attachments": [{"id": 0, "filename": "a.png"}]}),
    "no check": (embed(), embed(fields=[])),
}


@pytest.mark.parametrize("limit", AT_AND_PAST_THE_LIMIT)
def test_a_request_passes_at_a_limit_and_fails_just_past_it(limit):
    at, past = AT_AND_PAST_THE_LIMIT[limit]
    assert breaches("POST", "/v1/channels/1/messages", at) == []
    assert [limit in each for each in breaches("POST", "/v1/channels/1/messages", past)] == [True]


async def test_a_breach_that_the_bot_gets_over_still_fails_the_test(database, monkeypatch):
    async def bind():
        async with fluxer_server(database) as server:
            await server.bind()

    monkeypatch.setattr(drawing.markdown, "title_of", lambda card, limit: card.title and "x" * 257)
    with pytest.raises(AssertionError, match="title is 257"):
        await bind()
