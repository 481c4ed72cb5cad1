"""An evening of Chrysalis, for any surface's driver to play."""

import json

PLAYERS = ("Wren", "Odo")


async def play_the_evening(t):
    await t.do("st", "session start", title="Lights out")
    for player, name, stats in (
        ("Wren", "Mara", {"agility": 1, "knowledge": 5}),
        ("Odo", "Kael", {"strength": 3, "charm": 3}),
    ):
        await t.do("st", "approve", card=(await t.do(player, "create", name=name, **stats), "Approve"))
    await t.do("st", "role", character="Mara", role="Technician")
    await _trouble(t)
    await _secrets(t)
    await t.do("st", "session end")
    assert "Health 9 of 10" in await t.look("Wren", "sheet")
    return json.loads(t.snapshot().model_dump_json(exclude={"slug"}))


async def _trouble(t):
    t.dice.load(11)
    check = await t.do("Wren", "roll", skill="Stealth", difficulty="Moderate")
    await t.do("st", "overrule", card=(check, "Overrule"))
    assert all(part in t.card(check) for part in ("Success · 12 against 15", "Overruled"))
    await t.do("Odo", "initiative", who="Kael", others="A guard")
    t.dice.load(14, 9, 20, 2)
    blow = await t.do("Odo", "attack", type="Melee", target="Mara")
    slip = await t.do("Wren", "attack", card=(blow, "Strike back"), type="Magic", target="Kael", pool="Composure")
    assert (t.sheet("Mara").health.current, t.sheet("Kael").composure.current) == (7, 1)
    await t.do("st", "approve", card=(await t.do("Wren", "revert", card=(slip, "Revert")), "Approve"))
    await t.do("Wren", "damage", pool="Health", points=2)
    await t.do("Odo", "heal", pool="Health", points=4, target="Mara")
    assert (t.sheet("Mara").health.current, t.sheet("Kael").composure.current) == (9, 10)


async def _secrets(t):
    t.dice.load(2, 19, 8)
    await t.do("Odo", "deceive", target="Mara")
    await t.do("Odo", "record add", title="Debts", text="Kael owes the Doctor", difficulty="Moderate")
    await t.do("Wren", "hack", record="Secure Record 1")
    log = await t.look("st", "log")
    assert all(part in log for part in ("is seen through", "Mara bypasses record 1"))
