import pytest

from domain.core import actions
from domain.core.actions import REVERT_REACH, replay
from domain.core.engine import numbered
from domain.core.revert import REVERTED
from services.store import checkpoints, ledger
from services.store.ledger import Ledger
from tests.domain.games.kodranni.faces import npc, number, showing
from tests.support.table import RULES, SLUG, campaigns_on


@pytest.fixture(autouse=True)
def party(table):
    table.character("Mara", skills={"Slash": {"practice": 47}})
    table.character("Bran", skills={"Dodge": {"rank": 1}}, harm={"Fog": 1})


def revert_together(table, action):
    """Types the command that the refusal offers."""
    refusal = table.refusal("st", f"revert {action}")
    table.st(refusal.rpartition(" actions: ")[2])


def pass_time(table, changes):
    for each in range(changes):
        table.st(f"fortune Surplus {each % 2}")


@pytest.mark.parametrize(
    "line",
    [
        "roll as:Mara slash exertion:1 faces:1,1",
        "harm Bran Fog 2",
        "heal Bran Fog 1",
        "exertion Mara -2",
        "death Mara",
        "degrade long omen:20,20",
        "tide open Ford a:6 b:6 size:small",
        "echo add Spring weight:2 as:Mara",
        "echo resolve Mara trait:True axis:Arms tier:Trusted",
        "echo veto Mara",
        "myth craft Winter effect:grant-trait text:Hardy",
        "fortune Surplus 0",
        "axis remove Faith",
        "standing outsider Mara",
        "restock food:2 as:Mara",
        "character add Ulf",
    ],
)
def test_any_change_is_taken_back_exactly(table, line):
    before = table.snapshot()
    action = table.act("st", line)
    assert table.snapshot() != before
    table.st(f"revert {action}")
    assert table.snapshot() == before


def test_a_revert_undoes_a_rank_a_death_a_rout_and_the_other_sheets_rescoring(table):
    table.st("exertion Mara -2")
    table.st("harm Mara Fever 3")
    tide = table.act("st", "tide open Ford a:2 b:2 size:small")
    opening = table.roll("Bran", f"dodge to:{tide} side:b", faces=showing(1, 1))
    before = table.snapshot()
    table.roll("Mara", f"slash to:{number(opening)}", faces=showing(2))
    mara, bran = table.sheet("Mara"), table.sheet("Bran")
    assert (mara.status, mara.skills["Slash"].rank, bran.skills["Dodge"].practice) == ("dead", 1, 2)
    assert table.snapshot().tide is None
    table.st("revert")
    assert table.snapshot() == before


def test_once_the_first_reply_is_reverted_the_next_one_rescores(table):
    roll = number(table.roll("Bran", "dodge", faces=showing(1, 1)))
    npc(table, 0, f"to:{roll}")
    table.st("revert")
    npc(table, 2, f"to:{roll}")
    assert table.sheet("Bran").skills["Dodge"].practice == 2


def test_the_card_is_struck_through_and_the_record_keeps_both_actions(table):
    roll = table.roll("Mara", faces=[5])
    position = table.position
    assert table.act("st", "revert") == number(roll) + 1
    assert table.position == position + 1
    assert table.campaign.card_for(roll.action).reverted
    assert "reverted" in table.refusal("Bran", f"roll str to:{number(roll)}")


