"""The game master's turn, in a small rule system that fills it with moves of its own."""

import pytest

from domain.core.cast import persona
from domain.core.engine import order
from services.assistant.part import COPILOT, GAME_MASTER
from services.commands.intents import Pressed
from services.features.core.part import TABLE
from services.features.tools.part import TOOLS
from services.systems.moves import Move, Sample, one_of
from services.systems.system import Part, System, Systems
from tests.support.ferry import IS_NIGHT, RULES
from tests.support.model_stand_in import Status, move
from tests.support.table import Table


def gm_move(name, orders, **more):
    return Move(name=name, purpose=name, samples=[Sample(name)], orders=orders, runs_the_game=True, **more)


MOVES = [
    gm_move(
        "call",
        lambda values, context: [order("ask dice", who=persona(context), expression=values["dice"])],
        fields=lambda context, words: {"dice": one_of(["1d6", "2d6"])},
    ),
    gm_move("night", lambda values, context: [order("nightfall")]),
    gm_move("describe", lambda values, context: []),
    gm_move("overreach", lambda values, context: [order("settings", name="Mine")]),
]
SOLO = Systems(System("solo", (RULES, Part((), {}, moves=MOVES), TOOLS, COPILOT, GAME_MASTER, TABLE)))


@pytest.fixture
def table(database):
    table = Table(database, system="solo", systems=SOLO)
    table.wren = table.player("Wren")
    table.take(table.wren, "create Mara")
    assert "not the game master" in table.refusal("Mara", "do I row")
    assert "now the game master" in table.st("settings ai:solo").text
    table.st("note add SECRETplot")
    return table


def button(table, action, label):
    return Pressed(next(each.control for each in table.campaign.card_for(action).buttons if each.label == label))


async def test_it_rules_and_resolves_and_only_then_narrates_what_was_stored(table, ask, model):
    reply = await ask(table.wren, "do I wait for dark", move("night"), "The stars come out.")
    resolved = table.campaign.ledger.numbered(reply.number - 1)
    assert (table.game[IS_NIGHT], resolved.agency, reply.lead.reply.stored) == (True, "assistant", (resolved.number,))
    assert resolved.lead.told() in model.requests[-1]
    assert str(table.campaign.card_for(reply)).startswith("Told by the AI\nThe stars come out.")
    assert "SECRET" not in " ".join(model.requests)


async def test_the_players_roll_waits_for_their_tap_and_is_told_afterwards(table, ask, model):
    waiting = await ask(table.wren, "do I leap", move("call"), {"dice": "2d6"})
    assert (table.dice.thrown, len(model.requests), waiting.lead.reply.prose) == (0, 2, "")
    table.dice.load(5, 6)
    told = await ask(table.wren, f"answer {waiting.lead.reply.awaits}", "With 11 you clear it.")
    assert (told.lead.reply.prose, "I leap" in model.requests[-1]) == ("With 11 you clear it.", True)


async def test_tell_it_again_replaces_the_prose_and_keeps_the_rest(table, ask):
    first = await ask(table.wren, "do I wait", move("night"), "Dark.")
    second = await ask(table.wren, button(table, first, "Tell it again"), "Darker.")
    assert table.campaign.card_for(first).body == (f"Told again in #{second.number}.",)
    assert (second.lead.reply.prose, second.lead.reply.stored, table.game[IS_NIGHT]) == ("Darker.", (), True)


async def test_not_what_i_meant_reverts_the_turn(table, ask, model):
    st = table.campaign.storyteller
    reply = await ask(table.wren, "do I wait", move("night"), "Dark.")
    panel = table.take(st, button(table, reply, "That’s not what I meant")).card
    table.take(st, Pressed(panel.buttons[0].control))
    await model.job_for(table.campaigns).take_turns("ford")
    assert (table.game[IS_NIGHT], table.campaign.card_for(reply).reverted, len(model.requests)) == (False, True, 2)


async def test_a_failed_narration_is_retried_without_acting_twice(table, ask):
    failed = await ask(table.wren, "do I wait", move("night"), Status(500))
    told = await ask(table.wren, button(table, failed, "Retry"), "Dark.")
    assert (failed.lead.reply.stored, told.lead.reply.stored, told.lead.reply.prose) == (
        (failed.number - 1,),
        (),
        "Dark.",
    )


async def test_no_move_reaches_the_settings(table, ask):
    reply = await ask(table.wren, "do I take over", move("overreach"))
    assert (bool(reply.lead.reply.refusal), reply.lead.reply.stored, table.snapshot().name) == (True, (), "The Ford")
