import pytest

from domain.core.asks import ASKS, still_to_roll
from tests.support.public import archive_of
from tests.support.web_client import Site


@pytest.fixture(autouse=True)
def company(table):
    for name, player in (("Ulf", "Wren"), ("Mara", "Ivo"), ("Bran", "Ash")):
        table.character(name)
        table.player(player, name)


async def test_the_shared_screen_says_dying_for_as_long_as_it_is_so(table):
    screen = await Site(table.campaigns, table.campaign).signed_in(table.campaign.storyteller)
    table.st("harm Ulf bleeding 3")
    for _ in range(12):
        table.say("Ivo", "roll str")
    assert "Ulf is Dying" in (await screen.get("table.html")).text
    table.st("harm Bran bleeding 3")
    table.st("stabilise Bran")
    assert "Bran is Dying" not in (await screen.get("table.html")).text


def test_the_end_of_a_game_session_names_the_dying(table):
    table.st("session start")
    table.st("harm Ulf bleeding 3")
    assert "Dying: Ulf" in table.st("session end").text
    assert "Nothing is left open" in table.refusal("st", "session clear")


def test_a_foes_oppose_button_answers_one_roll_and_then_goes(table):
    def labels():
        groups = table.campaign.system.screen.groups(table.campaign.context(table.campaign.storyteller))
        return [each.label for each in groups[1].members[0].buttons if each.label.startswith("Oppose")]

    table.st("foe add Raider")
    table.say("Wren", "roll str")
    last = table.say("Ivo", "roll str").action.number
    assert labels() == ["Oppose Mara"]
    table.st(f"foe roll Raider to:{last}")
    assert labels() == []


def test_the_ends_of_a_tides_plot_do_not_read_as_its_outcome(table):
    table.st("tide open Ford a:3 b:3 size:small us:Villagers them:Raiders")
    chronicle = archive_of(table)["chronicle.html"].decode()
    assert ("↓ Better for Raiders" in chronicle, "routed" in chronicle) == (True, False)


def test_a_player_who_undoes_an_opposed_roll_sends_a_request_for_the_exchange(table):
    first = table.say("Wren", "roll str").action.number
    reply = table.st(f"npc Raider foundation:2 skill:0 to:{first}").action.number
    request = table.say("Wren", "undo")
    assert f"Revert #{first} and #{reply}" in request.text
    assert table.st(f"approve {request.action.number}").action.events[1].targets == (first, reply)


def whose_turn(table):
    return table.st("turns").text.splitlines()[0]


def test_whoever_dies_on_their_turn_passes_it_and_a_downed_foe_gets_none(table):
    table.st("foe add Raider")
    table.st("initiative others:“Ulf +90, Raider +60, Mara +30, Bran +0” dice:1d4")
    table.st("harm Raider bleeding 3")
    death = table.st("death Ulf")
    assert ("Mara’s turn" in death.text, whose_turn(table)) == (True, "Round 1: Mara’s turn.")
    table.st("next")
    table.st("next")
    assert whose_turn(table) == "Round 2: Mara’s turn."


def test_no_call_waits_for_a_character_whose_player_was_removed(table):
    table.st("call all str")
    table.st("member remove Ash")
    assert "Bran" not in table.st("call all dex").text
    assert "has left the table" in table.refusal("st", "call Bran str")
    asks = table.campaign.game[ASKS]
    assert [[who.name for who in still_to_roll(table.campaign.game, n)] for n in asks] == [["Mara", "Ulf"]] * 2