def test_later_unrelated_actions_stay(table):
    wound = table.act("st", "harm Mara Bleeding 2")
    table.st("harm Mara Shock 1")
    table.say("Mara", "roll str exertion:1")
    table.st(f"revert {wound}")
    assert (table.sheet("Mara").harm, table.sheet("Mara").exertion.current) == ({"Shock": 1}, 2)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        pytest.param("npc Wolf foundation:2", "roll as:Bran dodge to:{}", id="replied to it"),
        pytest.param("roll as:Mara str faces:1", "harm Mara Bleeding from:{}", id="took Harm from it"),
        pytest.param("tide open Ford a:6 b:6 size:small", "npc Wolf foundation:1 to:{}", id="rolled on its Tide"),
        pytest.param("echo add Spring weight:1 as:Mara", "roll as:Mara str echo:Spring", id="invoked its Echo"),
        pytest.param("myth craft Winter effect:advantage", "roll as:Mara str myth:Winter", id="tagged its Myth"),
        pytest.param("character add Ulf", "roll as:Ulf str", id="used its character"),
        pytest.param("exertion Mara -1", "roll as:Mara str exertion:1", id="changed what it changed"),
    ],
)
def test_an_action_that_later_play_rests_on_is_reverted_only_together_with_it(table, first, later):
    before = table.snapshot()
    action = table.act("st", first)
    dependent = table.act("st", later.format(action))
    assert f"#{dependent}" in table.refusal("st", f"revert {action}")
    revert_together(table, action)
    assert table.snapshot() == before
    assert "already been reverted" in table.refusal("st", f"revert {dependent}")


def test_a_reverted_dependent_no_longer_stands_in_the_way(table):
    first, second = (table.act("st", "exertion Mara -1") for _ in range(2))
    table.st(f"revert {second}")
    table.st(f"revert {first}")
    assert table.sheet("Mara").exertion.current == 3


def test_a_confirmation_does_not_cover_actions_that_came_after_the_offer(table):
    first, second, third = (table.act("st", "exertion Mara -1") for _ in range(3))
    assert f"#{third}" in table.refusal("st", f"revert {first} through:{second}")


@pytest.mark.parametrize("later", ["heal Mara Fever 1", "exertion Mara -3"])
def test_no_revert_leaves_a_character_dying_with_no_full_track_or_no_exertion(table, later):
    table.st("harm Mara Fever 3")
    before = table.snapshot()
    stabilised = table.act("st", "stabilise Mara")
    table.st(later)
    revert_together(table, stabilised)
    assert table.snapshot() == before


def test_stabilising_is_reverted_alone_while_the_character_can_still_be_dying(table):
    table.st("harm Bran Fever 3")
    stabilised = table.act("st", "stabilise Bran")
    table.st("heal Bran Fog 1")
    table.st("exertion Bran -2")
    table.st(f"revert {stabilised}")
    bran = table.sheet("Bran")
    assert (bran.status, bran.harm, bran.exertion.current) == ("dying", {"Fever": 3}, 1)


def test_with_no_number_it_is_the_last_standing_roll(table):
    first, second = table.act("Mara", "roll str"), table.act("Bran", "roll str")
    table.st("fortune Surplus 0")
    assert [table.st("revert").action.events[0].targets for _ in range(2)] == [(second,), (first,)]


def test_a_player_asks_to_revert_their_own_last_roll(table):
    table.say("Mara", "roll str exertion:1")
    table.say("Bran", "roll str exertion:1")
    request = table.act("Mara", "revert")
    assert table.sheet("Mara").exertion.current == 2
    table.st(f"approve {request}")
    assert (table.sheet("Mara").exertion.current, table.sheet("Bran").exertion.current) == (3, 2)


def test_a_player_may_ask_only_about_what_concerns_their_character(table):
    wound = table.act("st", "harm Mara Bleeding 1")
    assert "no character of yours" in table.refusal("Bran", f"revert {wound}")
    table.st(f"approve {table.act('Mara', f'revert {wound}')}")
    assert table.sheet("Mara").harm == {}


def test_it_reaches_the_last_fifty_changes_and_a_request_is_not_one(table):
    beyond, within = table.act("st", "harm Mara Bleeding 1"), table.act("st", "harm Mara Shock 1")
    table.say("Mara", "item add Rope")
    pass_time(table, 49)
    assert "last 50" in table.refusal("st", f"revert {beyond}")
    table.st(f"revert {within}")
    assert table.sheet("Mara").harm == {"Bleeding": 1}


def test_reverting_an_approval_reopens_its_request(table):
    request = table.act("Mara", "restock food:2")
    table.st(f"revert {table.act('st', f'approve {request}')}")
    assert table.sheet("Mara").food == 0
    assert f"#{request}" in table.st("requests").text
    table.st(f"approve {request}")
    assert table.sheet("Mara").food == 2


