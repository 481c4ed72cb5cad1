"""A card's picture follows its text, and never outlives what it shows."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from domain.core.cast import party
from services.cards.action_cards import ActionCards
from services.delivery import pictures
from services.site.portraits import set_portrait
from tests.support.either_chat import OnFluxer
from tests.support.pictures import png


def has_blue(picture):
    with Image.open(BytesIO(picture[1])) as image:
        return any(blue > 200 > red + green for _, (red, green, blue) in image.getcolors(1 << 24))


async def test_a_roll_gets_its_picture_with_alt_text_and_other_cards_get_none(chat):
    await chat.give("Wren", "roll", foundation="str")
    alt_text, file = chat.picture(4)
    assert ("Mara" in alt_text, file[:4], chat.picture(3)) == (True, b"\x89PNG", None)


async def test_the_portrait_is_shown_until_it_is_struck(chat):
    campaign = chat.server.campaign
    mara = next(each for each in party(campaign.game) if each.name == "Mara")
    set_portrait(campaign, campaign.storyteller, mara, png("blue"))
    await chat.give("Wren", "roll", foundation="str")
    assert has_blue(chat.picture(5))
    await chat.give("st", "strike portrait", character="Mara")
    await chat.give("Wren", "roll", foundation="str")
    assert (has_blue(chat.picture(5)), has_blue(chat.picture(6))) == (False, False)


async def test_an_edit_of_the_text_alone_keeps_the_picture_and_only_fluxer_needs_it_again(chat, monkeypatch):
    def card_for(self, action, context):
        card = plain(self, action, context)
        return replace(card, body=(*card.body, f"As of {context.game.public_actions}"))

    plain = ActionCards.card_for
    monkeypatch.setattr(ActionCards, "card_for", card_for)
    await chat.give("Wren", "roll", foundation="str")
    before = chat.picture(4)
    await chat.give("Odo", "roll", to="4", foundation="dex")
    uploads = 3 if isinstance(chat, OnFluxer) else 2
    assert ("As of 5" in chat.text(4), chat.picture(4), chat.uploads()) == (True, before, uploads)


async def test_the_tides_picture_follows_its_marker(chat):
    await chat.give("st", "tide open", name="The ford", a="6", b="12", size="small")
    before = chat.picture(4)
    chat.server.dice.load(8, 10)
    await chat.give("Wren", "roll", to="4", foundation="str")
    chat.server.dice.load(1, 1, 1, 10)
    await chat.give("st", "npc", name="Wolf", foundation="3", to="5")
    assert all(now != then for now, then in zip(chat.picture(4), before, strict=True))


async def test_a_reverted_roll_loses_its_picture(chat):
    await chat.give("Wren", "roll", foundation="str")
    await chat.give("st", "revert", id="4")
    assert ("reverted" in chat.text(4), chat.picture(4)) == (True, None)


async def test_where_files_are_forbidden_the_bot_asks_once_and_every_card_is_whole(chat):
    chat.forbid_files()
    before = chat.uploads()
    for _ in range(3):
        await chat.give("Wren", "roll", foundation="str")
    await chat.give("st", "revert", id="6")
    assert chat.footers()[2:] == ["#4", "#5", "#6 · reverted", "#7"]
    assert (chat.uploads() - before <= 1, [chat.picture(number) for number in (4, 5, 6)]) == (True, [None] * 3)


async def test_a_picture_that_cannot_be_drawn_costs_no_card_and_pictures_resume_after_the_pause(chat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "png_of", lambda *given: 1 / 0)
        patch.setattr(pictures, "PAUSE_AFTER_FAILURE", 0)
        await chat.give("Wren", "roll", foundation="str")
    await chat.give("Odo", "roll", foundation="str")
    assert (chat.picture(4), "Bran" in chat.picture(5)[0]) == (None, True)
