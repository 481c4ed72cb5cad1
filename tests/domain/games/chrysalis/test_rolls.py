"""Checks, attacks and lies, with each example of the player guide."""

import re
from itertools import product

import pytest

from domain.core.engine import order
from services.cards.model import Card
from services.commands.intents import Ordered
from services.delivery import notices
from services.site.feed import latest
from tests.support.public import archive_of, words_on


def check(table, who, line):
    return table.say(who, f"roll {line}").posted.data["roll"]


def damage(table, line, who="Kael"):
    return table.say(who, f"attack {line}").posted.data["roll"]["damage"]


def told(table, actor):
    return [card.title for card in notices.waiting(table.campaign, actor).values()]


def test_eleven_and_two_agility_fail_a_moderate_stealth_check(table):
    card = table.say("Kael", "roll stealth difficulty:Moderate faces:11").posted
    assert (card.title, card.data["roll"]["success"]) == ("Failure · 13 against 15 · Kael, Stealth", False)


def test_meeting_the_difficulty_succeeds(table):
    assert check(table, "Kael", "stealth difficulty:15 faces:13")["success"] is True


def test_with_no_difficulty_the_scene_decides_and_with_no_skill_it_is_a_plain_d20(table):
    assert check(table, "Mara", "perception faces:9") == {
        "face": 9,
        "modifier": 3,
        "total": 12,
        "difficulty": None,
        "success": None,
    }
    table.dice.load(7)
    assert check(table, "Mara", "")["total"] == 7


def test_a_natural_20_always_succeeds_and_a_natural_1_always_fails(table):
    assert check(table, "Kael", "hacking 50 faces:20")["success"] is True
    assert check(table, "Mara", "hacking 2 faces:1")["success"] is False


def test_the_panel_gives_the_odds(table):
    assert "Odds against 15: 40%" in str(
        table.take(table.odo, Ordered(order("roll", skill="Stealth", difficulty=15), opens=True)).card
    )


def test_the_gm_sets_the_difficulty_by_asking(table):
    ask = table.act("st", "ask roll Kael persuasion hard")
    table.dice.load(19)
    assert table.say("Kael", f"answer {ask}").posted.title == "Success · 20 against 20 · Kael, Persuasion"


def test_seventeen_against_ten_costs_mara_three_health(table):
    answer = table.say("Kael", "attack type:Melee target:Mara faces:14,9")
    assert all(part in answer.text for part in ("14 +3 Strength = 17", "9 +1 Agility = 10", "for 3 Health"))
    assert (table.sheet("Mara").health.current, table.sheet("Mara").composure.current) == (11, 14)


@pytest.mark.parametrize(("faces", "dealt"), [("8,10", 1), ("9,10", 1), ("7,10", 0), ("13,10", 2), ("19,2", 9)])
def test_a_tie_hits_for_one_and_half_the_difference_rounds_down(table, faces, dealt):
    assert damage(table, f"melee target:Mara faces:{faces}") == dealt


def expected(actor, other, lead, *, wins_ties):
    """The guide's rules, one at a time. `lead` is the actor's modifier less the other's."""
    if actor != other:
        if actor == 20 or other == 1:
            return True
        if other == 20 or actor == 1:
            return False
    return actor + lead > other or (wins_ties and actor + lead == other)


PAIRINGS = list(product((1, 10, 20), repeat=2))


