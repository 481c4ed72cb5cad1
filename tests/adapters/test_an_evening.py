"""Four players, six foes and a Tide of sixteen exchanges, on each surface, with the taps and the messages counted."""

from contextlib import contextmanager
from itertools import cycle, islice

import pytest

from domain.games.kodranni.rolls.roll_record import Rolled
from tests.support.discord_server import discord_server
from tests.support.fluxer_server import fluxer_server
from tests.support.hands import InTheBrowser, OnDiscord, OnFluxer
from tests.support.table import Table

PARTY = {"Wren": "Mara", "Odo": "Bran", "Sol": "Ulf", "Pia": "Edda"}
FOUNDATIONS = {3: ("Strength", "Resolve"), 2: ("Dexterity", "Constitution", "Perception")}
SKILLS = {"Warrior": {3: ("Slash", "Deflection"), 2: ("Bash",), 1: ("Tactics",)}, "Mother": {3: ("Healing",)}}


@pytest.fixture(params=["discord", "fluxer", "browser"])
async def hands(request, database):
    if request.param == "browser":
        yield await InTheBrowser.seat(Table(database), PARTY)
    elif request.param == "discord":
        async with discord_server(database) as server:
            yield await OnDiscord.seat(server, PARTY)
    else:
        async with fluxer_server(database) as server:
            yield await OnFluxer.seat(server, PARTY)


@contextmanager
def costing(hands, *, taps, messages):
    """At most so many taps, and so many new public messages."""
    tapped, posted = hands.taps.total(), hands.messages()
    yield
    assert hands.taps.total() - tapped <= taps
    assert hands.messages() - posted <= messages


async def draft_on_discord(hands):
    await hands.tap("Wren", "Foundations")
    await hands.tick("Wren", "three", *FOUNDATIONS[3])
    await hands.tick("Wren", "two", *FOUNDATIONS[2])
    await hands.tap("Wren", "Set", "Skills")
    for archetype, ranks in SKILLS.items():
        await hands.tap("Wren", f"{archetype}…")
        for rank, skills in ranks.items():
            await hands.tick("Wren", ("one", "two", "three")[rank - 1], *skills)
    await hands.tap("Wren", "Set", "Add an Echo")
    await hands.write("Wren", title="Hold the ford")
    await hands.tap("Wren", "Confirm", "Describe")
    await hands.write("Wren", seen="She counts the boats twice")


async def draft_on_fluxer(hands):
    await hands.tap("Wren", "Foundations")
    await hands.reply("Wren", "str 3, res 3, dex 2, con 2, per 2")
    await hands.tap("Wren", "Set", "Skills")
    await hands.reply("Wren", "slash 3, deflection 3, healing 3, bash 2, tactics 1")
    await hands.tap("Wren", "Set", "Add an Echo")
    await hands.reply("Wren", "Hold the ford")
    await hands.tap("Wren", "Confirm", "Describe")
    await hands.reply("Wren", "She counts the boats twice")
    await hands.tap("Wren", "Write it")


async def draft_in_the_browser(hands):
    await hands.tap("Wren", "Add an Echo")
    await hands.send("Wren", "Confirm", title="Hold the ford")
    await hands.tap("Wren", "Describe")
    await hands.send("Wren", "Write it", seen="She counts the boats twice")
    for levels in (FOUNDATIONS, *SKILLS.values()):
        for level, names in levels.items():
            for name in names:
                await hands.buy("Wren", name, level)


DRAFTING = {OnDiscord: draft_on_discord, OnFluxer: draft_on_fluxer, InTheBrowser: draft_in_the_browser}


async def the_weighing(hands):
    for player, name in list(PARTY.items())[1:]:
        await hands.type("st", "character add", name=name, foundations="str 2, con 2", skills="slash 2")
        await hands.tap(player, f"Play {name}", on=hands.latest)
        await hands.type("st", "echo add", title=f"{name}’s oath", weight="Individual", **{"as": name})
    # The table sees a draft begin, and hears who it sees. Both d20s show their average, 10.
    with costing(hands, taps=25, messages=2):
        await hands.type("Wren", "create", name="Mara", concept="A ferryman’s widow", tie="Keeps the ford")
        hands.dice.load(10, 10)
        await hands.tap("Wren", "Roll your d20s")
        await DRAFTING[type(hands)](hands)
    with costing(hands, taps=2, messages=1):
        await hands.type("Odo", "claim speak", about="Mara", text="She once let a man drown")
        claim = hands.latest
        await hands.tap("Sol", "Second it", on=claim)
        await hands.type("st", "claim accept")
    assert "Ulf" in hands.text(claim)
    await hands.type("st", "draft finalise", character="Mara")
    mara = hands.campaign.system.snapshot(hands.campaign.game).characters[-1]
    assert (mara.status, mara.foundations["Resolve"], mara.skills["Healing"].rank) == ("active", 3, 3)


async def the_march(hands):
    with costing(hands, taps=1, messages=1):
        await hands.type("Pia", "item add", name="A boar spear")
        request = hands.latest
        await hands.tap("st", "Approve", on=request)
    assert "Approved" in hands.text(request)
    await hands.type("st", "restock", food="3", water="3", **{"for": "all"})
    with costing(hands, taps=2, messages=1):
        await hands.type("st", "party")
        await hands.tap("st", "A day’s march", "Rest")
    assert all(name in hands.text(hands.latest) for name in PARTY.values())


async def the_tide(hands):
    with costing(hands, taps=0, messages=0):
        await hands.type("st", "foe add", name="Raider", count="6", foundations="str 2", skills="slash 2")
    await hands.type("st", "tide open", name="The ford", a="6", b="6", size="small")
    tide, last = hands.latest, {}
    for turn, player in enumerate(islice(cycle(PARTY), 16)):
        wins, foe = turn % 2 == 0, f"Raider {turn % 6 + 1}"
        pool = 6 if player == "Wren" else 4
        with costing(hands, taps=2 if player in last else 3, messages=1):
            hands.dice.load(8, 8, *[1] * (pool - 2), 10)
            if player in last:
                await hands.tap(player, "Again", "Roll", on=last[player])
            else:
                await hands.tap(player, "Join the Tide", "Slash", "Roll", on=tide)
            last[player] = hands.latest
        with costing(hands, taps=2, messages=1):
            hands.dice.load(*([1, 1, 1, 1] if wins else [8, 8, 8, 8]), 10)
            await hands.tap("st", "Oppose", foe, on=last[player])
        verdict = f"{PARTY[player] if wins else foe} wins by 2"
        assert all(verdict in hands.text(each) for each in (last[player], hands.latest))
        assert "◆" in hands.text(hands.latest)
    await hands.type("st", "session end")
    assert "The ford" in hands.shown("st")
    await hands.tap("st", "Clear")


async def test_an_evening_needs_no_notebook(hands):
    await hands.type("st", "session start", title="The thaw")
    for part in (the_weighing, the_march, the_tide):
        await part(hands)
    await hands.type("Odo", "tide history")
    assert "Neither side was routed" in hands.shown("Odo")
    rolls = sum(isinstance(action.lead, Rolled) for _, action in hands.campaign.ledger.read())
    assert hands.messages() - rolls <= (20 if isinstance(hands, InTheBrowser) else 13)
