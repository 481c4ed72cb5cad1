"""Hidden rolls, whispers and notices."""

import pytest

from domain.core.letters import MOST_LETTERS
from services.commands.intents import Pressed
from services.delivery import notices
from services.site.feed import latest
from services.store.secret_ids import secret_id


def waiting(table, actor):
    return [str(card) for card in notices.waiting(table.campaign, actor).values()]


def seen_by(table, actor):
    return " ".join(map(str, latest(table.campaign, actor, {}).cards))


def practice(table):
    return table.sheet("Mara").skills["Slash"].practice


@pytest.mark.parametrize("line", ["dice d6 note:Veiled", "roll str note:Veiled", "table roll Weather"])
@pytest.mark.parametrize(
    ("audience", "readers"), [("public", [1, 1, 1]), ("private", [1, 1, 0]), ("storyteller", [1, 0, 0])]
)
def test_any_roll_is_seen_by_its_audience_alone_until_it_is_revealed(table, line, audience, readers):
    table.st("table add Weather entries:Veiled sun | Veiled moon")
    everyone = (table.campaign.storyteller, table.wren, table.odo)
    answer = table.take(table.wren, f"{line} audience:{audience}")
    assert ("Veiled" in answer.text, ["Veiled" in seen_by(table, each) for each in everyone]) == (readers[1], readers)
    if audience != "public":
        number = f"s{-answer.action.number}"
        assert "not a hidden roll that you can see" in table.refusal(
            "Bran" if readers[1] else "Mara", f"reveal {number}"
        )
        table.st(f"reveal {number}")
        assert "Veiled" in seen_by(table, table.odo)
        assert "not a hidden roll" in table.refusal("st", f"reveal {number}")


def test_a_hidden_rolls_exertion_shows_at_once_and_its_practice_on_reveal(table):
    before = table.sheet("Mara").exertion.current
    table.roll("Mara", "slash exertion:1 audience:private", faces=[1, 1, 1, 1])
    assert (table.sheet("Mara").exertion.current, practice(table)) == (before - 1, 0)
    table.reveal()
    assert (table.sheet("Mara").exertion.current, practice(table)) == (before - 1, 2)


def test_a_hidden_roll_joins_no_tide_and_no_player_can_oppose_or_probe_one(table):
    tide = table.act("st", "tide open Ford a:4 b:4 size:small")
    assert "A hidden roll cannot" in table.refusal("Mara", f"roll str to:{tide} audience:private")
    assert "A hidden roll cannot" in table.refusal("st", "npc Wolf foundation:1 tide:yes audience:gm")
    hidden = -table.act("st", "npc Wolf foundation:1 audience:gm")
    real, unreal = (table.refusal("Bran", f"roll str to:s{n}").partition(" ")[2] for n in (hidden, 99))
    assert real == unreal
    assert table.say("Bran", f"roll str to:{table.reveal()}").action.events[0].margin is not None


def test_a_hidden_roll_unveils_no_hidden_omen_until_it_is_revealed(table):
    table.st("omen set 4 Wolves hidden:yes")
    table.roll("Mara", "str audience:storyteller", faces=[1, 1], omen=4)
    assert "Wolves" not in table.say("Bran", "scene").text
    table.reveal()
    assert "Wolves" in table.say("Bran", "scene").text


def test_a_death_cannot_be_hidden(table):
    table.character("Ulf", status="dying", exertion={"current": 1}, harm={"Fever": 3})
    assert "cannot be hidden" in table.refusal("Ulf", "roll str audience:private")


def test_neither_a_reveal_nor_what_it_rests_on_nor_a_whisper_can_be_reverted(table):
    earlier = table.roll("Mara", "slash", faces=[1, 1, 1]).action.number
    unrelated = table.act("Bran", "dice d6")
    hidden = -table.roll("Mara", "slash audience:private", faces=[1, 1, 1]).action.number
    reveal, whisper = table.reveal(), -table.act("st", "whisper Mara Run")
    for number in (reveal, f"s{whisper}"):
        assert "a reveal, a whisper" in table.refusal("st", f"revert {number}")
    for number in (earlier, f"s{hidden}"):
        assert f"the reveal #{reveal} depends on it" in table.refusal("st", f"revert {number}")
    table.st(f"revert {unrelated}")
    assert practice(table) == 4


