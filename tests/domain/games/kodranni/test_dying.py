import pytest

from domain.core.engine import RawCommand
from services.commands.intents import Ordered
from tests.domain.games.kodranni.faces import showing, shown


def dying(table, exertion=3, **sheet):
    table.character("Mara", exertion={"current": exertion}, **sheet)
    table.st("harm Mara Fever 3")


def state(table):
    mara = table.sheet("Mara")
    return mara.status, mara.exertion.current


def preview(table, command, **values):
    answer = table.take(table.campaign.storyteller, Ordered(RawCommand(command, values), opens=True))
    assert answer.action is None
    return str(answer.card)


@pytest.mark.parametrize("track", ["Bleeding", "Shock", "Disgrace"])
def test_harm_that_leaves_any_track_at_three_makes_a_character_dying(rules, track):
    rules.character("Mara", harm={"Fever": 2})
    rules.st(f"harm Mara {track} 2")
    assert state(rules) == ("active", 3)
    rules.st(f"harm Mara {track} 1")
    assert state(rules) == ("dying", 3)


def test_a_track_filled_by_a_split_makes_a_character_dying(rules):
    rules.character("Mara", harm={"Fever": 2})
    rules.st("harm Mara Bleeding 2 split:Fever")
    assert state(rules) == ("dying", 3)


@pytest.mark.parametrize(
    ("line", "spent"), [("", 1), ("exertion:0", 1), ("exertion:1", 1), ("exertion:2 echo:Mara", 2)]
)
def test_a_dying_roll_spends_one_unless_it_asks_for_more(rules, line, spent):
    dying(rules)
    assert shown(rules.say("Mara", f"roll str {line}"))["pool"] == 1 + spent
    assert state(rules) == ("dying", 3 - spent)


def test_the_roll_that_spends_the_last_exertion_resolves_and_then_kills(rules):
    dying(rules, exertion=1)
    tide = rules.act("st", "tide open Ford a:6 b:6 size:small")
    assert shown(rules.roll("Mara", f"slash to:{tide}", faces=showing(2), omen=20))["marks"] == 2
    assert rules.sheet("Mara").skills["Slash"].practice == 1
    assert rules.snapshot().tide.marker == 7
    assert state(rules) == ("dead", 0)


def test_becoming_dying_with_no_exertion_kills(rules):
    dying(rules, exertion=0)
    assert state(rules) == ("dead", 0)


def test_draining_the_last_exertion_kills_only_the_dying(rules):
    dying(rules)
    rules.character("Bran")
    rules.st("exertion Mara -3")
    rules.st("exertion Bran -3")
    assert (rules.sheet("Mara").status, rules.sheet("Bran").status) == ("dead", "active")


@pytest.mark.parametrize(("exertion", "warned"), [(1, True), (2, False)])
def test_the_preview_of_a_roll_or_a_drain_that_would_kill_says_so(table, exertion, warned):
    dying(table, exertion)
    assert ("Mara will die" in preview(table, "roll", foundation="str", **{"as": "Mara"})) is warned
    assert ("Mara dies" in preview(table, "exertion", character="Mara", amount="-1")) is warned


@pytest.mark.parametrize(("exertion", "warned"), [(0, True), (1, False)])
def test_the_preview_of_harm_that_would_kill_says_so(table, exertion, warned):
    table.character("Mara", exertion={"current": exertion})
    assert ("Mara dies" in preview(table, "harm", character="Mara", track="Fever", points="3")) is warned


def test_stabilising_ends_dying_and_leaves_the_track_at_three(rules):
    dying(rules)
    assert "Storyteller" in rules.refusal("Mara", "stabilise Mara")
    rules.st("stabilise Mara trait:Lame")
    rules.roll("Mara", faces=[5])
    assert state(rules) == ("active", 3)
    assert (rules.sheet("Mara").harm, rules.sheet("Mara").traits) == ({"Fever": 3}, ["Lame"])


def test_only_fresh_harm_to_the_full_track_makes_the_stabilised_dying_again(rules):
    dying(rules)
    rules.st("stabilise Mara")
    good_roll = rules.roll("Mara", faces=[5]).action.number
    rules.st(f"harm Mara Fever from:{good_roll}")
    rules.st("harm Mara Bleeding 1")
    assert state(rules) == ("active", 3)
    rules.st("harm Mara Fever 1")
    assert state(rules) == ("dying", 3)


def test_a_track_at_three_cannot_be_healed_while_dying(rules):
    dying(rules, harm={"Fog": 2})
    assert "stabilise" in rules.refusal("st", "heal Mara Fever 1")
    rules.st("heal Mara Fog 1")
    rules.st("stabilise Mara")
    rules.st("heal Mara Fever 1")
    assert rules.sheet("Mara").harm == {"Fever": 2, "Fog": 1}


def test_rest_gives_the_dying_exertion_and_does_not_stabilise(rules):
    dying(rules, exertion=1)
    rules.st("rest long")
    assert state(rules) == ("dying", 3)


def test_the_dead_cannot_roll_and_keep_their_sheet_as_a_memorial(rules):
    rules.character("Mara", traits=["One-eyed"], skills={"Slash": {"rank": 2}})
    rules.st("death Mara She held the ford")
    assert "dead" in rules.refusal("Mara", "roll str")
    assert "dead" in rules.refusal("st", "roll as:Mara str")
    mara = rules.sheet("Mara")
    assert (mara.status, mara.epitaph) == ("dead", "She held the ford")
    assert (mara.traits, mara.skills["Slash"].rank) == (["One-eyed"], 2)


def test_the_dead_leave_the_diagram_when_the_game_session_ends(rules):
    rules.character("Mara")
    for line in ("standing ruler as:Mara", "session start", "death Mara"):
        rules.st(line)
    assert (len(rules.sheet("Mara").standing), rules.snapshot().diagram.ruler) == (4, "Mara")
    for line in ("session end", "session start"):
        rules.st(line)
        assert (rules.sheet("Mara").standing, rules.snapshot().diagram.ruler) == ({}, None)


def test_outside_a_game_session_the_dead_leave_the_diagram_at_once(rules):
    rules.character("Mara")
    rules.st("death Mara")
    assert rules.sheet("Mara").standing == {}


def test_a_death_by_a_roll_offers_a_successor_whose_legacy_is_told_and_takes_an_epitaph(table):
    table.character("Vesna", status="dying", exertion={"current": 1}, harm={"Fever": 3})
    card = table.say("Vesna", "roll str").posted
    assert {"Create a successor", "Take up a Legacy"} <= {button.label for button in card.buttons}
    table.st("death Vesna She held the ford")
    assert table.sheet("Vesna").epitaph == "She held the ford"
    draft = table.say("Tova", "create Tova").card
    assert "Take up a Legacy" in [button.label for button in draft.buttons]
    plea = -table.act("Tova", "echo share Vesna’s oath")
    assert "still waits" in table.refusal("st", "finalise Tova confirm:yes")
    table.st(f"approve s{plea}")
    assert "carrying on “Vesna’s oath”" in table.st("finalise Tova confirm:yes").text
