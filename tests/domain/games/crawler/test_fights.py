"""The six phases, attacks, reactions and ongoing effects, with a person as game master."""

import pytest

from tests.support.crawler_table import crawler_table
from tests.support.table import verified


def test_a_fight_starts_in_phase_2_and_after_phase_6_comes_phase_2_of_the_next_round(table):
    table.fight(phase=2)
    seen = [table.combat, *(table.st("phase") and table.combat for _ in range(5))]
    assert seen == [(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 2)]


@pytest.mark.parametrize("phase", [2, 3, 4, 6])
def test_attacks_are_for_phase_5(table, phase):
    table.fight(phase=phase)
    assert "Crawlers act in phase 5" in table.refusal("Mara", "attack Axe Rat")


def test_only_the_side_with_the_surprise_acts_in_phase_1(table):
    table.fight(phase=1, surprise="crawlers")
    table.mara("attack faces:2")
    assert "Mobs attack in phase 4" in table.refusal("st", "mob attack Rat Mara")
    table.st("endcombat")
    table.fight(phase=1, surprise="mobs")
    table.st("mob attack Rat Mara faces:2")
    assert "Crawlers act in phase 5" in table.refusal("Mara", "attack")


def test_a_round_has_two_actions(table):
    table.fight()
    table.mara("attack faces:2")
    assert table.snapshot().actions_left == {"Mara": 1}
    table.mara("attack faces:2")
    assert "no actions left" in table.refusal("Mara", "attack")
    table.next_round()
    assert table.snapshot().actions_left == {"Mara": 2}


@pytest.mark.parametrize(
    ("mob", "faces", "total", "hit", "critical", "damage"),
    [
        ("evade:12", "8,5", 12, True, False, 5),
        ("evade:12", "7,5", 11, False, False, 0),
        ("evade:12 dr:2", "8,5", 12, True, False, 3),
        ("evade:12 dr:6", "8,5", 12, True, False, 0),
        ("evade:40 dr:6", "20,5", 24, True, True, 5),
        ("evade:2", "1", 5, False, False, 0),
    ],
)
def test_an_attack_has_no_level_bonus_and_hits_at_evade_for_its_dice_less_dr(
    table, mob, faces, total, hit, critical, damage
):
    table.fight(f"Rat hb:20 {mob}")
    roll = table.thrown(f"attack Axe Rat faces:{faces}")
    assert [roll[key] for key in ("modifier", "total", "hit", "critical", "damage")] == [
        4,
        total,
        hit,
        critical,
        damage,
    ]
    assert table.hb("Rat") == 20 - damage


@pytest.mark.parametrize(("points", "left"), [(4, 7), (1, 10), (30, 0)])
def test_damage_is_less_dr(table, points, left):
    table.mara(f"damage {points}")
    assert table.hb() == left


def test_at_0_hb_a_crawler_cannot_attack_until_healed(table):
    table.fight()
    table.mara("damage 11")
    assert (table.sheet("Mara").status, "incapacitated" in table.refusal("Mara", "attack")) == ("incapacitated", True)
    table.mara("heal 99")
    assert (table.hb(), table.thrown("attack faces:8,1")["hit"]) == (10, True)


def test_with_no_attack_on_the_sheet_it_says_how_to_add_one(database):
    table = crawler_table(database, attacks=[])
    table.fight()
    assert "learn attack" in table.refusal("Mara", "attack Rat")


def test_the_fight_ends_when_the_last_mob_falls(table):
    table.fight("Rat hb:3 evade:5 count:2")
    table.mara("attack Rat 2 faces:10,3")
    assert (table.combat, "already fallen" in table.refusal("Mara", "attack Rat 2")) == ((1, 5), True)
    table.mara("attack Rat faces:10,3")
    assert (table.combat, "There is no fight" in table.refusal("Mara", "attack Axe Rat")) == (None, True)


def test_a_spell_costs_its_mana_hit_or_miss(database):
    bolt = {"name": "Bolt", "damage": "2d6", "mana": 2}
    table = crawler_table(database, mana={"max": 3}, attacks=[bolt])
    table.fight()
    table.mara("cast Bolt faces:2")
    assert "takes 2 mana, and Mara has 1" in table.refusal("Mara", "cast Bolt")


def declared_on_mara(table):
    table.fight("Rat hb:20 evade:12 hit:2 damage:1d6", phase=2)
    table.st("mob declare Rat Mara")
    table.st("phase")


@pytest.mark.parametrize(
    ("reaction", "faces", "mara", "rat"),
    [
        ("", (10, 5), 6, 20),
        ("", (9,), 10, 20),
        ("", (20, 5), 5, 20),
        ("dodge", (13,), 10, 20),
        ("dodge", (14, 5), 6, 20),
        ("brace", (10, 5), 8, 20),
        ("parry", (9, 3), 10, 17),
    ],
)
def test_a_declared_attack_is_rolled_in_phase_4_against_the_reaction(table, reaction, faces, mara, rat):
    declared_on_mara(table)
    if reaction:
        table.mara(f"react {reaction}")
    table.dice.load(*faces)
    table.st("phase")
    assert (table.hb(), table.hb("Rat"), list(table.dice.loaded)) == (mara, rat, [])


def test_a_round_has_one_reaction_in_phase_3(table):
    declared_on_mara(table)
    table.mara("react dodge")
    assert "already reacted" in table.refusal("Mara", "react brace")
    table.st("phase")
    assert "for phase 3" in table.refusal("Mara", "react brace")


