"""Three players clear a floor and its boss, by pressing what each surface shows them."""

import pytest

from domain.core.cast import party
from domain.games.crawler.core.bands import Band
from domain.games.crawler.play.choices import Way, choices_for
from domain.games.crawler.play.current_card import latest_card
from tests.support.discord_server import discord_server
from tests.support.either_chat import OnDiscord, OnFluxer
from tests.support.fluxer_server import fluxer_server
from tests.support.table import LoadedDice, Table, campaigns_on, verified
from tests.support.web_client import Markup, WebDriver

PLAYERS = {"Wren": "Brawler", "Odo": "Caster", "Sol": "Sneak"}


class InTheBrowser:
    def __init__(self, driver):
        self.driver = driver

    async def give(self, who, command, /, **values):
        await self.driver.do(who, command, **values)

    async def press(self, who, number, label):
        hand = Markup((await self.driver.clients[who].get("play")).text, within="hand").screen.buttons
        name = label.removeprefix("Take ")
        await self.driver.tap(who, next(control for text, control in hand.items() if name in text))

    async def settle(self):
        """A page is drawn when it is asked for."""


async def clear_the_floor(surface, campaign, database):
    await surface.give("st", "settings", ai="solo")
    for player, build in PLAYERS.items():
        await surface.give(player, "create", name=f"{player}y", build=build)
    while (band := Band(campaign.ledger.catch_up().game, 0)).spot.floor == 1:
        turns = zip(PLAYERS, (choices_for(band.game, who) for who in party(band.game)), strict=True)
        shared = [(player, each) for player, choices in turns for each in choices if not each.is_personal]
        offered = [(player, each) for player, each in shared if each.way is not Way.INTERRUPT]
        player, choice = min(offered, key=lambda pair: (pair[1].way is not Way.REST, pair[1].way is Way.GO_ON))
        before = band.game.public_actions
        await surface.settle()
        await surface.press(
            player, latest_card(band), f"Take {choice.subject}" if choice.way is Way.TAKE else choice.label
        )
        assert campaign.ledger.catch_up().game.public_actions == before + 1, choice
    sheets = campaign.system.snapshot(band.game).characters
    assert [(each.deeds["bosses"], each.level >= 2, each.gold > 25) for each in sheets] == [(1, True, True)] * 3
    assert verified(database, campaign.slug)


@pytest.mark.parametrize(("serve", "face"), [(discord_server, OnDiscord), (fluxer_server, OnFluxer)])
async def test_in_chat(database, serve, face):
    async with serve(database, campaigns=campaigns_on(database, LoadedDice(3))) as server:
        chat = face(server)
        await server.bind(system="crawler")
        for player in PLAYERS:
            chat.join(player)
        await clear_the_floor(chat, server.campaign, database)


async def test_in_the_browser(database):
    table = Table(database, system="crawler")
    await clear_the_floor(InTheBrowser(await WebDriver.seat(table, PLAYERS)), table.campaign, database)
