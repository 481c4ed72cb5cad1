import pytest

from domain.core.engine import Refusal
from tests.support.table import Table


def register(table, who, line):
    table.st(f"approve {table.act(who, f'create {line}')}")


def test_a_newcomer_registers_six_points_and_plays_once_the_gm_approves(table):
    request = table.act("Ives", "create Ives strength:3 agility:1 endurance:2")
    assert "no character yet" in table.refusal("Ives", "roll stealth")
    table.st(f"approve {request}")
    sheet = table.sheet("Ives").model_dump()
    assert (sheet["health"], sheet["composure"]) == ({"current": 14, "max": 14},) * 2
    assert "11 +3 Strength = 14" in table.say("Ives", "roll strength faces:11").text


@pytest.mark.parametrize(("points", "why"), [("charm:5", "1 is left"), ("charm:6 essence:2", "2 too many")])
def test_the_points_come_to_six_with_no_limit_on_one_stat(table, points, why):
    assert why in table.refusal("Ives", f"create Ives {points}")
    register(table, "Ives", "Ives charm:6")
    assert table.sheet("Ives").health.max == 10


def test_an_account_has_three_characters_and_switches_between_them(table):
    register(table, "Wren", "Second charm:6")
    late = table.act("Wren", "create Fourth charm:6")
    register(table, "Wren", "Third essence:6")
    table.load(characters=[{"name": "Spare"}])
    for who, line in (("st", f"approve {late}"), ("Wren", "character Spare"), ("st", "character assign Spare Wren")):
        assert "at most 3 characters" in table.refusal(who, line)
    assert "Third" in table.take(table.wren, "roll").text
    assert [choice.label for choice in table.take(table.wren, "character").card.choices[0].choices][:2] == [
        "Mara",
        "Second",
    ]
    table.take(table.wren, "character Second")
    assert "Second" in table.take(table.wren, "roll").text


def test_only_the_gm_makes_npcs_names_a_player_or_changes_a_stat(table):
    table.st("create The Doctor knowledge:9 npc:yes")
    assert "only the Storyteller" in table.refusal("Mara", "create Drone npc:yes")
    assert "someone else" in table.refusal("Mara", "create Twin charm:6 player:Odo")
    assert "Only the Storyteller" in table.refusal("Mara", "stat Mara Charm 6")


def test_a_role_adds_to_a_stat_with_all_its_skills_or_to_one_skill(table):
    table.st("define role Scout bonuses:stealth +2, Agility 1, charm −1")
    table.st("role Mara scout")
    modifiers = table.sheet("Mara").modifiers
    assert [modifiers[each] for each in ("Stealth", "Acrobatics", "Agility", "Deception", "Hacking")] == [
        4,
        2,
        2,
        -1,
        3,
    ]
    sheet = table.take(table.wren, "sheet")
    assert ("Stealth +4" in sheet.text, "Health 14 of 14" in sheet.text, sheet.confidential) == (True, True, True)


def test_magical_influence_takes_essence_and_not_charm(table):
    assert (table.snapshot().skills["Influence"], table.snapshot().skills["Persuasion"]) == ("Essence", "Charm")


def test_damage_lowers_ones_own_pool_to_no_less_than_zero_with_its_condition(table):
    assert "from 14 to 11" in table.say("Mara", "damage health 3").text
    assert "Mara is Incapacitated" in table.say("Mara", "damage health 99").text
    assert "in Conscious surrender" in table.st("damage composure 14 target:Mara").text
    assert (table.sheet("Mara").health.current, table.sheet("Mara").conditions) == (
        0,
        ["Incapacitated", "Conscious surrender"],
    )
    assert "not your character" in table.refusal("Kael", "damage health 1 target:Mara")


def test_healing_oneself_or_another_stops_at_the_maximum_and_is_logged(table):
    table.say("Mara", "damage health 14")
    table.say("Mara", "heal health 4")
    assert (table.sheet("Mara").health.current, table.sheet("Mara").conditions) == (4, [])
    table.say("Kael", "heal health 40 target:Mara")
    assert table.sheet("Mara").health.current == 14
    assert all(line in table.st("log").text for line in ("Kael heals Mara", "from 0 to 4"))


def test_the_gm_edits_the_handbook_but_cannot_pull_out_what_is_in_use(table):
    for line in (
        "skill Piloting stat:agi",
        "difficulty moderate number:12",
        "attack Ranged rolls:Piloting against:Evasion, Agility pool:health",
    ):
        table.st(f"define {line}")
    assert (
        table.say("Kael", "roll piloting moderate faces:10").posted.title == "Success · 12 against 12 · Kael, Piloting"
    )
    assert "Ranged attacks" in table.refusal("st", "define remove skill Piloting")
    assert "the rules" in table.refusal("st", "define remove skill Perception")
    assert "is a stat" in table.refusal("st", "define skill charm stat:Charm")
    assert "names with a number each" in table.refusal("st", "define role Spy bonuses:Stealth")
    table.st("define remove attack Ranged")
    assert "No attack type" in table.refusal("Kael", "attack type:ranged target:Mara")


def test_a_snapshot_imports_as_the_same_campaign(table, database):
    for line in (
        "define skill Piloting stat:agi",
        "define role Ace bonuses:Piloting 3",
        "role Kael Ace",
        "damage health 3 Mara",
    ):
        table.st(line)
    copy = Table(database, "copy", "chrysalis")
    copy.load(**table.snapshot().model_dump(mode="json"))
    assert copy.snapshot().model_dump(exclude={"slug"}) == table.snapshot().model_dump(exclude={"slug"})
    with pytest.raises(Refusal, match="In Ives: No stat answers to “Luck”"):
        copy.load(characters=[{"name": "Ives", "stats": {"Luck": 1}}])


def test_what_rests_on_a_handbook_entry_blocks_its_revert_and_striking_changes_no_bonus(table):
    skill, role = (
        table.act("st", "define skill Piloting stat:agi"),
        table.act("st", "define role Ace bonuses:Piloting 3"),
    )
    table.st("role Kael Ace")
    for number in (skill, role):
        assert "later actions depend on it" in table.refusal("st", f"revert {number}")
    table.st("strike text ace")
    assert "Piloting +5" in table.say("Kael", "sheet").text
