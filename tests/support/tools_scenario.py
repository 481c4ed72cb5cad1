"""Every table tool, as a chapter of any campaign in which Wren plays Mara and Odo plays Bran."""


async def use_the_tools(t, *, has_its_own_initiative=False):
    for tool in (_dice, _asking, _secrets, *[_turns] * (not has_its_own_initiative), _tables, _journal):
        await tool(t)


async def _dice(t):
    t.dice.load(6, 1, 5, 3)
    roll = await t.do("Wren", "dice", expression="4d6kh3")
    assert all(part in t.card(roll) for part in ("14 · Mara", "1×"))
    await t.do("Wren", "saved add", expression="1d8 + 2", name="Hook")
    t.dice.load(5)
    assert "7 · Mara" in t.card(await t.do("Wren", "dice", expression="Hook"))


async def _asking(t):
    ask = await t.do("st", "ask dice", who="Bran", expression="1d20", label="Footing")
    assert "Waiting for: Bran" in t.card(ask)
    t.dice.load(17)
    await t.do("Odo", "answer", card=(ask, "Roll"))
    assert "Bran rolls 17" in t.card(ask)


async def _secrets(t):
    t.dice.load(11)
    hidden = await t.do("Wren", "dice", expression="1d12", audience="Private")
    assert "11 · Mara" in t.card(await t.do("Wren", "reveal", id=f"#s{-hidden}"))
    await t.do("st", "whisper", to="Bran", text="The ferryman lies")


async def _turns(t):
    t.dice.load(2, 1)
    first = await t.do("st", "initiative", who="Mara", others="Wolf")
    assert "Round 1: Wolf’s turn" in t.card(first)
    for who in ("st", "Wren"):
        await t.do(who, "turn next", card=(first, "Next"))
    assert "Round 2: Wolf’s turn" in t.card(first)
    await t.do("st", "turn end", card=(first, "End it"))


async def _tables(t):
    weather = await t.do("st", "table add", name="Weather", entries="1-4 Rain | 5-6 Fog")
    t.dice.load(5)
    assert "Fog" in t.card(await t.do("Odo", "table roll", card=(weather, "Roll on it"), table="Weather"))
    fates = await t.do("st", "deck add", name="Fates", entries="Crow | Well")
    t.dice.load(1, 1)
    first = await t.do("Odo", "deck draw", card=(fates, "Draw"), deck="Fates")
    second = await t.do("Odo", "deck draw", card=(first, "Draw another"), deck="Fates")
    assert ("Crow" in t.card(first), "Well" in t.card(second)) == (True, True)
    await t.do("Odo", "deck shuffle", card=(second, "Shuffle"), deck="Fates")


async def _journal(t):
    await t.do("Odo", "journal add", text="We buried the wolf")
    quest = await t.do("st", "quest add", title="Find the ferryman")
    await t.do("st", "quest done", card=(quest, "It is done"), quest="Find the ferryman")
    await t.do("st", "rule add", text="A cocked die is thrown again")
    await t.do("st", "note add", text="The reeve did it")
    assert "We buried the wolf" in await t.look("Wren", "recap")
    assert "Are the dice fair?" in await t.look("Wren", "fairness")
