import pytest

from domain.games.kodranni.conflict.foes import FOES
from domain.games.kodranni.sheet.foundations import harm_of
from tests.support.public import all_that_is_said, archive_of
from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    table.st('foe add Raider foundations:"str 3" skills:"slash 2, dodge 1" armour:light traits:Cruel, Lame count:3')
    return with_two_players(table)


def names(table):
    return [foe.named.name for foe in table.game[FOES].values()]


def harm(table, name):
    return harm_of(table.game, next(foe.named for foe in table.game[FOES].values() if foe.named.name == name))


def test_several_of_a_kind_are_numbered_and_later_ones_follow_on(table):
    for line in ("foe add raider", "foe add Chief", "foe add Chief", "foe remove Raider 2"):
        assert table.st(line).posted is None
    assert names(table) == ["Raider 1", "Raider 3", "raider 4", "Chief", "Chief 2"]
    table.st("foe remove Raider")
    assert names(table) == ["Chief", "Chief 2"]
    assert "character called" in table.refusal("st", "foe add mara")


@pytest.mark.parametrize(
    ("words", "attempt", "pool"),
    [
        ("Raider 2", "Raider 2, Strength + Slash", 5),
        ("raider", "Raider 1, Strength + Slash", 5),
        ("Raider 3 dodge", "Raider 3, Dexterity + Dodge", 2),
        ("Raider 1 str dodge d12", "Raider 1, Strength + Dodge", 4),
        ("Raider 1 per", "Raider 1, Perception", 1),
    ],
)
def test_a_foe_rolls_its_ratings_with_no_decadence_or_exhaustion(table, words, attempt, pool):
    card = table.st(f"foe roll {words}").posted
    assert (card.title.partition(" · ")[2], card.data["roll"]["pool"]) == (attempt, pool)


def test_harm_costs_a_foe_dice_and_at_three_it_is_down(table):
    assert table.st("harm Raider 1 Crushed 2").posted is None
    assert table.st("foe roll Raider 1").posted.data["roll"]["pool"] == 3
    assert "is down" in table.st("harm Raider 1 Bleeding 3").text
    assert table.st("foe roll Raider").action.lead.name == "Raider 2"
    table.st("heal Raider 1 Bleeding 1")
    assert (harm(table, "Raider 1"), harm(table, "Raider 2")) == ({"Crushed": 2, "Bleeding": 2}, {})


def test_opposing_with_a_foe_takes_two_taps_and_harm_finds_the_loser_and_states_the_points(table):
    st, roll = table.campaign.storyteller, table.roll("Mara", "slash exertion:1", faces=[8, 8, 8, 8]).posted
    table.dice.load(1, 1, 1, 1, 1, 10)
    reply = table.press(st, table.press(st, roll, "Oppose").card, "Raider 2 · Slash 5d8").posted
    assert ("Mara wins by 4" in str(reply), "Mara wins by 4" in str(table.card(roll.number))) == (True, True)
    panel = table.press(st, reply, "Harm")
    assert (panel.card.title, panel.confidential) == ("Raider 2 takes 4, or 2 through armour", True)
    assert "Points: 2 if physical, through armour (÷2); 4 otherwise" in str(panel.card)
    dealt = table.press(st, table.choose(st, panel.card, "Bleeding", menu="harm track").card, "Apply Harm")
    assert (
        str(dealt.posted) == f"Raider 2 takes 2 Bleeding from #{roll.number} and #{reply.number}.\n#{reply.number + 1}"
    )
    assert "already taken Harm" in table.refusal("st", f"harm Bleeding from:{roll.number}")
    table.st(f"revert {dealt.action.number}")
    assert harm(table, "Raider 2") == {}


def test_whoever_last_fought_a_character_is_offered_first(table):
    table.st(f"foe roll Raider 3 to:{table.act('Mara', 'roll str')}")
    offered = table.press(table.campaign.storyteller, table.say("Mara", "roll str").posted, "Oppose").card.buttons
    assert [each.label.partition(" ·")[0] for each in offered[:3]] == ["Raider 3", "Raider 1", "Raider 2"]


