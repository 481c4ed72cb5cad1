"""What a card says is so, and rooms and fights have a choice."""

import random
import re
from dataclasses import replace

import pytest

from domain.core.cast import party
from domain.core.engine import tell
from domain.core.wording.phrases import as_percent
from domain.games.chaos.adventure.fighting import Struck
from domain.games.chaos.adventure.souls import Create
from domain.games.chaos.adventure.watches import suffer
from domain.games.chaos.adventure.wounds import Healed, Hurt
from domain.games.chaos.choices import choices_for
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.gear import weapon_of
from domain.games.chaos.core.scenes import Peril
from domain.games.chaos.core.turns import BOOKMARK, Acted, Doing
from domain.tools.journal import QuestTurned
from tests.support.bare_game import BareGame
from tests.support.chaos_players import careful
from tests.support.table import Table


def events_in(games, kind):
    for seed in range(games):
        table, chooser = BareGame("chaos", seed), random.Random(seed)
        table.run(Create())
        while party(table.game) and table.game[BOOKMARK].page < 80:
            events = table.run(careful(table.game, party(table.game)[0], chooser))
            yield from ((each, events) for each in events if isinstance(each, kind))


def test_a_task_names_the_silver_that_was_paid():
    paid = [
        (task.outcome, " ".join(tell(events)))
        for task, events in events_in(6, QuestTurned)
        if "You report" in " ".join(tell(events))
    ]
    assert len(paid) > 5
    assert all(re.search(r"\d+ silver", outcome)[0] in said.partition(outcome)[0] for outcome, said in paid)


def test_only_a_certainty_is_a_hundred_percent():
    assert list(map(as_percent, (215 / 216, 1, 1 / 216, 0.5, 0))) == ["99%", "100%", "1%", "50%", "0%"]


@pytest.fixture
def table(database):
    table = Table(database, system="chaos")
    table.st("create Mara")
    table.st("correct max 40 as:Mara")
    table.st("correct health 40 as:Mara")
    return table


def labels(table):
    return [each.label for each in choices_for(table.game, party(table.game)[0])]


def test_a_mishap_has_no_weapon(table):
    chance = Chance(replace(table.campaign.context(table.campaign.storyteller), dice=lambda sides: 3), ())
    assert "for a mishap" in next(suffer(chance, party(table.game)[0], Peril.HURTS, "a fall")).told()


@pytest.mark.parametrize(
    ("words", "more"), [("I draw my sword", 0), ("I swing with all my strength", 2), ("I jab warily", -2)]
)
def test_plain_words_choose_a_stance_which_cuts_both_ways(table, words, more):
    table.st("encounter Ox health:30 damage:0 armour:0")
    weapon = weapon_of(table.game, party(table.game)[0])
    for face, kind, base in ((6, Struck, weapon), (1, Hurt, 0)):
        table.dice.load(face, 4, 1, 1)
        events = table.st(f"do {words}").action.events
        assert next(each for each in events if isinstance(each, kind)).blow.weapon == base + more


def test_with_nothing_at_stake_plain_words_ask_no_oracle(table):
    thrown = table.dice.thrown
    assert ("Nothing stands in the way" in table.st("do I draw my sword").text, table.dice.thrown) == (True, thrown)


def test_every_job_on_offer_has_a_button_and_a_room_can_be_crept_into(table):
    for _ in range(3):
        table.st("work")
    assert sum(each.startswith("Take: ") for each in labels(table)) == 3
    table.st("accept")
    table.dice.load(*[6] * 6)
    table.st("travel")
    table.dice.loaded.clear()
    table.st("explore")
    assert labels(table)[:2] == ["Go deeper", "Creep on"]
    table.dice.load(1, 1)
    said = table.st("do I sneak further in").text
    assert [each for each in ("not noticed you", "deed takes one", "Watch 3 of 6") if each not in said] == [], said
    assert said.count("Watch ") == 1


def test_a_remedy_can_be_used_outside_a_fight_and_the_badly_hurt_are_offered_it_first(table):
    for line in ("gear add Salve heals:yes", "work", "accept", "damage 3"):
        table.st(line)
    table.dice.load(*[6] * 6)
    table.st("travel")
    table.dice.loaded.clear()
    assert (labels(table)[0], labels(table)[-1].startswith("Use ")) == ("Go on", True)
    table.st("correct health 5 as:Mara")
    assert [each.split()[0] for each in labels(table)[:3]] == ["Rest", "Use", "Go"]
    table.st("encounter Ox health:30")
    assert {"Run", "Use"} <= {each.split()[0] for each in labels(table)[:3]}
    table.st("encounter end")
    assert any(isinstance(each, Healed) for each in table.st("do I bind my wounds").action.events)


def test_a_creatures_blow_is_put_down_to_no_weapon(table):
    table.st("encounter Ox health:30 damage:2")
    table.dice.load(1, 3, 1, 1)
    assert "(die 3 +2 its might" in table.st("attack").text


def test_an_obstacle_can_be_gone_round_for_time_alone(table):
    assert "Nothing is in the way" in table.refusal("st", "detour")
    for line in ("work", "accept"):
        table.st(line)
    table.dice.load(1, 1, 2)
    table.st("travel")
    thrown = table.dice.thrown
    assert "Watch 4 of 6" in table.st("do I look for a way round").text
    assert (labels(table)[0], table.dice.thrown) == ("Go on", thrown)


def test_the_narrator_has_words_for_every_deed(table):
    (who,) = party(table.game)
    assert all(table.system.narrator.gist(Acted(character=who, doing=each)) for each in Doing)


def test_the_oracle_answers_only_what_has_a_yes_or_a_no(table):
    assert "yes or no" in table.refusal("st", "do What’s in the corn hall?")
    assert "rolls the odds" in table.st("do Is there corn in the hall?").text
