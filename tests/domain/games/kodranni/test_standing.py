import pytest

AXES = ["Arms", "Faith", "Coin", "Blood"]
OUTCAST = dict.fromkeys(AXES, "Outcast")


@pytest.fixture
def mara(table):
    table.st("character add Mara")


def diagram(table):
    return table.snapshot().diagram


def standing(table):
    return table.sheet("Mara").standing


def test_the_diagram_starts_with_four_axes_and_holds_at_most_five(table):
    assert diagram(table).axes == AXES
    table.st("axis add Lore")
    assert "at most 5" in table.refusal("st", "axis add Salt")
    table.st("axis remove Faith")
    table.st("axis add Salt")
    assert diagram(table).axes == ["Arms", "Coin", "Blood", "Lore", "Salt"]


def test_a_new_character_is_outcast_on_every_axis(table):
    table.st("axis add Lore")
    table.st("character add Mara")
    assert standing(table) == OUTCAST | {"Lore": "Outcast"}


def test_a_person_stands_on_several_axes_in_any_of_four_tiers(table, mara):
    places = dict(zip(AXES, ("Honoured", "Trusted", "Acknowledged", "Outcast"), strict=True))
    for axis in AXES[:3]:
        table.st(f"standing {axis} {places[axis]} as:Mara")
    assert standing(table) == places


def test_places_follow_a_renamed_axis_and_go_with_a_removed_one(table, mara):
    for line in ("standing Coin Trusted as:Mara", "axis rename Coin Salt", "axis remove Faith"):
        table.st(line)
    assert standing(table) == {"Arms": "Outcast", "Salt": "Trusted", "Blood": "Outcast"}


@pytest.mark.parametrize("line", ["axis add Lore", "axis rename Coin Salt", "axis remove Faith"])
def test_the_axes_are_the_storytellers(table, mara, line):
    assert "Storyteller" in table.refusal("Mara", line)


def test_there_is_one_rulers_seat(table, mara):
    table.character("Bran")
    for name in ("Mara", "Bran"):
        table.st(f"standing ruler as:{name}")
        assert diagram(table).ruler == name
    table.st("standing vacate")
    assert diagram(table).ruler is None


def test_a_named_npc_stands_on_the_diagram_without_a_sheet(table):
    table.st("standing npc Old Hob Coin Trusted")
    table.st("standing npc Old Hob Faith Honoured")
    places = [(person.name, person.standing) for person in diagram(table).people]
    assert places == [("Old Hob", {"Faith": "Honoured", "Coin": "Trusted"})]
    assert table.snapshot().characters == []


def test_an_outsider_stands_apart_and_enters_as_outcast(table, mara):
    table.st("standing outsider Mara")
    assert ([each.name for each in diagram(table).outsiders], standing(table)) == (["Mara"], {})
    assert "Outcast" in table.refusal("st", "standing Arms Trusted as:Mara")
    table.st("standing Arms Outcast as:Mara")
    assert (diagram(table).outsiders, standing(table)) == ([], {"Arms": "Outcast"})


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("standing Lore Acknowledged", OUTCAST | {"Lore": "Acknowledged"}),
        ("standing Arms Trusted", OUTCAST | {"Arms": "Trusted"}),
        ("standing remove Blood", dict.fromkeys(AXES[:3], "Outcast")),
    ],
)
def test_a_player_asks_for_an_add_a_move_or_a_removal(table, mara, line, after):
    table.st("axis add Lore")
    table.st(f"deny {table.act('Mara', line)}")
    request = table.act("Mara", line)
    assert standing(table) == OUTCAST
    table.st(f"approve {request}")
    assert standing(table) == after
