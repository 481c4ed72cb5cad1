"""Stores campaigns that hold every kind of event: `python -m tests.stored.make NAME [SYSTEM…]`, by default of each.

Run it when a release adds a kind of event. It writes a new folder, since what earlier releases stored never changes.
"""

import asyncio
import gzip
import json
import random
import sys
import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

from domain.core.asides import Aside
from domain.core.cast import CHARACTERS, party
from domain.core.commands import Command
from domain.core.engine import RawCommand, order
from domain.core.publicity.publication import PublishingAsked, ReportPublishing
from domain.core.timers import set_timer
from domain.games.crawler.character.dying import Died, Scarred
from domain.games.crawler.core.bands import Band
from domain.games.crawler.dungeon.daily import Scored
from domain.games.crawler.play.autoplay import CrawlWon
from domain.games.crawler.play.choices import Way, choices_for
from domain.games.crawler.play.town import board_of, stock_of
from domain.tools.ai.commands import EndTurn
from domain.tools.ai.turns import Reply, Source
from domain.tools.art import FailCommission
from domain.tools.battle_map.mapping import PictureMap
from domain.tools.journal import Kind, writings
from domain.tools.turns.initiative import Initiative
from projections.story.book import book
from services.chat.console import principal_called
from services.commands.gateway import Gateway
from services.commands.intents import Ordered
from services.features.world.notes_folder import import_notes
from services.games.crawler.strikes_elsewhere import RELAY
from services.jobs.backup import back_up
from services.jobs.timers import fire_due_timers
from services.registry import SYSTEMS
from services.runtime.redrawing import redrawn
from services.site.edition import Edition
from services.site.portraits import offer_art, set_portrait
from services.store.portrait_files import keep_jpeg
from services.store.sqlite import open_sqlite
from tests.support import chrysalis_evening, scenario
from tests.support.arena import ghost_of_zanzibar
from tests.support.chaos_players import careful
from tests.support.crawler_players import sensible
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


async def with_two_characters(table):
    driver = TypingDriver(table, chrysalis_evening.PLAYERS)
    await driver.do("st", "session start", title="The first night")
    for player, name in (("Wren", "Mara"), ("Odo", "Bran")):
        await driver.do(player, "create", name=name)
    await driver.do("st", "session end")
    return driver


async def chaos(table):
    await use_the_tools(await with_two_characters(table))


async def crawler(table):
    await use_the_tools(await with_two_characters(table), has_its_own_initiative=True)


class DoSoon(Command, command="do soon"):
    """The product's own timers take a day, and only Kodranni has an aside."""

    wanted: RawCommand

    def decide(self, context):
        yield set_timer(context.game, "soon", context.now, self.wanted)
        yield Aside(events=(PublishingAsked(),))


def as_read(campaign):
    """What this release makes of a campaign, for later ones to be held to."""
    chronicle = campaign.chronicle(campaign.history())
    figures = {who: chronicle.makings(who) for who in campaign.game[CHARACTERS]}
    return {
        "cards": [str(campaign.card_in_full(action)) for _, action in campaign.ledger.read()],
        "book": "".join(book(chronicle)),
        "figures": {who: {figure: each.changes for figure, each in made.items()} for who, made in figures.items()},
        "sessions": [each.model_dump(mode="json") for each in Edition(campaign).snapshots_from(1)],
    }


def play_the_chaos(table):
    """The decks decide what comes up, so a scripted player goes on until a job is done."""
    mara, chooser = party(table.game)[0], random.Random(1)
    table.st("correct max 40 as:Mara")
    while not any(each.outcome and "did it" in each.outcome for each in writings(table.game, Kind.QUEST)):
        Gateway(table.campaign).require(table.campaign.storyteller, careful(table.game, mara, chooser))