def test_reverting_a_hidden_roll_takes_back_its_notice(table):
    table.say("Mara", "dice d6 audience:storyteller")
    assert len(waiting(table, table.campaign.storyteller)) == 1
    table.st("revert")
    assert waiting(table, table.campaign.storyteller) == []


def test_a_whisper_waits_for_its_one_reader_until_dismissed(table):
    table.st("whisper Mara The ferryman\nis lying")
    table.say("Bran", "whisper gm I take the key")
    assert waiting(table, table.odo) == []
    assert "The ferryman" not in seen_by(table, table.odo)
    assert "I take the key" in waiting(table, table.campaign.actor(table.odo.member, has_role=True))[0]
    shown = [table.take(table.wren, "notices").card for _ in range(2)]
    assert [card.body for card in shown] == [("The ferryman\nis lying",)] * 2
    assert "No notice" in table.take(table.odo, Pressed(shown[0].buttons[0].control)).text
    assert len(waiting(table, table.wren)) == 1
    assert "No notice" in table.take(table.wren, Pressed(shown[0].buttons[0].control)).text


def test_the_oldest_letter_gives_way_and_all_can_be_dismissed_at_once(table):
    for number in range(MOST_LETTERS + 1):
        table.st(f"whisper Mara Word {number}.")
    assert (len(letters := waiting(table, table.wren)), "Word 1." in letters[0]) == (MOST_LETTERS, True)
    table.take(table.wren, "notices dismiss:all")
    assert waiting(table, table.wren) == []


def test_a_reveal_with_no_number_asks_first_and_then_takes_back_the_notice(table):
    table.say("Mara", "dice d6 audience:storyteller")
    asked = table.take(table.campaign.storyteller, "reveal")
    assert (asked.action, len(waiting(table, table.campaign.storyteller))) == (None, 1)
    assert table.take(table.campaign.storyteller, Pressed(f"panel|{asked.panel}|submit||")).posted
    assert waiting(table, table.campaign.storyteller) == []


@pytest.mark.parametrize("line", ["to Mara Tomas is the traitor", "The ferryman lies", "Ma is lying"])
def test_a_whisper_goes_to_nobody_whom_its_first_word_merely_begins(table, line):
    table.character("Tomas Reed")
    table.character("The Reeve")
    assert "Start a whisper with who hears it" in table.refusal("Bran", f"whisper {line}")
    assert table.say("Bran", "whisper tomas Run").action.events[0].to == "Tomas Reed"


def test_a_plain_revert_does_not_pass_over_a_roll_that_its_roller_cannot_see(table):
    table.say("Mara", "roll str")
    table.say("Mara", "dice d20 audience:storyteller")
    assert "Choose the action to revert" in table.refusal("Mara", "revert")


def test_advice_names_secret_actions_as_they_are_typed(table):
    for _ in range(2):
        table.say("Mara", "roll str exertion:1 audience:private")
    first, second = table.secret(2), table.secret(3)
    assert table.refusal("st", f"revert {first}").endswith(f"revert id:{first} through:{second}")


def test_a_private_roll_keeps_a_hidden_omen_from_its_roller_until_it_is_revealed(table):
    table.st("omen set 4 Wolves hidden:yes")
    table.dice.load(1, 4)
    rolled = table.take(table.wren, "roll dex audience:private")
    assert "Wolves" not in rolled.text + str(table.card(rolled.action.number, table.wren))
    assert "Wolves" in table.st("notices").text
    assert "Wolves" in str(table.card(table.reveal(), table.odo))
    assert "Wolves" in table.take(table.odo, "scene").text


def test_the_ids_of_a_players_secrets_do_not_count_anyone_elses(table):
    ids = [-table.act("Mara", "dice d6 audience:private") for _ in range(30)]
    assert len(set(ids)) == 30
    assert ids != sorted(ids)
    assert {len(str(each)) for each in ids} == {5}


def test_no_two_secrets_share_an_id_nor_take_a_number_that_an_earlier_release_gave():
    serials = [*range(1, 3000), *range(9900, 10100)]
    ids = [secret_id(b"key", serial) for serial in serials]
    assert len(set(ids)) == len(ids)
    assert all(each > serial for each, serial in zip(ids, serials, strict=True))
    assert secret_id(b"another key", 1) != ids[0]