def test_nothing_of_a_foe_reaches_a_player_but_its_name_its_attempt_and_its_dice(table):
    table.st("foe add Lurker traits:Venomous")
    roll = table.act("st", "foe roll Raider 1")
    table.st(f"harm Raider 1 Crushed 1 from:{roll}")
    shown = all_that_is_said(table, table.wren) + str(archive_of(table)) + table.take(table.wren, f"why {roll}").text
    assert [
        word for word in ("Lurker", "Venomous", "Cruel", "Raider 2", "Strength +3", "Slash +2") if word in shown
    ] == []
    assert "Raider" not in table.snapshot().model_dump_json()


def test_a_quick_npc_remembers_its_tier_and_can_be_kept(table):
    table.st("npc Wolf foundation:2 skill:1 tier:d12")
    again = table.st("npc wolf").posted
    assert (again.data["roll"]["pool"], again.data["roll"]["tier"]) == (3, 12)
    assert table.st("npc Wolf foundation:2").posted.data["roll"]["tier"] == 8
    table.st("npc Wolf foundation:2 skill:1 tier:d12")
    table.st("foe keep Wolf count:2")
    table.st("harm Wolf 2 Bleeding 1")
    pools = [table.st(f"foe roll {words}").action.lead.pool for words in ("Wolf 1", "Wolf 1 dodge", "Wolf 2")]
    assert list(map(str, pools)) == ["3d12", "3d12", "2d12"]


def test_a_whole_kind_can_be_changed(table):
    table.st('foe edit Raider skills:"slash 3" armour:heavy traits:none')
    assert "Strength 3, Slash 3, Dodge 1 · d8 · heavy armour" in table.st("foes").text
    assert "Cruel" not in table.st("foes").text


def test_a_spy_opposes_an_open_roll_in_secret(table):
    watch = table.roll("Mara", "per exertion:1", faces=[6, 1]).action.number
    before = str(table.card(watch, table.wren))
    hidden = table.st(f"foe roll Raider 1 sneak to:{watch} audience:gm faces:2")
    assert (hidden.posted, "Mara wins by 1" in hidden.text) == (None, True)
    assert str(table.card(watch, table.wren)) == before
    table.reveal()
    assert "Mara wins by 1" in str(table.card(watch, table.wren))


def test_a_player_is_called_to_roll_against_a_hidden_roll_and_learns_nothing_of_it(table):
    spy = table.st("foe roll Raider 1 sneak audience:gm faces:8").card.footer.split()[0]
    call = table.st(f"call Mara per to:{spy}").posted
    panel = table.press(table.wren, call, "Roll")
    table.dice.load(1, 10)
    rolled = table.press(table.wren, panel.card, "Roll")
    seen = str(call) + str(panel.card) + rolled.text + str(table.card(call.number, table.wren))
    assert [word for word in ("Raider", spy, "wins") if word in seen] == []
    assert "Raider 1 wins by 1" in str(table.card(rolled.action.number))
    assert "for the Storyteller only" in table.refusal("st", f"roll per as:Mara to:{spy} audience:private")
    assert table.st(f"roll per as:Bran to:{spy}").action.audience == ()


def test_an_npc_with_a_sheet_can_stand_apart_from_the_diagram_and_from_decadence(table):
    table.st('character add Ulf npc:yes foundations:"str 3"')
    table.st("character reveal Ulf")
    assert table.st("roll str as:Ulf").action.lead.pool.size == 2
    table.st("character apart Ulf")
    assert table.st("roll str as:Ulf").action.lead.pool.size == 3
    assert (table.sheet("Ulf").standing, table.sheet("Ulf").flags) == ({}, [])
    assert "Only an NPC" in table.refusal("st", "character apart Mara")
    table.st("character apart Ulf apart:no")
    assert (len(table.sheet("Ulf").standing), table.sheet("Ulf").flags) == (4, ["Decadence"])
