import pytest

from services.commands.intents import Pressed


def test_the_card_shows_kept_dropped_exploded_and_rerolled_dice(table):
    table.dice.load(1, 6, 2, 4, 3)
    assert table.say("Mara", "dice 3d6r1!kh2 + 1 note:The leap").text.splitlines()[:4] == [
        "11 · Mara, 3d6r1!kh2 + 1",
        "3d6r1!kh2: 1↻ [6!] 2× [4] 3×",
        "! exploded · × dropped · ↻ rerolled",
        "Note: The leap",
    ]


@pytest.mark.parametrize(
    ("line", "total"),
    [("d20==5 faces:5", 1), ("dF>=0 faces:-1", 0), ("2dF faces:-1, -1", -2), ("7/2", 3.5), ("max(1, 2) > 1", True)],
)
def test_a_typed_line_keeps_the_expressions_own_signs_and_spaces(table, line, total):
    assert table.st(f"dice {line}").posted.data["total"] == total


def test_a_mend_is_one_tap_away_unless_that_would_lose_the_audience(table):
    (mend,) = table.take(table.wren, "dice 4d6 kh3").card.buttons
    assert table.take(table.wren, Pressed(mend.control)).action.events[0].expression == "4d6kh3"
    assert table.take(table.wren, "dice 4d6 kh3 audience:private").card.buttons == ()


def test_physical_dice_need_the_setting_and_are_marked(table):
    assert "Physical dice are off" in table.refusal("Mara", "dice d6 faces:6")
    assert "Entered by hand" in table.st("dice d6 faces:6").text


def test_someone_with_no_character_can_roll(table):
    assert "A player" in table.take(table.player("Sol"), "dice d6").text


def test_a_saved_roll_is_its_members_own(table):
    table.say("Mara", "save 8d6 name:Fire ball")
    assert "For: Fire ball" in table.say("Mara", "dice fire").text
    assert "belong here" in table.refusal("Bran", "dice fire")
    assert "itself a roll" in table.refusal("Mara", "save 8d6 name:D20")
    table.say("Mara", "saved remove fireball")
    assert "belong here" in table.refusal("Mara", "dice fire")
