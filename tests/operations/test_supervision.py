"""A long-running job that ends is started again, and is reported until it runs steadily."""

import asyncio
import threading
from dataclasses import replace
from itertools import count

import httpx
import pytest
from aiohttp.test_utils import TestServer
from eventsourcing.persistence import OperationalError

from adapters.web import health
from adapters.web.app import build_app
from domain.core.engine import Refusal
from services.runtime import supervisor, watch
from services.runtime.supervisor import JobFailed, Supervisor
from tests.support import discord_stand_in as on_discord
from tests.support import fluxer_stand_in as on_fluxer
from tests.support.fluxer_server import until
from tests.support.postgres import free_port
from tests.support.process import Program
from tests.support.table import campaigns_on


async def readiness(campaigns, jobs=None):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(build_app(campaigns, jobs))) as client:
        assert (await client.get("http://localhost/healthz")).text == "ok"
        answer = await client.get("http://localhost/readyz")
    return answer.status_code, answer.text


@pytest.mark.parametrize("failure", [KeyError("a bug"), OperationalError("away"), JobFailed("It broke."), None])
async def test_a_job_that_ends_is_started_again_and_reported_until_it_is_steady(database, monkeypatch, failure):
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.001)
    monkeypatch.setattr(supervisor, "STEADY_SECONDS", 3600)
    campaigns, jobs, runs, end = campaigns_on(database), Supervisor(), [], asyncio.Queue()

    async def job():
        runs.append("started")
        await end.get()
        if failure:
            raise failure

    running = asyncio.create_task(jobs.run("Discord bot", job))
    assert await readiness(campaigns, jobs) == (200, "ready")
    end.put_nowait("now")
    await until(lambda: len(runs) == 2)
    assert await readiness(campaigns, jobs) == (503, "down: Discord bot")
    monkeypatch.setattr(supervisor, "STEADY_SECONDS", 0)
    end.put_nowait("now")
    await until(lambda: len(runs) == 3 and not jobs.down)
    assert await readiness(campaigns, jobs) == (200, "ready")
    running.cancel()


async def test_a_job_that_keeps_failing_waits_longer_each_time_and_a_refusal_ends_it(monkeypatch):
    jobs, pauses, runs = Supervisor(), [], count(1)

    async def job():
        raise JobFailed("It broke.") if next(runs) < 9 else Refusal("The token is refused.")

    async def note(pause):
        pauses.append(pause)

    monkeypatch.setattr(supervisor.asyncio, "sleep", note)
    with pytest.raises(Refusal):
        await jobs.run("Discord bot", job)
    assert (pauses, jobs.down) == ([1, 2, 4, 8, 16, 32, 60, 60], {"Discord bot"})


async def test_readiness_does_not_wait_for_a_database_that_hangs(database, monkeypatch):
    monkeypatch.setattr(health, "DATABASE_SECONDS", 0.01)
    freed = threading.Event()

    def reading():
        freed.wait(10)
        return database.reading()

    campaigns = campaigns_on(replace(database, reading=reading))
    assert await readiness(campaigns) == (503, "down: database")
    freed.set()


async def test_the_watcher_fails_rather_than_go_on_deaf(database):
    with pytest.raises(JobFailed, match="listens to PostgreSQL"):
        await asyncio.wait_for(watch.keep_watch(campaigns_on(replace(database, listen=lambda stop: iter(())))), 30)


async def test_waiting_cards_are_tried_again_though_the_watchers_other_work_fails(database, monkeypatch):
    def sweep(database):
        raise OperationalError("database or disk is full")

    class Waiting:
        is_retried = False

        def retry(self):
            self.is_retried = True

    monkeypatch.setattr(watch, "sweep", sweep)
    campaigns = campaigns_on(database)
    campaigns.listeners.add(waiting := Waiting())
    watching = asyncio.create_task(watch.keep_watch(campaigns))
    await until(lambda: waiting.is_retried)
    watching.cancel()


async def test_readiness_and_doctor_name_a_dead_bot_while_the_other_plays_on(discord, tmp_path):
    async with TestServer(on_fluxer.StandIn(window=0.01).app) as fluxer, httpx.AsyncClient(trust_env=False) as client:
        tokens = {
            "discord_token": on_discord.TOKEN,
            "fluxer_token": "hunter2",
            "fluxer_api_url": fluxer.make_url("/v1"),
        }
        port = free_port()
        with Program(tmp_path, discord.url, **tokens).start("serve", "--port", port) as process:
            try:
                await until(lambda: discord.sockets)
                async with asyncio.timeout(30):
                    while (answer := await client.get(f"http://127.0.0.1:{port}/readyz")).is_success:  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
                doctor = await asyncio.to_thread(Program(tmp_path).run, "doctor", "--port", port)
            finally:
                process.kill()
    assert (answer.status_code, answer.text) == (503, "down: Fluxer bot")
    assert (doctor.returncode, "MEND  Port: it reports as down: Fluxer bot." in doctor.stdout) == (1, True)
