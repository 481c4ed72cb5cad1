"""An upload that fails, hangs or lands late holds up nothing, and leaves nothing stale."""

from copy import deepcopy

from services.chat import console
from services.delivery import pictures
from tests.support.clock import skip_ahead
from tests.support.fluxer_server import text, until


async def hang_an_upload(server):
    server.fluxer.hang("upload", after_doing_it=False)
    await server.fluxer.say(server.wren, "!roll str")
    await until(lambda: server.fluxer.hanging)


async def test_an_upload_that_hangs_makes_way_for_the_next_card_and_is_tried_again(server, monkeypatch):
    monkeypatch.setattr(pictures, "UPLOAD_SECONDS", None)
    await hang_an_upload(server)
    await server.say(server.odo, "!roll dex")
    assert [list(server.card(number)["files"]) for number in (4, 5)] == [["picture.png"]] * 2


async def test_an_upload_that_hangs_is_given_up_and_pictures_pause(server):
    await hang_an_upload(server)
    skip_ahead(pictures.UPLOAD_SECONDS)
    await server.settle()
    await server.say(server.odo, "!roll dex")
    assert ("Bran" in text(server.card(5)), server.fluxer.requests.count("upload")) == (True, 1)


async def test_a_failed_upload_is_not_sent_twice(server):
    server.fluxer.fail("upload", 429)
    await server.say(server.wren, "!roll str")
    assert (server.fluxer.requests.count("upload"), "Mara" in text(server.card(4))) == (1, True)


async def test_an_upload_that_lands_after_a_later_edit_is_put_right(server, monkeypatch):
    await hang_an_upload(server)
    late = {"embeds": deepcopy(server.card(4)["embeds"]), "files": {"picture.png": b""}}
    await server.say(server.st, "!revert 4")
    assert "reverted" in text(server.card(4))
    server.card(4).update(late)
    monkeypatch.setattr(pictures, "LANDING_SECONDS", 0)
    server.bot.chat.outbox.retry()
    await server.settle()
    assert ("reverted" in text(server.card(4)), server.card(4)["files"]) == (True, {})


async def test_waiting_cards_all_go_first_and_only_the_latest_get_pictures(server):
    for _ in range(10):
        console.speak(server.campaign, "Mara: roll str")
    server.fluxer.requests.clear()
    await server.say(server.odo, "!roll dex")
    sent = [each for each in server.fluxer.requests if each in ("create", "upload")]
    assert sent == ["create"] * 11 + ["upload"] * pictures.MOST_WAITING
    assert ("files" in server.card(14), "files" in server.card(4)) == (True, False)
