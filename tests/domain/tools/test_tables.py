import pytest

from domain.tools.random_tables.table_rolls import DEEPEST
from domain.tools.random_tables.tables import TABLES
from services.commands.intents import Pressed

TWO_TABLES = "# Sky\n- Rain\n- Fog\n\n# Deep wood\n1. Boar\n2. Wolf\n3. Owl"


def test_anyone_rolls_on_a_table_that_only_the_storyteller_reads(table):
    assert "Fog" not in table.st("table add Weather entries:2d6 | 2-8 Rain | 9-12 Fog").text
    table.dice.load(4, 5)
    assert table.say("Mara", "table roll weather").posted.body[0] == "Fog"
    assert "Only the Storyteller" in table.refusal("Mara", "table show Weather")
    assert "9–12: Fog" in table.st("table show Weather").text


def test_a_deck_draws_without_replacement_until_it_is_shuffled(table):
    table.st("deck add Fates entries:1-2 Blank | 3 Crow | 4 Well")
    drawn = [text for count in (1, 2) for text in table.say("Mara", f"draw Fates {count}").action.events[0].texts]
    assert "has 1 card left" in table.refusal("Mara", "draw Fates 2")
    assert "asks the Storyteller" in table.say("Mara", "shuffle Fates").text
    last = table.say("Mara", "draw Fates").action
    assert sorted([*drawn, *last.events[0].texts]) == ["Blank", "Blank", "Crow", "Well"]
    table.st(f"revert {last.number}")
    assert table.say("Mara", "draw Fates").action.events[0].texts == last.events[0].texts
    table.say("Bran", "shuffle Fates")
    assert "4 of 4 cards" in table.st("decks").text


def test_revert_never_leaves_two_tables_of_one_name(table):
    table.st("table add Weather entries:Rain | Fog")
    removal = table.act("st", "table remove Weather")
    table.st("table add weather entries:Sun | Hail")
    assert "later actions depend on it" in table.refusal("st", f"revert {removal}")


def entries_of(table):
    return {each.named.name: [entry.text for entry in each.listing.entries] for each in table.game[TABLES].values()}


def test_a_person_sees_the_table_as_read_before_it_is_kept_and_what_it_replaces(table):
    st = table.campaign.storyteller
    table.st("table add Weather entries:Sun | Hail | Snow")
    panel = table.take(st, "table add weather\nThe sky (d4)\n1-3 Rain\n4 Fog").card
    assert list(map(str, panel.body)) == [
        "Read as: 2 entries on 1d4",
        "1–3: Rain",
        "4: Fog",
        "Left out as headings or notes: “The sky (d4)”",
        "It replaces: “Weather” (3 entries on 1d3)",
    ]
    assert entries_of(table) == {"Weather": ["Sun", "Hail", "Snow"]}
    kept = table.press(st, panel, "Keep it")
    assert entries_of(table) == {"weather": ["Rain", "Fog"]}
    assert ("It replaces" in str(kept.posted), "The sky" in str(kept.posted), "The sky" in str(kept.card)) == (
        True,
        False,
        True,
    )


def test_text_sent_with_the_submit_button_is_shown_first(table):
    st = table.campaign.storyteller
    panel = table.take(st, "table add").card
    shown = table.take(st, Pressed(panel.prompt.control, written={"entries": "# Sky\n- Rain\n- Fog"}))
    assert (shown.action, shown.card.title) == (None, "Add a table: Sky")
    changed = table.press(st, shown.card, "Keep it", entries="# Sky\n- Rain\n- Hail")
    assert (changed.action, "2: Hail" in changed.text) == (None, True)
    table.press(st, changed.card, "Keep it", entries="# Sky\r\n- Rain\r\n- Hail")
    assert entries_of(table) == {"Sky": ["Rain", "Hail"]}


def test_a_long_table_is_shown_by_both_ends(table):
    lines = "\n".join(f"{n}. Omen {n} {'x' * 900}" for n in range(1, 101))
    text = table.take(table.campaign.storyteller, f"table add Omens\n{lines}").text
    assert ("1: Omen 1 " in text, "… 81 more" in text, "100: Omen 100 " in text, len(text) < 2500) == (True,) * 4


