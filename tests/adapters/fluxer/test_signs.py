"""One reaction has one meaning, in a channel and in a direct message."""

import pytest

from adapters.fluxer.drawing import message_of
from adapters.fluxer.keys import LEGENDS, public_keys
from adapters.fluxer.typed import OVERHEARD
from services.cards.model import Button, Card
from tests.support.fluxer_server import legend, text
from tests.support.fluxer_stand_in import STORYTELLER_ROLE


def test_a_button_has_its_commands_sign_once_and_otherwise_a_letter():
    signs = {"Oppose": "⚔️", "Oppose with options": "⚔", "Join · the ford": "🌊", "Harm": ""}
    card = Card("A roll", buttons=tuple(Button(label, "run|roll|", sign=sign) for label, sign in signs.items()))
    shown = legend(message_of(card, public_keys(card)))
    assert shown == {"Oppose": "⚔️", "Oppose with options": "🇴", "Join · the ford": "🌊", "Harm": "🇭"}


async def test_a_panels_done_is_not_the_sign_of_revert(server):
    await server.say(server.wren, "!roll str")
    keys = legend(await server.say(server.wren, "!roll"))
    revert = server.campaign.system.catalogue["revert"].sign
    assert (keys["Done"], revert, revert in keys.values()) == ("🆗", "↩️", False)
    assert all(label.startswith("More (") for label, sign in keys.items() if sign == "➡️")


async def test_a_legend_stored_with_an_older_sign_still_works(server):
    panel = await server.say(server.wren, "!roll")
    stored = server.campaigns.store.get(LEGENDS, panel["id"])
    keys = tuple(key.model_copy(update={"emoji": "↩️"}) if key.label == "Done" else key for key in stored.keys)
    server.campaigns.store.put(LEGENDS, panel["id"], stored.model_copy(update={"keys": keys}))
    assert "Done" not in legend(await server.tap(server.wren, panel, "↩️"))


async def test_only_a_command_in_a_direct_message_gets_a_receipt(server):
    assert await server.say(server.wren, "!roll str") is None
    assert "#5 is on the record" in text(
        await server.say(server.wren, "!roll str audience:public", place=f"dm{server.wren['id']}")
    )


@pytest.fixture
async def letter(server):
    """The Storyteller's copy of a hidden roll."""
    await server.say(server.st, "!requests")
    await server.say(server.wren, "!dice d6 audience:storyteller")
    return server.direct(server.st)[-1]


async def test_a_letters_reaction_works(server, letter):
    assert letter["reactions"][legend(letter)["Reveal"]] == ["1"]
    assert "#4 is on the record" in text(await server.tap(server.st, letter, "Reveal"))
    assert "d6" in text(server.card(4))


@pytest.mark.parametrize("has_left", [False, True])
async def test_a_letters_reaction_is_checked_against_the_server(server, letter, has_left):
    server.fluxer.members[server.st["id"]]["roles"].remove(STORYTELLER_ROLE)
    if has_left:
        del server.fluxer.members[server.st["id"]]
    answer = text(await server.tap(server.st, letter, "Reveal"))
    assert ("no longer on the server" in answer, server.campaign.game.public_actions) == (has_left, 3)


async def test_a_letters_reaction_does_not_reach_a_campaign_bound_since(server, letter):
    await server.say(server.manager, "!unbind")
    await server.say(server.manager, f"!bind <@&{STORYTELLER_ROLE}> The Barn")
    assert "no longer played" in text(await server.tap(server.st, letter, "Reveal"))


@pytest.mark.parametrize(
    ("line", "is_warned"),
    [("!draft skill slash 2", True), ("!draft skill slash 9", True), ("!draft omen", False), ("!draft skill", False)],
)
async def test_draft_numbers_typed_in_the_open_are_warned_of_in_private(server, line, is_warned):
    await server.say(server.wren, "!create Ysolde")
    await server.say(server.wren, line)
    assert (OVERHEARD in text(server.direct(server.wren)[-1])) == is_warned
    assert not any(OVERHEARD in text(each) for each in server.fluxer.cards())


async def test_the_secret_part_of_a_public_action_is_warned_of(server):
    await server.say(server.st, "!omen set 4 Wolves")
    await server.say(server.st, "!omen set 4 Traitors hidden:yes", place=f"dm{server.st['id']}")
    assert OVERHEARD in text(await server.say(server.st, "!omen clear 4"))
    assert OVERHEARD not in text(server.fluxer.cards()[-1])


async def test_an_ordinary_refusal_is_not_warned_of(server):
    assert OVERHEARD not in text(await server.say(server.wren, "!roll nonsense"))