def test_an_interrupt_draws_an_allys_attacker(pair):
    declared_on_mara(pair)
    pair.say("Bran", "react guard")
    pair.dice.load(15, 4)
    pair.st("phase")
    assert (pair.hb(), pair.hb("Bran")) == (10, 6)


def test_a_mob_that_declared_nothing_does_nothing_and_none_attacks_twice(table):
    table.fight(phase=4)
    assert (table.hb(), table.dice.thrown) == (10, 0)
    table.st("mob attack Rat Mara faces:2")
    assert "already attacked" in table.refusal("st", "mob attack Rat Mara")


def test_ongoing_effects_work_at_clean_up_ignore_dr_and_run_out(table):
    table.fight()
    table.st("effect Mara poisoned")
    table.st("effect Rat burning points:5")
    left = []
    for _ in range(4):
        table.next_round()
        left.append((table.hb(), table.hb("Rat")))
    assert left == [(9, 15), (8, 15), (7, 15), (7, 15)]


def test_poison_can_end_a_fight_and_every_effect_ends_with_it(database):
    table = crawler_table(database, attacks=[{"name": "Fang", "damage": "1", "leaves": "poisoned"}])
    table.fight("Rat hb:2 evade:5")
    table.st("effect Mara bleeding rounds:9")
    table.mara("attack faces:10")
    table.st("phase")
    assert (table.combat, table.sheet("Mara").deeds["kills"]) == (None, 1)
    table.fight()
    table.next_round()
    assert table.hb() == 9


def test_a_stunned_crawler_has_one_action_and_a_stunned_mob_none(database):
    table = crawler_table(database, attacks=[{"name": "Sap", "damage": "1", "leaves": "stunned"}])
    table.fight()
    table.st("effect Mara stunned")
    table.mara("attack faces:15")
    assert "no actions left" in table.refusal("Mara", "attack")
    table.next_round(phase=2)
    assert "does nothing" in table.st("mob declare").text


def test_one_card_shows_the_phase_the_mobs_and_the_actions_left(table):
    card = table.fight()
    attack = table.mara("attack faces:8,5").action
    shown = str(table.card(card))
    assert all(each in shown for each in ("phase 5 of 6", "Rat: 15/20 HB", "Mara: 10/10 HB · 1 action left"))
    assert card in [number for event in attack.events for number in event.redraws()]


def test_an_attack_is_one_press_on_the_card_and_another_attack_two(table):
    table.st("settings physical-dice:off")
    card, mara = table.card(table.fight()), table.player("Wren", "Mara")
    assert table.press(mara, card, "Attack Rat").action.lead.attack.name == "Axe"
    panel = table.press(mara, card, "Another attack").card
    assert table.press(mara, panel, "Attack").action.lead.mob.name == "Rat"


def test_two_presses_of_next_phase_on_one_card_are_one(table):
    card, st = table.card(table.fight(phase=2)), table.campaign.storyteller
    table.press(st, card, "Next phase")
    assert ("moved on" in table.press(st, card, "Next phase").objection, table.combat) == (True, (1, 3))


def test_the_storyteller_can_have_the_mobs_played_until_a_crawler_has_a_choice(table):
    table.fight(phase=2)
    table.st("phase auto:yes")
    assert (table.combat, table.choices) == ((1, 3), ["Dodge", "Brace", "Parry"])
    table.mara("react dodge")
    table.st("phase auto:yes")
    assert table.combat == (1, 5)


def test_a_player_must_ask_to_move_the_fight_on_or_end_it(table):
    table.fight()
    assert ["asks the Storyteller" in table.mara(line).text for line in ("phase", "endcombat", "flee")] == [True] * 3
    assert table.combat == (1, 5)


def test_prepared_mobs_are_secret(table):
    assert table.act("st", "mob add SECRETbeast") < 0
    assert "SECRET" not in table.snapshot().model_dump_json() + table.mara("look").text + table.refusal(
        "Mara", "attack S"
    )


def test_a_fight_has_at_most_20_mobs(table):
    table.st("mob add Rat count:20")
    assert "at most 20 mobs" in table.refusal("st", "mob add Bat")


def test_one_crawlers_attack_is_reverted_without_anothers(pair):
    pair.fight("Rat hb:20 evade:5 count:2")
    first = pair.act("Mara", "attack Rat 1 faces:10,3")
    pair.say("Bran", "attack Rat 2 faces:10,4")
    pair.st(f"revert {first}")
    assert (pair.hb("Rat 1"), pair.hb("Rat 2"), pair.snapshot().actions_left) == (20, 16, {"Mara": 2, "Bran": 1})


def test_a_crawlers_return_is_not_reverted_without_the_end_of_the_fight_that_counted_them(pair):
    pair.st("character retire Bran")
    pair.fight()
    back = pair.act("st", "character return Bran")
    end = pair.act("st", "endcombat")
    assert f"later actions depend on it: #{end} " in pair.refusal("st", f"revert {back}")


def test_a_mobs_leaving_can_be_reverted_after_a_round_that_it_would_not_have_changed(table):
    table.fight("Rat hb:9", "Bear hb:9")
    gone = table.act("st", "mob remove Rat")
    table.next_round()
    assert table.st(f"revert {gone}").action.lead.targets == (gone,)
    assert "is sound" in verified(table.campaign.store.database, table.campaign.slug)
