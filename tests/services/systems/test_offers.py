"""However a game that runs itself is played, every button that it offers is accepted, and someone always has one."""

import random
from dataclasses import replace

import pytest

from domain.core.actions import record
from domain.core.commands import Command
from domain.core.engine import Code, MissingField, Refusal
from domain.core.requests import decide_or_ask
from services.cards.controls import read_control
from services.commands.intents import Pressed
from tests.support.random_play import RandomPlay, offers
from tests.support.table import LoadedDice, Table

pytestmark = pytest.mark.seeded


def refusal_of(table, actor, button):
    """On a copy of the game. A button that opens a form, or lacks a field, is not refused."""
    control, game = read_control(button.control), table.game.fork()
    context = replace(table.campaign.context(actor, game), dice=LoadedDice())
    if control.opens or not issubclass(table.system.catalogue[control.order.command], Command):
        return None
    try:
        events = decide_or_ask(table.system.catalogue.command_for(control.order, context), context)
        record(game, events, actor, context.now, "trial", secret_id=int)
    except MissingField:
        return None
    except Refusal as refusal:
        is_pressed_already = "already asked" in refusal.text
        return None if refusal.code is Code.LIMIT or is_pressed_already else f"{button.label}: {refusal.text}"
    return None


@pytest.mark.parametrize("system", ["crawler", "chaos"])
def test_every_button_that_is_offered_is_accepted_and_someone_has_one(database, system, request):
    is_soak, tried = request.config.getoption("soak"), set()
    for seed in range(6 if is_soak else 1):
        table = Table(database, f"seed-{seed}", system)
        table.switch_everything_on()
        play = RandomPlay(table, seed)
        for step in range(1200 if is_soak else 300):
            if not play.step()[1].action:
                continue
            offered = list(offers(table))
            assert [why for each in offered if (why := refusal_of(table, *each))] == [], (seed, step)
            assert offered
            tried |= {read_control(button.control).order.command for _, button in offered}
            actor, button = random.Random(step).choice(offered)
            table.take(actor, Pressed(button.control))
    assert len(tried) > 12
