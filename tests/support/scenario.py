"""One campaign through every row of the Capability Map, for any surface's driver to play.

`do(who, command, card=(number, label), **values)` gives a command, starting from that button on that card if
one is named, and returns the number of the action made. `look` does the same for a command that only shows.
"""

import json

from tests.support.tools_scenario import use_the_tools

PLAYERS = ("Wren", "Odo", "Sol")


async def play_the_campaign(t):
    for chapter in (_weighing, _community, _first_blood, _the_battle, _aftermath, use_the_tools, _legacy):
        await chapter(t)
    return json.loads(t.snapshot().model_dump_json(exclude={"slug"}))


async def _weighing(t):
    await t.do("st", "session start", title="The thaw")
    await t.do("Wren", "create", name="Mara", concept="A ferryman’s widow", tie="Keeps the ford")
    await t.do("Odo", "create", name="Bran", concept="A smith", tie="Shoes the horses")
    ulf = await t.do("st", "character add", name="Ulf", foundations="str 3, con 2", skills="bash 2")
    await t.do("Sol", "character play", card=(ulf, "Play Ulf"), character="Ulf")
    t.dice.load(5, 8)
    await t.do("Wren", "draft omen")
    await t.do("Wren", "draft hand")
    await t.do("Wren", "draft foundation", foundation="Strength", rating=3)
    await t.do("Wren", "draft foundation", foundation="Resolve", rating=2)
    await t.do("Wren", "draft skill", skill="Slash", rank=2)
    await t.do("Wren", "describe", seen="She counts the boats twice")
    claim = await t.do("Wren", "claim speak", about="Bran", text="He once let a man drown")
    await t.do("Sol", "claim second", card=(claim, "Second it"))
    await t.do("st", "claim accept", card=(claim, "Accept"))
    await t.do("st", "mark", card=(claim, "Mark the target"), character="Bran", trait="Haunted")
    want = await t.do("Wren", "want", card=(claim, "Spend the Word"), bargain="+1 in one", foundation="Constitution")
    await t.do("st", "approve", card=(want, "Approve"))
    await t.do("Wren", "echo add", title="Hold the ford", weight="Pivotal")
    await t.do("Wren", "item add", name="Boat hook")
    assert "Strength 3" in await t.look("Wren", "draft show")
    for name in ("Mara", "Bran"):
        await t.do("st", "draft finalise", character=name, confirm="Finalise anyway")
    mara = t.sheet("Mara")
    assert (mara.foundations["Constitution"], mara.exertion.current, t.sheet("Bran").traits) == (2, 5, ["Haunted"])


async def _community(t):
    await t.do("st", "fortune", fortune="Surplus", level="Strained")
    myth = await t.do("st", "myth craft", title="The Long Winter", effect="Advantage")
    await t.do("st", "myth effect", card=(myth, "Add an effect"), myth="The Long Winter", effect="Forced cost")
    await t.do("st", "myth toggle", myth="The Long Winter", effect="A forced cost")
    echo = await t.do("Odo", "echo add", title="Be the best", weight="Individual")
    await t.do("st", "echo veto", card=(echo, "Veto"), echo="Be the best")
    move = await t.do("Wren", "standing set", axis="Arms", tier="Trusted")
    await t.do("st", "approve", card=(move, "Approve"))
    await t.do("st", "standing npc", name="Old Hob", axis="Coin", tier="Honoured")
    await t.do("st", "standing outsider", name="The Reeve", faction="Uplanders")
    sword = await t.do("Odo", "item add", name="A king’s sword")
    await t.do("st", "deny", card=(sword, "Deny"))
    for command, values in (("armour", {"kind": "light"}), ("restock", {"food": 3, "water": 2})):
        request = await t.do("Wren", command, **values)
        await t.do("st", "approve", card=(request, "Approve"))
    assert "Honoured: Old Hob" in await t.look("Odo", "tracker")
    assert (t.sheet("Mara").standing["Arms"], t.sheet("Mara").food, t.sheet("Bran").items) == ("Trusted", 3, [])


async def _first_blood(t):
    await t.do("st", "omen set", face=4, text="The ice cracks")
    assert "The ice cracks" in await t.look("st", "omen list")
    t.dice.load(12, 9, 1, 2, 3, 4, 1, 4)
    roll = await t.do("Wren", "roll", skill="Slash", echo="Hold the ford", exertion=2, myth="The Long Winter")
    assert all(part in t.card(roll) for part in ("2 Marks", "7d12", "The ice cracks"))
    t.dice.load(8, 8, 8, 8, 8, 8, 10)
    wolf = await t.do("st", "npc", card=(roll, "Oppose"), name="Wolf", foundation=4, skill=2)
    assert all("Wolf wins by 4" in t.card(each) for each in (roll, wolf))
    await t.do("st", "harm", card=(wolf, "Harm"), track="Bleeding")
    await t.do("st", "omen clear")
    mara = t.sheet("Mara")
    assert (mara.harm, mara.exertion.current, mara.skills["Slash"].practice) == ({"Bleeding": 2}, 3, 6)
    call = await t.do("st", "call", character="Ulf", foundation="Strength")
    slip = await t.do("Sol", "roll", card=(call, "Roll"))
    plea = await t.do("Sol", "revert", card=(slip, "Revert"))
    await t.do("st", "approve", card=(plea, "Approve"))
    assert "reverted" in t.card(slip)


async def _the_battle(t):
    tide = await t.do("st", "tide open", name="The ford", preset="brief", size="small")
    t.dice.load(6, 6, 6, 6, 20)
    charge = await t.do("Sol", "roll", card=(tide, "Join the Tide"), skill="Bash")
    assert "4 of 5" in t.card(tide)
    t.dice.load(1, 10)
    await t.do("st", "npc", card=(charge, "Oppose"), name="Raider", foundation=1)
    assert "The foe was routed" in t.card(tide)
    second = await t.do(
        "st", "tide open", name="The barn", a=4, b=6, size="battle", footing="slight", pressed="The company"
    )
    await t.do("st", "tide close", card=(second, "Close it"))
    assert "Neither side was routed" in await t.look("Odo", "tide history")


async def _aftermath(t):
    wound = await t.do("st", "harm", character="Mara", track="Bleeding", points=1)
    assert t.sheet("Mara").status == "dying"
    await t.do("st", "stabilise", card=(wound, "Stabilise"), character="Mara", trait="Lame")
    await t.do("st", "heal", character="Mara", track="Bleeding", points=2)
    await t.do("st", "exertion", character="Bran", amount=-2)
    await t.do("st", "rest", length="short", meal="Mara", absent="Bran")
    assert [t.sheet(name).exertion.current for name in ("Mara", "Bran")] == [5, 1]
    t.dice.load(1)
    await t.do("st", "degrade", leap="long", only="Ulf", omen=20)
    assert t.sheet("Ulf").skills["Bash"].rank == 1


async def _legacy(t):
    death = await t.do("st", "death", character="Mara", epitaph="She held the ford")
    legacy = await t.do("Odo", "echo share", card=(death, "Take up a Legacy"), echo="Hold the ford")
    await t.do("st", "approve", card=(legacy, "Approve"))
    await t.do("st", "echo resolve", echo="Hold the ford", trait="Steadfast", fortune="Tradition")
    await t.do("st", "session end")
    assert "Steadfast" in await t.look("Odo", "sheet")
    snapshot = t.snapshot()
    assert [myth.title for myth in snapshot.myths] == ["The Long Winter", "Hold the ford"]
    assert (snapshot.fortunes["Tradition"], t.sheet("Mara").status, t.sheet("Mara").standing) == (3, "dead", {})