@pytest.mark.parametrize(
    "lines",
    [["session start"], ["session start", "session end"], ["npc Wolf foundation:1", "revert"], ["member remove Wren"]],
    ids=lambda lines: lines[-1],
)
def test_membership_game_sessions_and_reverts_cannot_be_reverted(table, lines):
    table.player("Wren", "Mara")
    actions = [table.act("st", line) for line in lines]
    assert "cannot be reverted" in table.refusal("st", f"revert {numbered(actions[-1])}")


@pytest.mark.parametrize(
    "lines",
    [
        ["Ysolde: create Ysolde", "st: finalise Ysolde confirm:yes", "Ysolde: roll slash"],
        ["st: myth craft Winter", "st: myth effect Winter advantage", "Mara: roll str myth:Winter"],
        ["st: character add Ulf", "Mara: echo add Grudge weight:1", "st: death Mara", "st: echo share Grudge Ulf"],
    ],
    ids=["finalising", "a Myth’s effect", "a death"],
)
def test_what_later_play_made_use_of_is_not_reverted_alone(table, lines):
    *_, used, user = (table.act(*line.split(": ", 1)) for line in lines)
    assert f"later actions depend on it: #{user}" in table.refusal("st", f"revert {used}")


def test_a_revert_made_by_code_that_reaches_further_is_taken_in_by_replaying(table, database, monkeypatch):
    first = table.act("st", "fortune Surplus 0")
    for level in range(8):
        table.st(f"fortune Cohesion {level % 2}")
    with monkeypatch.context() as older_code:
        older_code.setattr(actions, "REVERT_REACH", 5)
        elsewhere = campaigns_on(database).open(table.campaign.slug)
    table.st(f"revert {first}")
    assert elsewhere.ledger.catch_up().game == table.game


def test_reverting_a_claim_leaves_a_later_switch_of_character_standing(table):
    for name in ("Ash", "Brine", "Crow"):
        table.character(name)
    wren = table.player("Wren")
    claims = [table.take(wren, f"character {name}").action.number for name in ("Ash", "Brine", "Crow")]
    table.take(wren, "character Ash")
    table.st(f"revert {claims[-1]}")
    assert table.take(wren, "sheet").card.title == "Ash"


def test_reverting_an_earlier_note_leaves_the_game_that_a_replay_gives(table):
    table.say("Ylva", "create Ylva")
    first = table.act("st", "mark Ylva note:Limps")
    table.st("mark Ylva note:Hums")
    table.st(f"revert {first}")
    replayed = table.campaign.system.rulebook.new_game()
    for _, action in table.campaign.ledger.read():
        replay(replayed, action, table.game[REVERTED])
    assert replayed == table.game


def test_a_waiting_request_for_a_revert_does_not_say_that_it_is_approved(table):
    table.character("Ulf")
    table.say("Ulf", "roll str")
    assert " is approved." not in table.say("Ulf", "revert").text


def test_its_card_names_every_action_that_went_and_pings_whoever_must_roll_again(table):
    table.character("Ysolde")
    wren = table.player("Wren", "Ysolde")
    first = table.act("st", "npc Wolf foundation:1")
    reply = table.take(wren, f"roll str to:{first}").action
    card = table.st(f"revert {first} through:{reply.number}").posted
    assert (f"With it, #{reply.number}: Ysolde rolls" in str(card), card.calls_on) == (True, (wren.member,))


def test_a_revert_across_a_checkpoint_replays_only_from_there(table, database, monkeypatch):
    monkeypatch.setattr(ledger, "CHECKPOINT_EVERY", 1)
    rolls = [table.act("st", "dice d6") for _ in range(REVERT_REACH + 10)]
    table.st(f"revert {rolls[10]}")
    table.st(f"revert {rolls[11]}")
    table.st("dice d6")
    position, kept = checkpoints.load(table.campaign.store, RULES)
    monkeypatch.setattr(RULES, "new_game", None)
    assert (position > 10, kept.skipped) == (True, {rolls[10], rolls[11]})
    assert Ledger(database, SLUG, RULES).view.game == table.game
