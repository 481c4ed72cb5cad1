"""The AI in the Crawler: it drafts a sheet, speaks as the dungeon, and runs a solo crawl."""

import pytest

from domain.core.requests import waiting
from tests.support.crawler_table import crawler_table
from tests.support.model_stand_in import move
from tests.support.table import verified


@pytest.fixture
def table(database):
    table = crawler_table(database)
    table.st("settings ai:copilot physical-dice:off")
    return table


async def test_a_draft_waits_with_its_warnings_can_be_edited_and_drops_nothing(table, ask):
    sword = {"who": "Mara", "name": "Fire sword", "damage": "4d6+3", "stat": "STR", "to_hit": "+5"}
    await ask("Mara", "ai Add a fire sword that does 4d6+3 damage, +5 to hit", move("add attack"), sword)
    (number,), st = waiting(table.game), table.campaign.storyteller
    assert all(each in str(table.card(number)) for each in ("Fire sword (STR +3, 4d6+3)", "Warning: it averages 17"))
    assert len(table.sheet("Mara").attacks) == 1
    table.press(st, table.press(st, table.card(number), "Edit").card, "Confirm", damage="2d6")
    assert [str(each.attack) for each in table.sheet("Mara").attacks] == [
        "Axe (STR +2, 1d8)",
        "Fire sword (STR +3, 2d6)",
    ]


async def test_a_drafted_backstory_goes_after_what_was_written_and_shows_both(table, ask):
    table.mara("bio backstory She was a vet.")
    await ask("Mara", "ai I fear geese", move("write story"), {"who": "Mara", "entry": "backstory", "text": "Geese."})
    (number,) = waiting(table.game)
    assert "She was a vet. → She was a vet. Geese." in str(table.card(number))


async def test_it_speaks_in_the_voice_that_is_tuned_and_the_companion_in_its_own(table, ask, model):
    table.st("tune snark:10 cruelty:0 companion:Moth nature:a tired owl")
    await ask("Mara", "@ai nice place", move("banter"), "Thank you.")
    assert all(each in model.requests[-1] for each in ("witheringly sarcastic", "kind"))
    reply = await ask("Mara", "@pet hello", "Hoo.")
    assert "You are Moth, a tired owl" in model.requests[-1]
    assert str(table.campaign.card_for(reply)).startswith("Moth, voiced by the AI\nHoo.")


async def test_unaddressed_it_is_asked_for_fewer_than_one_message_in_twenty(table, ask, model):
    table.st("tune verbosity:10")
    for _ in range(15):
        table.fight("Rat hb:1 evade:1")
        table.st("mob damage Rat 1")
        await model.job_for(table.campaigns).take_turns("ford")
    spoken = sum(action.lead.stored_as == "ai.replied.2" for _, action in table.campaign.ledger.read())
    assert 2 <= spoken < table.game.public_actions / 20


async def test_as_game_master_it_picks_a_legal_move_and_the_roll_waits_for_the_player(table, ask, model):
    table.fight("Rat hb:9", "Cave Bear hb:30")
    table.st("settings ai:solo")
    thrown = table.dice.thrown
    await ask("Mara", "do I chop the bear", move("attack"))
    assert ("go on" in model.requests[0], table.dice.thrown) == (False, thrown)
    table.dice.load(19, 5)
    await ask("Mara", "answer", "Thunk.")
    assert (table.hb("Cave Bear"), "Mara hits Cave Bear, with Axe." in model.requests[-1]) == (25, True)


async def test_a_random_model_breaks_no_rule_and_is_told_no_secret(table, ask, model, database):
    table.st("mob add SECRETbeast")
    table.st("settings ai:solo")
    for line in ("do something", "ai something", "companion something") * 8:
        await ask("Mara", line)
    assert ("SECRET" in " ".join(model.requests), bool(verified(database, "ford"))) == (False, True)
