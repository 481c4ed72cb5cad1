"""NPCs who can be talked to, and remember."""

import pytest

from domain.tools.conversation import MEMORIES


@pytest.fixture
def table(table):
    table.st("feature contacts on")
    table.st("contact add Old Pask is:a wary ferryman greeting:Two coppers, or swim.")
    table.st("contact topic Pask ask:The toll answer:It went up with the river.")
    return table


def test_a_dialogue_button_gets_its_answer_and_the_card_offers_more(table):
    card = table.press(table.wren, table.take(table.wren, "contacts").card, "Old Pask").card
    answer = table.press(table.wren, card, "The toll").posted
    assert "Old Pask: “It went up with the river.”" in str(answer)
    assert [each.label for each in answer.buttons if each.is_for(table.wren)] == ["The toll", "Say anything…"]


def test_with_no_model_they_answer_from_their_topics_and_from_what_they_were_told(table):
    assert "went up with the river" in table.say("Mara", "talk Pask What about these tolls?").text
    assert "will remember" in table.say("Mara", "talk Pask The reeve hid the silver").text
    assert "Mara said, ‘The reeve hid the silver’" in table.say("Bran", "talk Pask Heard anything of silver?").text


def test_what_the_storyteller_says_as_them_they_stand_by(table):
    table.st("say I never saw the heron banner npc:Old Pask")
    assert "I said, ‘I never saw the heron banner’" in table.say("Mara", "talk Pask Whose banner is that?").text


def test_they_remember_the_last_50_things(table):
    for count in range(52):
        table.say("Mara", f"talk Pask Thing {count}")
    assert [len(each) for each in table.game[MEMORIES].values()] == [50]


async def test_a_model_answers_in_character_from_their_memory_and_is_told_of_no_unmet_contact(table, model):
    table.st("contact add SECRETspy is:SECRETnature hidden:yes")
    table.say("Mara", "talk Pask The reeve hid the silver")
    for count in range(5):
        table.say("Mara", f"talk Pask Weather {count}")
    table.st("settings ai:copilot")
    model.says("Under the floor, I heard.")
    prompt = table.act("Bran", "talk Pask Where is the silver?")
    card = table.campaign.card_for(await model.job_for(table.campaigns).reply_to("ford", prompt))
    assert all(each in model.requests[-1] for each in ("You are Old Pask, a wary ferryman", "The reeve hid the silver"))
    assert ("SECRET" in model.requests[-1], card.title) == (False, "Old Pask, voiced by the AI")
    assert card.buttons[0].label == "Say more…"


def test_a_hidden_contact_is_unknown_until_revealed(table):
    table.st("contact add SECRETspy hidden:yes")
    assert "SECRET" not in table.take(table.wren, "contacts").text + table.refusal("Mara", "talk spy hello")
    assert "SECRETspy" in table.press(table.campaign.storyteller, table.st("contacts").card, "Hidden contacts").text
    assert "Only the Storyteller" in table.refusal("Mara", "contact hidden")
    assert "You meet SECRETspy" in table.st("contact reveal SECRETspy").text


def test_switched_off_their_cards_lose_their_buttons(table):
    number = table.act("Mara", "talk Pask hello")
    table.st("feature contacts off")
    assert table.card(number).buttons == ()