@pytest.mark.parametrize("lead", [-20, 0, 20])
def test_every_pairing_of_naturals_in_an_attack(table, lead):
    table.st(f"stat Kael Strength {max(0, lead)}")
    table.st(f"stat Mara Agility {max(0, -lead)}")
    for attack, defence in PAIRINGS:
        hits = expected(attack, defence, lead, wins_ties=True)
        dealt = max(1, (attack + lead - defence) // 2) if hits else 0
        assert damage(table, f"melee Mara faces:{attack},{defence}") == dealt, (attack, defence)


@pytest.mark.parametrize("lead", [-20, 0, 20])
def test_every_pairing_of_naturals_in_a_lie_with_ties_to_the_target(table, lead):
    table.st(f"stat Kael Charm {max(0, lead)}")
    table.st(f"stat Mara Knowledge {max(0, -lead)}")
    for lie, insight in PAIRINGS:
        answer = table.take(table.odo, f"deceive target:Mara faces:{lie},{insight}")
        assert (answer.card, answer.posted, answer.confidential) == (Card("Attempt recorded"), None, True)
        holds = expected(lie, insight, lead, wins_ties=False)
        assert told(table, table.wren) == ([] if holds else ["You feel Kael is being deceptive."]), (lie, insight)
        table.take(table.wren, "notices dismiss:all")


def test_magic_and_discipline_name_their_pool_and_meet_the_better_defence(table):
    assert "names its pool" in table.refusal("Kael", "attack magic target:Mara")
    assert "always on Health" in table.refusal("Kael", "attack melee target:Mara pool:composure")
    assert "Mara, Discipline: 5 +3" in table.say("Kael", "attack type:Magic target:Mara pool:Composure faces:14,5").text
    table.st("stat Mara Essence 4")
    assert "Mara, Magic: 5 +4" in table.say("Kael", "attack discipline Mara health faces:14,5").text
    assert (table.sheet("Mara").composure.current, table.sheet("Mara").health.current) == (11, 12)


def test_a_wrong_number_of_faces_is_refused(table):
    assert "2 faces, the actor’s first" in table.refusal("Kael", "attack melee Mara faces:14")


def test_the_gm_overrules_on_the_record_and_can_take_that_back(table):
    failure = table.say("Kael", "roll stealth hard faces:3").action
    ruling = table.act("st", f"overrule {failure.number} note:The guard sleeps")
    assert "Overruled: it succeeds (The guard sleeps)" in str(table.campaign.card_for(failure))
    assert "Overruled: it succeeds" in table.st("log").text
    assert "Only the Storyteller" in table.refusal("Kael", f"overrule {failure.number}")
    table.st(f"revert {ruling}")
    assert "Overruled" not in str(table.campaign.card_for(failure))


def test_overruling_an_attack_deals_or_restores_its_damage(table):
    table.st("damage health 12 Mara")
    table.st(f"overrule {table.act('Kael', 'attack melee Mara faces:19,2')} miss")
    assert table.sheet("Mara").health.current == 2
    table.st(f"overrule {table.act('Kael', 'attack melee Mara faces:2,19')} hit")
    assert table.sheet("Mara").health.current == 1


def test_initiative_gives_everyone_taking_part_a_random_order(table):
    table.dice.load(2, 1)
    assert table.say("Mara", "initiative Kael, Mara").posted.body[1:] == ("▶ Mara", "2. Kael")


def test_a_lie_is_in_nobodys_feed_and_in_the_gms_log_alone(table):
    feeds = lambda: [latest(table.campaign, each, {}).cards for each in (table.wren, table.odo)]  # noqa: E731
    before = feeds()
    for faces in ("19,2", "2,19"):
        table.say("Kael", f"deceive Mara faces:{faces}")
    assert (feeds(), told(table, table.odo)) == (before, [])
    assert not re.search(r"\b19\b", str(table.take(table.wren, "notices").card))
    assert all(part in table.st("log").text for part in ("the lie holds", "is seen through"))
    assert "Only the Storyteller" in table.refusal("Kael", "log")
    assert "not a hidden roll that you can see" in table.refusal("Kael", f"reveal {table.secret(3)}")


def test_an_npc_is_lied_to_in_the_open(table):
    table.st("create The Doctor npc:yes")
    assert "an open roll" in table.refusal("Kael", "deceive Doctor")


def test_an_overruled_attack_is_told_as_it_was_ruled(table):
    def told():
        pages = [words_on(table, "chronicle.html"), archive_of(table)["book.md"].decode(), table.st("recap 1").text]
        return {("hits Kael" in text, "Incapacitated" in text) for text in (*pages, str(table.card(attack)))}

    table.st("session start")
    table.st("damage health 8 Kael")
    attack = table.act("Mara", "attack melee Kael faces:20,1")
    ruling = table.act("st", f"overrule {attack} miss")
    assert told() == {(False, False)}
    assert "Mara misses Kael" in words_on(table, "chronicle.html")
    table.st(f"revert {ruling}")
    assert told() == {(True, True)}


def test_the_card_that_asked_for_a_roll_shows_it_as_overruled(table):
    ask = table.st("ask roll Mara stealth hard")
    table.dice.load(2)
    roll = table.press(table.wren, ask.posted, "Roll").action.number
    ruling = table.st(f"overrule {roll} success").action
    assert (
        "and succeeds" in str(table.card(ask.action.number)),
        "and fails" in str(table.card(ask.action.number)),
    ) == (
        True,
        False,
    )
    assert ask.action.number in ruling.events[0].redraws()


def test_strike_back_is_offered_to_the_defender_alone(table):
    card = table.take(table.odo, "attack melee Mara").posted
    (reply,) = (each for each in card.all_buttons if each.label == "Strike back")
    assert (reply.is_for(table.wren), reply.is_for(table.odo)) == (True, False)
