"""What people type around the notation, much of it learnt from other bots."""

import pytest

from domain.tools.free_dice.expressions import Misread, checked
from domain.tools.free_dice.plain_dice import plain_dice
from services.commands.intents import Pressed
from tests.support.table import Table


def rolled(table, line, *faces):
    table.dice.load(*faces)
    roll = table.say("Mara", line).action.lead
    assert not table.dice.loaded
    return [(each.expression, each.total, each.note) for each in roll.rolls]


@pytest.mark.parametrize(
    ("line", "faces", "rolls"),
    [
        ("roll 2d6", [3, 4], [("2d6", 7, "")]),
        ("r 1d20+5", [9], [("1d20+5", 14, "")]),
        ("r 1d20 dex save", [9], [("1d20", 9, "dex save")]),
        ("roll d20", [9], [("d20", 9, "")]),
        ("!d20", [17], [("d20", 17, "")]),
        ("!2d6 + 1", [1, 2], [("2d6 + 1", 4, "")]),
        ("d 20", [11], [("d20", 11, "")]),
        ("d 20 + 2", [11], [("d20 + 2", 13, "")]),
        ("d 2 + 1d4", [3], [("2 + 1d4", 5, "")]),
        ("dice 20", [], [("20", 20, "")]),
        ("dice 1d20+6 dex save", [4], [("1d20+6", 10, "dex save")]),
        ("dice 1d20 + 6 attack on Bran", [4], [("1d20 + 6", 10, "attack on Bran")]),
        ("dice 1d20 vs DC 15, in the dark", [4], [("1d20", 4, "vs DC 15, in the dark")]),
        ("dice 1d20+5 # attack", [4], [("1d20+5", 9, "attack")]),
        ("dice 1d20+5 #+1 sword, 2d6 adv", [4], [("1d20+5", 9, "+1 sword, 2d6 adv")]),
        ("dice 2x 4d6kh3", [1, 2, 3, 4, 6, 6, 6, 1], [("4d6kh3", 9, ""), ("4d6kh3", 18, "")]),
        ("r 2#d4", [1, 2], [("d4", 1, ""), ("d4", 2, "")]),
        ("dice 1d20, 2d6", [20, 1, 2], [("1d20", 20, ""), ("2d6", 3, "")]),
        ("dice 1d20,2d6", [20, 1, 2], [("1d20", 20, ""), ("2d6", 3, "")]),
        ("dice 1d20 to hit, max(d4, d6) fire", [20, 1, 2], [("1d20", 20, "to hit"), ("max(d4, d6)", 2, "fire")]),
        ("dice 1d20+5 adv", [3, 12], [("2d20kh1+5", 17, "")]),
        ("dice 1d20+5 dis", [3, 12], [("2d20kl1+5", 8, "")]),
        ("dice d20+1d4 stealth with advantage", [3, 12, 2], [("2d20kh1+1d4", 14, "stealth")]),
        ("dice 2d6 Disadvantage climb", [6, 6, 1, 2], [("min(2d6, 2d6)", 3, "climb")]),
        ("dice 1d20 take advantage", [3], [("1d20", 3, "take advantage")]),
        ("dice 1d20 disarm", [3], [("1d20", 3, "disarm")]),
        ("dice 1D20+5", [3], [("1d20+5", 8, "")]),
        ("dice 2DF + MAX(1, 2D4KH1)", [3, 3, 4, 1], [("2dF + max(1, 2d4kh1)", 6, "")]),
        ("dice 2W6 Schaden", [3, 4], [("2d6", 7, "Schaden")]),
        ("roll 2k6+k4", [3, 4, 1], [("2d6+d4", 8, "")]),
        ("!1к20", [3], [("1d20", 3, "")]),
        ("!W20 adv", [3, 9], [("2d20kh1", 9, "")]),
        ("dice 1Д8,2T6", [3, 1, 1], [("1d8", 3, ""), ("2d6", 2, "")]),
        ("dice 2x 2k6kh1", [3, 4, 1, 2], [("2d6kh1", 4, ""), ("2d6kh1", 2, "")]),
        ("dice 1d20 kick the K9", [3], [("1d20", 3, "kick the K9")]),
    ],
)
def test_a_line_rolls_what_it_says(table, line, faces, rolls):
    assert rolled(table, line, *faces) == rolls


@pytest.mark.parametrize(
    "line",
    ["1d20 + dex", "1d20 dex +5", "1d8 slash + 1d6 fire", "4d6 drop lowest", "1d20 plus 5", "2 wolves", "1d6 * 1,5"],
)
def test_a_note_never_swallows_what_was_meant_to_change_the_roll(table, line):
    assert table.refusal("Mara", f"dice {line}")
    assert table.dice.thrown == 0