def play_the_script(table, name):
    for line in (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        table.say(*line.replace("LAST", str(table.game.public_actions)).split(": ", 1))


def use_the_extras(table):
    campaign = table.campaign
    table.switch_everything_on()
    failure = FailCommission(number=table.act("st", "picture make A mill"), cause="It took too long.")
    Gateway(campaign).require(campaign.system_principal, failure)
    offer_art(campaign, campaign.storyteller, "The ford", png(0))
    play_the_script(table, "extras")
    Gateway(campaign).require(
        campaign.storyteller, PictureMap(picture=keep_jpeg(campaign.store, redrawn(BytesIO(png(0)))))
    )
    if "split off" in campaign.system.catalogue:
        play_the_script(table, "splitting")


def crawl_until(table, kind):
    events = ()
    while not any(isinstance(each, kind) for each in events):
        band = Band(table.game, 0)
        offered = [(who, choices) for who in band.crawlers if (choices := choices_for(table.game, who))]
        picks = [(sensible(choices, band, who, None), who) for who, choices in offered]
        choice, who = min(picks, key=lambda each: each[0].way is Way.GO_ON)
        answer = table.take(principal_called(table.campaign, who.name), Ordered(choice.order))
        assert answer.action, (choice, answer.objection)
        events = answer.action.events


def play_a_world(table):
    """The dice decide what comes up, so scripted crawlers go on until it has."""
    play_the_script(table, "crawler-worlds")
    table.st(f"town buy {next(iter(stock_of(table.game, 3)))} as:Mara")
    table.st(f"town accept {next(iter(board_of(table.game, 3)))}")
    for line in ("character retire Ives", "settings ai:solo", "daily start"):
        table.st(line)
    crawl_until(table, Scored)
    for line in ("dice d6", "revert", "daily end"):
        table.st(line)
    crawl_until(table, CrawlWon)
    for line in ("settings ai:off", "character return Ives", "favour box as:Mara"):
        table.st(line)
    table.st('legend import\n{"name": "Odile", "level": 2}')
    for permadeath in ("no", "yes"):
        for line in ("mob add Rat hb:900", "encounter start", "damage 99 as:Bran"):
            table.st(line)
        while not any(isinstance(each, Scarred | Died) for each in table.game.trail[-1].events):
            table.dice.load(*[2] * 9)
            table.st("phase")
            table.dice.loaded.clear()
        table.st("endcombat")
        if permadeath == "no":
            table.st("world rules permadeath:yes")
            table.st("heal 5 as:Bran")


def fight_a_ghost_that_is_then_struck(table):
    home = ghost_of_zanzibar(table.campaign.store.database)
    for line in ("duel Zanzibar", "arena strike aim", "arena yield"):
        table.say("Mara", line)
    home.st("strike text Zanzibar")
    campaign = table.campaign
    Gateway(campaign).require(campaign.system_principal, RELAY.command_due(campaign.context(campaign.storyteller)))


def play_the_rest(table):
    """What the scenarios leave out."""
    campaign = table.campaign
    extras = {"kodranni": {"notes": ["Left-handed"]}, "crawler": {"deeds": {"kills": 2}}}
    table.load(characters=[{"name": "Ives"} | extras.get(campaign.system.name, {})])
    set_portrait(campaign, campaign.storyteller, party(table.game)[-1], png(0))
    for address in (None, "https://ford.example/"):
        Gateway(campaign).require(campaign.system_principal, ReportPublishing(address=address))
    for wanted in (order("dice", expression="d6"), order("session end")):
        Gateway(campaign).require(campaign.storyteller, DoSoon(wanted=wanted))
    asyncio.run(fire_due_timers(table.campaigns))
    if campaign.system.name == "chaos":
        play_the_chaos(table)
    play_the_script(table, campaign.system.name)
    use_the_extras(table)
    if campaign.system.name == "crawler":
        play_a_world(table)
        fight_a_ghost_that_is_then_struck(table)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "The weir.md").write_text("Below the mill.", encoding="utf-8")
        import_notes(campaign, Path(folder))
    if campaign.system.name == "crawler":
        Gateway(campaign).require(campaign.storyteller, Initiative(others="Hound 18, Wolf 12"))
    else:
        table.st("initiative Hound 18, Wolf 12")
    play_the_script(table, "lurking")
    play_the_script(table, "table")
    reply = Reply(move="explain rule", prose="It divides Harm.", sources=(Source(label="Protection", text="By 2."),))
    Gateway(campaign).require(campaign.system_principal, EndTurn(prompt=table.act("st", "ai armour?"), reply=reply))


if __name__ == "__main__":
    folder = HERE / sys.argv[1]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "kodranni.sqlite3")
        with closing(open_sqlite(file)) as database:
            for slug in sys.argv[2:] or SYSTEMS:
                table = Table(database, slug, slug)
                asyncio.run(globals()[slug](table))
                play_the_rest(table)
                back_up(database, slug, folder / f"{slug}.kodranni")
                read = json.dumps(as_read(table.campaign), ensure_ascii=False, indent=0).encode()
                (HERE / "as_read" / f"{folder.name}-{slug}.json.gz").write_bytes(gzip.compress(read, mtime=0))
                snapshot = table.campaign.system.snapshot(table.campaign.public_game())
                (folder / f"{slug}.json").write_text(snapshot.model_dump_json(indent=1) + "\n", encoding="utf-8")
        (folder / "kodranni.sqlite3.gz").write_bytes(gzip.compress(file.read_bytes()))
