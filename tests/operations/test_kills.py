"""A real process is killed in mid-play, again and again. `make soak` does it 200 times on each database."""

import json
import random
import time

import pytest

from domain.games.kodranni.rolls.roll_record import Rolled
from tests.support.process import Program
from tests.support.table import campaigns_on


@pytest.mark.seeded
def test_a_killed_process_loses_no_acknowledged_action(request, url, opened, tmp_path):
    program, chance, acknowledged = Program(tmp_path, database_url=url), random.Random(6), {}
    program.out("new", "ford")
    for life in range(200 if request.config.option.soak else 3):
        with program.start("play", "ford", "--json") as process:
            process.stdin.writelines(f"st: npc Wolf foundation:5 note:{life}.{n}\n" for n in range(600))
            process.stdin.flush()
            heard = [process.stdout.readline() for _ in range(chance.randint(1, 60))]
            time.sleep(chance.uniform(0, 0.003))
            process.kill()
            heard += process.stdout.readlines()
        assert len(heard) < 600
        for answer in (json.loads(line) for line in heard if line.endswith("\n")):
            assert answer["id"] not in acknowledged
            acknowledged[answer["id"]] = answer["roll"]["faces"]
    rolls = [
        action
        for _, action in campaigns_on(opened(url)).open("ford").ledger.read()
        if isinstance(action.events[0], Rolled)
    ]
    assert acknowledged.items() <= {each.number: list(each.events[0].faces) for each in rolls}.items()
    assert len({each.events[0].note for each in rolls}) == len(rolls)
    assert "is sound" in program.out("verify")
