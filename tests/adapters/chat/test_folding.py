"""A request and its decision are one card, wherever that card can be edited."""

from services.delivery.bindings import CURSORS
from services.delivery.posted import POSTED


async def test_a_decision_edits_its_request_and_posts_nothing(chat):
    await chat.give("Wren", "item add", name="Spear")
    await chat.give("st", "approve", id="4")
    await chat.give("Odo", "roll", foundation="str")
    assert (chat.footers()[2:], "Approved" in chat.text(4)) == (["#4", "#6"], True)


async def test_a_decision_delivered_again_after_a_crash_still_posts_nothing(chat):
    await chat.give("Wren", "item add", name="Spear")
    store = chat.server.campaign.store
    ((key, cursor),) = store.all(CURSORS).items()
    await chat.give("st", "approve", id="4")
    store.put(CURSORS, key, cursor)
    await chat.give("Odo", "roll", foundation="str")
    assert (chat.footers()[2:], len(chat.direct("Wren"))) == (["#4", "#6"], 1)


async def test_a_decision_has_its_own_card_where_the_request_was_deleted(chat):
    await chat.give("Wren", "item add", name="Spear")
    await chat.delete(4)
    await chat.give("st", "approve", id="4")
    assert (chat.footers()[2:], "#4 is approved" in chat.text(5)) == (["#5"], True)


async def test_a_decision_has_its_own_card_where_the_request_cannot_be_edited(chat):
    await chat.give("Wren", "item add", name="Spear")
    chat.refuse_edits()
    await chat.give("st", "deny", id="4")
    assert (chat.footers()[2:], "#4 is denied" in chat.text(5)) == (["#4", "#5"], True)


async def test_a_decision_has_its_own_card_in_a_channel_that_never_had_the_request(chat):
    await chat.give("Wren", "item add", name="Spear")
    store = chat.server.campaign.store
    for key in store.all(POSTED):
        store.discard(POSTED, key)
    await chat.give("st", "approve", id="4")
    assert "#4 is approved" in chat.text(5)