def test_several_rolls_share_a_card_the_limit_on_dice_and_the_faces_given(table):
    card = table.st("dice 2x 2d6kh1 stats faces:1,5,6,2").posted
    assert str(card).splitlines()[:5] == [
        "5, 6 · The Storyteller, 2x 2d6kh1",
        "5: 1× [5]",
        "6: [6] 2×",
        "× dropped",
        "Note: stats",
    ]
    assert [each["total"] for each in card.data["rolls"]] == [5, 6]
    assert len(table.press(table.wren, card, "Again").action.lead.rolls) == 2
    assert "512 dice in all" in table.refusal("st", "dice 2x 300d6")
    assert "1 to 20 rolls" in table.refusal("st", "dice 21x d6")


def test_a_saved_roll_can_be_part_of_a_sum(table):
    table.say("Mara", "save 1d6 + 1 name:Blast")
    table.say("Mara", "save 1d20+5 name:Long bow")
    assert rolled(table, "dice blast + 2", 4) == [("1d6 + 1 + 2", 7, "")]
    assert rolled(table, "dice 2 * Blast", 4) == [("2 * (1d6 + 1)", 10, "")]
    assert rolled(table, "dice long bow adv, blast at the door", 2, 9, 1) == [
        ("2d20kh1+5", 14, ""),
        ("1d6 + 1", 2, "at the door"),
    ]
    assert rolled(table, "dice 1d20 blast", 4) == [("1d20", 4, "blast")]


@pytest.mark.parametrize("typed", ["4d6k3", "4W6K3", "4k6k3", "4d6 k3"])
def test_a_k_after_dice_keeps_some_and_is_no_die(table, typed):
    assert "Did you mean “4d6kh3”?" in table.refusal("st", f"dice {typed}")


def test_foreign_dice_in_an_entry_are_rolled_and_shown_in_our_notation(table):
    table.st("table add Wald entries:[[2W6]] Wölfe und 1k4+1 Bären | Nichts")
    table.dice.load(1, 3, 4)
    card = table.st("table roll Wald").posted
    assert (card.body[0], "Then: 2d6: 7" in str(card)) == ("7 Wölfe und 1k4+1 Bären", True)
    assert table.press(table.wren, card, "Roll 1d4+1").action.lead.expression == "1d4+1"


def test_every_field_for_dice_takes_them_as_other_languages_write_them(table):
    assert table.st("ask dice Mara 1W20+2").action.lead.wording == "1d20+2"
    assert table.st("initiative Mara, Bran dice:1K20").action.lead.detail == "1d20"
    assert str(plain_dice("2T6 + 1")) == "2d6+1"


@pytest.mark.parametrize(
    ("foreign", "ours"),
    [
        ("3d6x6", ("3d6!",)),
        ("3d6x", ("3d6!",)),
        ("3d6xo>=5", ("3d6!o>=5",)),
        ("3d6e6", ("3d6!",)),
        ("3d6x10", ("3d6 * 10",)),
        ("3d6!!", ("3d6!",)),
        ("2d6ro1", ("2d6r1",)),
        ("2D6RO<=2", ("2d6r<=2",)),
        ("10d10cs>=7", ("10d10 >= 7",)),
        ("2d6[fire] + 1d4[cold]", ("2d6 + 1d4",)),
        ("[[1d20]]", ("1d20",)),
    ],
)
def test_another_bots_roll_is_offered_in_our_notation(foreign, ours):
    with pytest.raises(Misread) as misread:
        checked(foreign)
    assert misread.value.mends == ours


@pytest.mark.parametrize(
    ("foreign", "words"),
    [
        ("2d6ro<2", "write 2d6r<=2 if it does, and 2d6r<2 if not"),
        ("2d6x2", "2d6!=2 to explode on 2, or 2d6 * 2 to multiply"),
        ("5d6!!kh3", "no compounding dice"),
        ("5d6!! >= 8", "no compounding dice"),
        ("1d20cs>19", "no “cs”"),
        ("3d6!p", "no penetrating dice"),
        ("8d6mi2", "no least or greatest face"),
        ("{1d8, 1d6}kh1", "no groups"),
        ("6x 4d6kh3", "belongs here"),
        ("1d20 d6", "belongs here"),
    ],
)
def test_where_the_odds_could_differ_nothing_is_offered(foreign, words):
    with pytest.raises(Misread) as misread:
        checked(foreign)
    assert (words in misread.value.text, misread.value.mends) == (True, ())


@pytest.mark.parametrize(
    ("line", "rolls"), [("2d6[fire]", [("2d6", "fire")]), ("2x 4D6k3 stats", [("4d6kh3", "stats")] * 2)]
)
def test_a_mend_keeps_the_rest_of_the_line(table, line, rolls):
    (mend,) = table.take(table.wren, f"dice {line}").card.buttons
    roll = table.take(table.wren, Pressed(mend.control)).action.lead
    assert [(each.expression, each.note) for each in roll.rolls] == rolls


def test_a_count_that_no_die_can_meet_offers_the_sum(table):
    table.dice.load(6, 5, 6, 5)
    card = table.say("Mara", "dice 2d6>=7").posted
    assert card.title.startswith("0 successes")
    assert table.press(table.wren, card, "Compare the sum").action.lead.total is True
    assert "sum" not in table.say("Mara", "dice 2d6>=6").text


