"""A job, from the Keep and back."""

import pytest

from domain.games.chaos.adventure.jobs import job_in
from domain.tools.journal import Kind, writings

QUIET_ROOM = (1, 6)
"""The first card of the rooms, and nothing in it."""


@pytest.fixture
def table(table):
    """Mara has taken a slight job that pays 20 silver."""
    table.stack("Sites", "The Pit: Deep.", "The Pit: Deep.")
    table.stack("Twists", "Thanks.", "Thanks.")
    table.stack("Changes", "Wind.", "Wind.")
    table.dice.load(1, 1, 1, 1, 1, 1, 1)
    table.mara("work")
    table.mara("accept")
    return table


def go_in(table):
    table.dice.load(1, 1, 6)
    table.mara("travel")
    table.mara("explore")


def reach_the_heart(table):
    go_in(table)
    for _ in range(3):
        table.dice.load(*QUIET_ROOM)
        table.mara("explore")
    assert table.choices[0] == "Into the heart of it"
    table.dice.load(1, 3, 3, 6, 6, 6, 3, 3)
    table.mara("explore")


def tasks(table):
    return [(each.named.name, each.outcome) for each in writings(table.game, Kind.QUEST)]


def test_a_job_is_a_task_that_is_paid_at_home_and_fills_the_world(table):
    assert tasks(table) == [("Bring back the tithe bell", None)]
    reach_the_heart(table)
    assert "The bell lies on its side" in table.mara("parley faces:1,1,1").text
    table.dice.load(6)
    table.mara("home")
    world = table.snapshot()
    assert (tasks(table), table.sheet("Mara").silver) == (
        [("Bring back the tithe bell", "Mara did it, for 20 silver.")],
        60,
    )
    assert ([each.name for each in world.people], [(e.name, e.region) for e in world.places]) == (
        ["Odo Vane"],
        [("The Pit", "Realm")],
    )


def test_what_guards_it_is_secret_until_it_is_asked_about_and_then_gives_1(table):
    assert "Bog Hound" not in table.snapshot().model_dump_json() + table.mara("look").text
    assert "Bog Hound" in table.mara("rumours").text
    reach_the_heart(table)
    assert table.thrown("attack")["modifier"] == 1


def test_running_from_the_guardian_leaves_the_prize_to_be_tried_for_again(table):
    reach_the_heart(table)
    table.mara("run faces:6")
    assert (job_in(table.game).is_won, table.choices[0]) == (False, "Into the heart of it")


@pytest.mark.parametrize(("line", "health"), [("test dex faces:1,1,1", 7), ("test dex faces:6,6,6,5", 4)])
def test_an_obstacle_bars_the_way_and_a_failure_gets_past_it_at_a_price(table, line, health):
    table.stack("Obstacles", "Beam (DEX, hurts): Narrow.", "Plank (DEX, hurts): Narrow.")
    go_in(table)
    table.dice.load(1, 3)
    table.mara("explore")
    assert "Something is in the way" in table.refusal("Mara", "explore")
    assert table.choices[:4] == ["Roll WIL", "Go round", "Roll STR", "Roll DEX"], "the best odds come first"
    table.mara(line)
    assert (table.health[0], table.choices[0]) == (health, "Go deeper")


def test_a_room_is_searched_once(table):
    go_in(table)
    table.dice.load(*QUIET_ROOM, 4, 2, 3)
    table.mara("explore")
    table.mara("search")
    assert (table.sheet("Mara").silver, "nothing more" in table.refusal("Mara", "search")) == (45, True)


def test_a_successor_has_the_same_world_and_job_and_finds_the_remains(table):
    reach_the_heart(table)
    table.mara("damage 9 faces:1")
    table.say("Bo", "create Bo")
    purse = table.sheet("Bo").silver
    assert (table.snapshot().scene.safe, table.choices[0], table.snapshot().people[0].name) == (
        True,
        "Set out",
        "Odo Vane",
    )
    table.dice.load(1, 1, 6)
    table.say("Bo", "travel")
    assert "what is left of Mara" in table.say("Bo", "explore").text
    assert (table.sheet("Bo").silver - purse, job_in(table.game).rooms_passed) == (40, 0)
    assert [each.closed for each in table.snapshot().threads if "remains" in each.name] == [True]


def test_a_job_can_be_given_up_even_after_its_task_was_taken_out(table):
    table.st("journal remove tithe bell")
    table.mara("job drop")
    assert (job_in(table.game), tasks(table)) == (None, [])


def test_a_rumour_is_a_thread_and_the_oldest_of_five_goes_cold(table):
    table.mara("job drop")
    for _ in range(5):
        table.mara("rumours")
    assert [each.closed for each in table.snapshot().threads] == [True, False, False, False, False]


def test_where_a_person_referees_the_decks_wait_for_their_approval(table):
    table.st("referee person")
    request = table.mara("travel").action.number
    assert (table.snapshot().scene.safe, "Set out" in table.choices) == (True, False)
    table.st(f"approve {request}")
    assert not table.snapshot().scene.safe
