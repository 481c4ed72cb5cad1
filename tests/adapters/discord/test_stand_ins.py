"""The stand-ins hold every request to Discord's limits, and a breach fails the test even if the bot gets over it."""

import aiohttp
import pytest
from aiohttp.test_utils import TestServer

from adapters.discord import drawing
from tests.support.discord_limits import COMPONENTS_V2, breaches
from tests.support.discord_server import discord_server
from tests.support.discord_stand_in import CHANNEL, TOKEN, DiscordStandIn

OPTION = {"label": "Slash", "value": "slash"}
COMMAND = {"name": "roll", "description": "Roll."}


def message(*components, **more):
    return "/channels/1/messages", {"flags": COMPONENTS_V2, "components": list(components)} | more


def text(length):
    return {"type": 10, "content": "x" * length}


def buttons(*controls, label="Roll"):
    return {"type": 1, "components": [{"type": 2, "style": 1, "label": label, "custom_id": each} for each in controls]}


def select(**more):
    return message({"type": 1, "components": [{"type": 3, "custom_id": "skill", "options": [OPTION]} | more]})


def gallery(description="Dice", **more):
    item = {"media": {"url": "attachment://a.png"}, "description": description}
    return message({"type": 17, "components": [{"type": 12, "items": [item]}]}, **more)


def modal(title="Note", boxes=1, **more):
    parts = [{"type": 18, "label": "A", "component": {"type": 4, "custom_id": str(n)} | more} for n in range(boxes)]
    return "/interactions/1/t/callback", {"type": 9, "data": {"title": title, "custom_id": "c", "components": parts}}


def suggestions(count):
    return "/interactions/1/t/callback", {"type": 8, "data": {"choices": [{"name": "a", "value": "a"}] * count}}


def command(**more):
    return "/applications/1/commands", [COMMAND | more]


AT_AND_PAST_THE_LIMIT = {
    "all text": (message(text(2000), text(2000)), message(text(2000), text(2001))),
    "components": (message(*[text(1)] * 40), message(*[text(1)] * 41)),
    "content": (message(flags=0, content="x" * 2000), message(flags=0, content="x" * 2001)),
    "content beside": (message(text(1)), message(text(1), content="x")),
    "nonce": (message(text(1), nonce="n" * 25), message(text(1), nonce="n" * 26)),
    "row": (message(buttons(*"abcde")), message(buttons(*"abcdef"))),
    "repeated": (message(buttons("a"), buttons("b")), message(buttons("a"), buttons("a"))),
    "custom_id": (message(buttons("a" * 100)), message(buttons("a" * 101))),
    "button label": (message(buttons("a", label="x" * 80)), message(buttons("a", label="x" * 81))),
    "required select": (select(min_values=0, required=False), select(min_values=0)),
    "max_values": (select(max_values=1), select(max_values=2)),
    "options": tuple(select(options=[OPTION | {"value": str(n)} for n in range(count)]) for count in (25, 26)),
    "modal title": (modal("x" * 45), modal("x" * 46)),
    "modal items": (modal(boxes=5), modal(boxes=6)),
    "text box value": (modal(value="ab", max_length=2), modal(value="abc", max_length=2)),
    "choices": (suggestions(25), suggestions(26)),
    "valid name": (command(name="roll"), command(name="Roll")),
    "description": (command(description="x" * 100), command(description="x" * 101)),
    "alt text": (gallery("x" * 1024), gallery("x" * 1025)),
    "without its file": (gallery(), gallery(attachments=[])),
    "not the uploads": (message(text(1), attachments=[]), message(text(1), attachments=[{"id": 0, "filename": "a"}])),
    "no check": (("/channels/1", {"archived": False}), ("/guilds/1/bans/2", {})),
}


@pytest.mark.parametrize("limit", AT_AND_PAST_THE_LIMIT)
def test_a_request_passes_at_a_limit_and_fails_just_past_it(limit):
    at, past = AT_AND_PAST_THE_LIMIT[limit]
    assert breaches("POST", *at) == []
    assert [limit in each for each in breaches("POST", *past)] == [True]


async def test_a_breach_that_the_bot_gets_over_still_fails_a_test_under_simcord(database, monkeypatch):
    async def ask_for_help():
        async with discord_server(database) as server:
            await server.bind()
            answers.append((await server.st.slash(server.channel, "help")).response)

    answers = []
    monkeypatch.setattr(drawing, "shortened", lambda label, limit: label.ljust(limit + 1, "."))
    with pytest.raises(AssertionError, match="button label is 81"):
        await ask_for_help()
    assert answers[0].content


async def test_a_breach_fails_a_test_on_loopback():
    async def send_too_much():
        async with TestServer(DiscordStandIn().app) as http, aiohttp.ClientSession() as session:
            url, body = http.make_url(f"/channels/{CHANNEL}/messages"), {"content": "x" * 2001}
            await session.post(url, json=body, headers={"Authorization": f"Bot {TOKEN}"})

    with pytest.raises(AssertionError, match="content is 2001"):
        await send_too_much()
