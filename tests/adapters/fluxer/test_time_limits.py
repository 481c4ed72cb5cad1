"""A request that hangs is given up after 30 seconds, and what it may have sent is not sent twice."""

import pytest

from tests.support.clock import skip_ahead
from tests.support.fluxer_server import text, until


async def hang_on(server, route, user, line, *, arrives):
    """Returns once the bot has given up, and Fluxer has forgotten the request's nonce."""
    server.fluxer.hang(route, after_doing_it=arrives)
    await server.fluxer.say(user, line)
    await until(lambda: server.fluxer.hanging)
    server.fluxer.nonces.clear()
    skip_ahead(30)
    await server.settle()


async def try_again(server):
    server.bot.chat.outbox.wake(server.campaign.slug)
    await server.settle()


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_card_whose_send_hangs_is_posted_once_and_the_channel_goes_on(server, arrives):
    await hang_on(server, "create", server.wren, "!roll str", arrives=arrives)
    await try_again(server)
    await server.say(server.odo, "!roll dex")
    assert ("Mara" in text(server.card(4)), "Bran" in text(server.card(5))) == (True, True)


async def test_a_search_that_hangs_is_made_again(server):
    await hang_on(server, "create", server.wren, "!roll str", arrives=True)
    await hang_on(server, "read", server.st, "!whisper Mara Run", arrives=False)
    await try_again(server)
    await server.say(server.odo, "!roll dex")
    assert ("Mara" in text(server.card(4)), "Bran" in text(server.card(5))) == (True, True)


async def test_an_edit_that_hangs_is_made_again(server):
    await server.say(server.wren, "!item add Spear")
    await hang_on(server, "update", server.st, "!approve 4", arrives=False)
    await try_again(server)
    assert ("Approved." in text(server.card(4)), server.fluxer.cards()[-1] is server.card(4)) == (True, True)


async def test_an_answer_that_hangs_does_not_silence_its_player(server):
    await hang_on(server, "create", server.wren, "!help", arrives=False)
    assert "Mara rolls" in text(await server.say(server.wren, "!roll"))


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_letter_whose_send_hangs_is_looked_for_before_it_is_sent_again(server, arrives):
    await server.bot.chat.pause()
    await server.say(server.st, "!whisper Mara Run")
    await server.say(server.odo, "!roll dex")
    server.fluxer.hang("create", after_doing_it=arrives)
    # The card after it is refused, so the whole round is played again.
    server.fluxer.fail("create", 403)
    await server.bot.chat.resume()
    await until(lambda: server.fluxer.hanging)
    server.fluxer.nonces.clear()
    skip_ahead(30)
    await server.settle()
    await try_again(server)
    assert ["Run" in text(each) for each in server.direct(server.wren)] == [True]
    assert "No notice" in text(await server.say(server.wren, "!notices"))