def test_a_file_with_several_tables_offers_each(table):
    st = table.campaign.storyteller
    assert "“Sky” and “Deep wood”" in table.refusal("st", f"table add\n{TWO_TABLES}")
    panel = table.choose(st, table.take(st, f"table add\n{TWO_TABLES}").card, "Deep wood").card
    table.press(st, panel, "Keep it")
    assert entries_of(table) == {"Deep wood": ["Boar", "Wolf", "Owl"]}
    table.st(f"table add Forest which:deep wood\n{TWO_TABLES}")
    table.st(f"table add which:all\n{TWO_TABLES}")
    assert sorted(entries_of(table)) == ["Deep wood", "Forest", "Sky"]


def test_doubtful_numbers_are_asked_about(table):
    st, lines = table.campaign.storyteller, "A tinker\nA lame mule\n1 troll\n2 crows\n3 outlaws"
    panel = table.take(st, f"table add Road\n{lines}").card
    assert "could be die rolls or counts" in str(panel)
    table.press(st, table.choose(st, panel, "no").card, "Keep it")
    assert entries_of(table) == {"Road": lines.splitlines()}


@pytest.mark.parametrize(
    ("lines", "loaded", "faces", "entry"),
    [
        (["d66", "11-36 Low", "41-66 High"], [4, 1], "4,1", "High"),
        (["2dF", "-2 Bog", "-1 to 1 Field", "2 Peak"], [1, 1], "-1,-1", "Bog"),
        (["d12 + d8", "2-19 Common", "20 Rare"], [12, 8], "12,8", "Rare"),
    ],
)
def test_unusual_dice_are_rolled_as_the_table_names_them(table, lines, loaded, faces, entry):
    table.st(f"table add Odd entries:{' | '.join(lines)}")
    table.dice.load(*loaded)
    assert table.st("table roll Odd").action.lead.entry == entry
    assert table.st(f"table roll Odd faces:{faces}").action.lead.entry == entry


def test_an_entry_rolls_its_dice_and_leads_to_another_table(table):
    table.st("table add Loot entries:[[2d6]] coins | A [[nonesuch]]")
    table.st("table add Road entries:[[1d4]] bandits with [[loot]] | Nobody")
    table.dice.load(1, 3, 1, 4, 5)
    answer = table.say("Mara", "table roll Road")
    assert answer.posted.body[0] == "3 bandits with 9 coins"
    assert "Then: 1d4: 3 · Loot: 1 · 2d6: 9" in answer.text
    assert list(answer.action.lead.thrown()) == [(2, 1), (4, 3), (2, 1), (6, 4), (6, 5)]
    assert table.st("table roll Loot faces:2").action.lead.entry == "A [[nonesuch]]"


def test_a_table_that_leads_to_itself_stops_at_its_depth_and_offers_to_go_on(table):
    table.st("table add Stair entries:Down, [[Stair]] | Down, [[Stair]]")
    card = table.st("table roll Stair").posted
    assert card.body[0] == "Down, " * (DEEPEST + 1) + "[[Stair]]"
    assert card.buttons[0].label == "Roll on Stair"
    table.st("table add Hydra entries:[[Hydra]] [[Hydra]] [[Hydra]] | [[Hydra]] [[Hydra]] [[Hydra]]")
    assert len(table.st("table roll Hydra").action.lead.further) == 25


def test_dice_and_tables_in_plain_words_get_buttons_that_keep_a_secret(table):
    table.st("table add Loot entries:Rope | Lamp")
    table.st("table add Road entries:2d4 wolves and 1d6 x 10 gp. Roll on the Loot table. | Nobody")
    card = table.st("table roll Road faces:1").posted
    assert [each.label for each in card.buttons][:3] == ["Roll 2d4", "Roll 1d6*10", "Roll on Loot"]
    hidden = table.st("table roll Road faces:1 audience:private").card
    assert table.press(table.campaign.storyteller, hidden, "Roll 2d4").action.number < 0
