"""A real process is killed in mid-play, again and again. `make soak` does it 200 times on each database."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager, closing

import pytest
from aiohttp.test_utils import TestServer

from domain.games.kodranni.rolls.roll_record import Rolled
from domain.tools.story.talk import Said
from services.store.sqlite import open_sqlite
from tests.support import fluxer_stand_in as on_fluxer
from tests.support.fluxer_server import until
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


@pytest.mark.seeded
async def test_a_killed_bot_loses_no_line_of_a_conversation_and_doubles_none(request, tmp_path):
    """Odo posts on Fluxer, and the Storyteller answers from another process, which is killed too."""
    fluxer, chance, posted, acknowledged = on_fluxer.StandIn(window=0.01), random.Random(7), [], []
    fluxer.permissions |= on_fluxer.MANAGE_WEBHOOKS
    odo = fluxer.join("Odo", on_fluxer.MANAGER_ROLE, on_fluxer.STORYTELLER_ROLE)

    def narrate(life):
        with program.start("play", "ford", "--json") as process:
            process.stdin.writelines(f"st: say Narration {life}.{n}\n" for n in range(3))
            process.stdin.flush()
            heard = [process.stdout.readline() for _ in range(chance.randint(1, 2))]
            process.kill()
        return [f"Narration {life}.{n}" for n, line in enumerate(heard) if json.loads(line)["ok"]]

    @asynccontextmanager
    async def a_life():
        connections = fluxer.identifies
        with program.start("serve", "--no-site", "--port", 0) as process:
            try:
                await until(lambda: fluxer.identifies > connections)
                yield
            finally:
                process.kill()
                fluxer.socket = None

    def voiced():
        return [each["content"] for each in fluxer.messages.values() if "webhook_id" in each]

    async with TestServer(fluxer.app) as server:
        program = Program(tmp_path, fluxer_token=on_fluxer.TOKEN, fluxer_api_url=server.make_url("/v1"))
        async with a_life():
            for cards, line in enumerate(("!bind Ford role:Storyteller", "!story on"), 1):
                await fluxer.say(odo, line)
                await until(lambda cards=cards: len(fluxer.cards()) >= cards)
            await asyncio.to_thread(program.out, "play", "ford", stdin="st: say It begins\n")
            await until(voiced)
        for life in range(200 if request.config.option.soak else 2):
            async with a_life():
                acknowledged += await asyncio.to_thread(narrate, life)
                for n in range(chance.randint(1, 4)):
                    posted.append((await fluxer.say(odo, f"Post {life}.{n}"))["content"])
                    await asyncio.sleep(chance.uniform(0, 0.02))

        with closing(open_sqlite(tmp_path / "kodranni.sqlite3")) as database:
            ledger = campaigns_on(database).open("ford").ledger

            def story(start):
                lines = (str(each.lead.text) for _, each in ledger.read() if isinstance(each.lead, Said))
                return [each for each in lines if each.startswith(start)]

            async with a_life():
                await until(lambda: ledger.catch_up() and story("Post")[-1:] == posted[-1:])
                await until(lambda: voiced()[-1] == story("Narration")[-1])
            narration = story("Narration")
            assert (story("Post"), voiced()[1:]) == (posted, narration)
    assert (set(acknowledged) - set(narration), len(set(narration))) == (set(), len(narration))
    assert "is sound" in program.out("verify")
