"""A model that answers at random runs a game, in a real process that is killed again and again."""

import json
import random
import time
from collections import Counter

import pytest

from domain.tools.ai.turns import OPEN_TURNS, Prompted, Replied
from tests.support.process import Program
from tests.support.table import campaigns_on

LIVES = 30


@pytest.mark.parametrize("system", ["chaos", "crawler"])
@pytest.mark.slow
def test_each_turn_ends_once_and_no_acknowledged_one_is_lost(database, model, tmp_path, system):
    program, chance, acknowledged = Program(tmp_path, **model.settings), random.Random(3), set()
    program.out("new", "ford", "--system", system)
    program.out("play", "ford", stdin="Mara: create Mara\nst: settings ai:solo\n")
    for _ in range(LIVES):
        with program.start("play", "ford", "--json") as process:
            process.stdin.write("Mara: do something bold\nMara: answer\n" * 100)
            process.stdin.flush()
            heard = [json.loads(process.stdout.readline()) for _ in range(chance.randint(4, 20))]
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
        acknowledged |= {each["id"] for each in heard if "id" in each}
    program.out("play", "ford", stdin="Mara: ai is anyone there?\n")
    campaign = campaigns_on(database).open("ford")
    actions = [action for _, action in campaign.ledger.read()]
    prompts = Counter(each.number for each in actions if any(isinstance(e, Prompted) for e in each.events))
    replies = Counter(each.lead.prompt for each in actions if isinstance(each.lead, Replied))
    assert (replies, len(prompts) > 2 * LIVES, dict(campaign.game[OPEN_TURNS])) == (prompts, True, {})
    assert acknowledged <= {each.number for each in actions}
    assert "is sound" in program.out("verify")