def test_a_d66_has_66_faces_and_offers_tens_and_units(table):
    table.dice.load(60, 4, 2)
    card = table.say("Mara", "dice d66").posted
    assert card.data["total"] == 60
    assert table.press(table.wren, card, "Tens and units").action.lead.total == 42


@pytest.mark.parametrize(
    ("line", "attempt"),
    [
        ("roll Charisma + Negotiation", ("Charisma", "Negotiation", "d8")),
        ("roll cha+neg on d12", ("Charisma", "Negotiation", "d12")),
        ("roll negotiation adv", ("Authority", "Negotiation", "d12")),
        ("roll negotiation with disadvantage", ("Authority", "Negotiation", "d6")),
        ("roll str d8", ("Strength", None, "d8")),
    ],
)
def test_a_characters_roll_is_read_as_its_card_words_it(table, line, attempt):
    roll = table.say("Mara", line).action.lead
    assert (roll.foundation, roll.skill, roll.pool.tier) == attempt


def test_a_tier_alone_is_still_a_tier_and_a_pool_with_a_skill_is_not_summed(table):
    assert table.take(table.wren, "roll d8").panel
    answer = table.take(table.wren, "roll 3d8 slash")
    assert (answer.is_refusal, [each.label for each in answer.card.buttons]) == (True, ["Roll it as free-form dice"])


def test_stray_words_are_offered_as_a_note(table):
    refusal = table.take(table.wren, "roll slash at the rope")
    roll = table.press(table.wren, refusal.card, "Keep “at the rope” as a note").action.lead
    assert (roll.skill, roll.note) == ("Slash", "at the rope")


@pytest.mark.parametrize(
    ("line", "npc"),
    [
        ("npc Raider 3 2 d12", ("Raider", 3, 2, "d12")),
        ("npc Raider 2 3 1", ("Raider 2", 3, 1, "d8")),
        ("npc Raider 3 2 foundation:1", ("Raider 3 2", 1, 0, "d8")),
    ],
)
def test_two_numbers_after_an_npc_are_its_foundation_and_skill(table, line, npc):
    roll = table.st(line).action.lead
    assert (roll.name, roll.npc.foundation, roll.npc.skill, roll.pool.tier) == npc


def test_a_newcomer_with_a_bonus_is_rolled_into_place_and_the_turn_stays(table):
    table.dice.load(1, 1, 15, 5)
    table.st("initiative Mara, Bran dice:1d20")
    first, second = (place.name for place in table.st("next").action.lead.order.places)
    table.dice.load(7)
    order = table.st("turn add Ogre +3").action.lead.order
    assert [(place.name, place.score) for place in order.places] == [(first, "15"), ("Ogre", "10"), (second, "5")]
    assert order.whose.name == second
    assert table.st("turn add Ogre 2").action.lead.order.places[-1].name == "Ogre 2"
    table.st("initiative all")
    assert "was not rolled" in table.refusal("st", "turn add Ogre +3")


@pytest.mark.parametrize("names", ["Bran, Ann", "Bran,Ann", "bran and ann", "Bran, Ann:"])
def test_a_whisper_goes_to_everyone_it_names(table, names):
    table.character("Ann")
    whisper = table.st(f"whisper {names} the door is trapped").action.lead
    assert (whisper.to, str(whisper.text)) == ("Bran and Ann", "the door is trapped")
    assert ["trapped" in table.say(who, "notices").text for who in ("Bran", "Ann", "Mara")] == [True, True, False]


def test_a_whisper_about_someone_does_not_go_to_them(table):
    assert "for Mara, or about them" in table.refusal("st", "whisper Bran, Mara is lying")
    assert table.st('whisper Bran "Mara is lying"').action.lead.to == "Bran"
    assert table.st("whisper Bran Mara has the key").action.lead.to == "Bran"
    assert str(table.st("whisper Bran, the door is trapped").action.lead.text) == "the door is trapped"


def test_again_repeats_ones_own_free_form_roll_with_its_audience(table):
    table.say("Mara", "dice 2d6 + 1 sneak audience:private")
    table.say("Bran", "roll str")
    again = table.say("Mara", "again").action
    assert (again.lead.expression, again.lead.note, again.number < 0) == ("2d6 + 1", "sneak", True)
    assert table.refusal("Bran", f"again {table.secret(1)}")
    table.say("Mara", "roll str")
    assert table.take(table.wren, "again").panel


def test_chrysalis_has_the_same_habits(database):
    table = Table(database, "station", "chrysalis")
    table.load(characters=[{"name": "Mara"}])
    assert rolled(table, "roll 2d6", 1, 2) == [("2d6", 3, "")]
    assert rolled(table, "again", 5, 6) == [("2d6", 11, "")]


def test_help_lists_the_modifiers(table):
    text = table.say("Mara", "help dice").text
    assert [
        each for each in ("kh3", "kl", "dh", "dl", "3d6!", "!o", "r1", "rr1", "adv", "6x") if each not in text
    ] == []
