"""Stores a campaign of each rule system that holds every kind of event: `python -m tests.stored.make NAME`.

Run it when a release adds a kind of event. It writes a new folder, since what earlier releases stored never changes.
"""

import asyncio
import gzip
import secrets
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from domain.table.cast import party
from domain.table.publication import Published, PublishingFailed
from services.jobs.backup import back_up
from services.site.portraits import set_portrait
from services.store.sqlite import open_sqlite
from tests.support import chrysalis_evening, scenario
from tests.support.drivers import TypingDriver
from tests.support.pictures import png
from tests.support.table import Table
from tests.support.tools_scenario import use_the_tools

HERE = Path(__file__).parent


async def kodranni(table):
    await scenario.play_the_campaign(TypingDriver(table, scenario.PLAYERS))


async def chrysalis(table):
    driver = TypingDriver(table, chrysalis_evening.PLAYERS)
    await chrysalis_evening.play_the_evening(driver)
    table.st("character rename Kael name:Bran")
    await use_the_tools(driver)


def play_the_rest(table):
    """What the scenarios leave out."""
    campaign = table.campaign
    table.load(
        characters=[{"name": "Ives"} | ({"notes": ["Left-handed"]} if campaign.system.name == "kodranni" else {})]
    )
    set_portrait(campaign, campaign.storyteller, party(table.game)[-1], png(0))
    for event in (PublishingFailed(), Published(address="https://ford.example/")):
        campaign.ledger.append(secrets.token_hex(16), campaign.storyteller.member, lambda game, event=event: [event])
    for script in (campaign.system.name, "table"):
        for line in (HERE / f"{script}.txt").read_text(encoding="utf-8").splitlines():
            table.say(*line.split(": ", 1))


if __name__ == "__main__":
    folder = HERE / sys.argv[1]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "kodranni.sqlite3")
        with closing(open_sqlite(file)) as database:
            for play in (kodranni, chrysalis):
                table = Table(database, slug := play.__name__, slug)
                asyncio.run(play(table))
                play_the_rest(table)
                back_up(database, slug, folder / f"{slug}.kodranni")
                snapshot = table.campaign.system.snapshot(table.campaign.public_game())
                (folder / f"{slug}.json").write_text(snapshot.model_dump_json(indent=1) + "\n", encoding="utf-8")
        (folder / "kodranni.sqlite3.gz").write_bytes(gzip.compress(file.read_bytes()))
