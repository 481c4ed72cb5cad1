from services.commands.intents import Pressed


def card(table, action):
    return table.campaign.card_for(action)


def press(table, actor, action, label="Roll"):
    return table.take(actor, Pressed(next(b.control for b in card(table, action).buttons if b.label == label)))


def submit(table, actor, answer):
    return table.take(actor, Pressed(f"panel|{answer.panel}|submit||"))


def test_nothing_rolls_until_each_player_presses_and_the_card_shows_who_has(table):
    ask = table.st("ask dice all 1d20 + 2 label:Footing stakes:The river").action
    assert (table.dice.thrown, card(table, ask).calls_on) == (0, (table.odo.member, table.wren.member))
    table.dice.load(12)
    assert "Note: Footing" in press(table, table.wren, ask).text
    assert all(part in str(card(table, ask)) for part in ("The river", "Mara rolls 14", "Waiting for: Bran"))
    press(table, table.odo, ask)
    assert "Everyone has rolled" in str(card(table, ask))


def test_retries_and_two_open_panels_share_one_roll(table):
    ask = table.st("ask dice Mara, Bran 1d20").action
    tabs = [press(table, table.wren, ask, "Roll with options") for _ in range(2)]
    table.dice.load(12)
    assert submit(table, table.wren, tabs[0]).action
    for again in (submit(table, table.wren, tabs[1]), press(table, table.wren, ask)):
        assert "already rolled for #5. Mara rolls 12" in again.objection
    assert table.dice.thrown == 1


def test_a_reverted_answer_can_be_rolled_again_and_leaves_the_others(table):
    ask = table.st("ask dice all 1d20").action
    first, _ = (press(table, actor, ask).action for actor in (table.wren, table.odo))
    table.st(f"revert {first.number}")
    assert "Waiting for: Mara\n" in str(card(table, ask))
    assert press(table, table.wren, ask).action


def test_a_game_roll_is_asked_for_and_takes_spends_but_no_other_change(table):
    ask = table.st("ask roll Mara str d6").action
    assert "nobody else" in press(table, table.odo, ask).objection
    for change in ("str slash d6", "str d12", "str d6 audience:private"):
        assert "asks for another roll" in table.refusal("Mara", f"roll {change} asked:5")
    panel = press(table, table.wren, ask, "Roll with options")
    table.take(table.wren, Pressed(f"panel|{panel.panel}|toggle|exertion|1"))
    assert str(submit(table, table.wren, panel).action.events[0].pool) == "3d6"


def test_the_dying_see_their_warning_before_they_roll(table):
    table.st("harm Mara Fever 3")
    assert press(table, table.wren, table.st("ask roll Mara str").action).panel


def test_the_storyteller_rolls_for_a_player_only_by_naming_them(table):
    ask = table.st("ask dice all d6").action
    assert press(table, table.campaign.storyteller, ask).panel
    assert "Bran" in table.st("answer as:Bran").text


def test_a_hidden_request_tells_the_table_only_who(table):
    ask = table.st("ask dice Mara 1d77 label:Poison stakes:Death audience:storyteller").action
    assert "Poison" not in press(table, table.odo, ask).text
    panel = press(table, table.wren, ask)
    assert ("Poison · Death" in str(panel.card), panel.confidential) == (True, True)
    assert submit(table, table.wren, panel).text == "Rolled. Only the Storyteller sees how it fell."
    assert str(card(table, ask)) == "Mara, make a hidden roll.\nRolled: Mara\nEveryone has rolled.\n#5"
    assert table.refusal("Mara", "answer 5") == "Mara has already rolled for #5."


def test_a_request_passes_over_someone_who_has_since_left_the_story(table):
    table.character("Anna")
    table.st("character assign Anna Wren")
    ask = table.st("ask dice Anna, Mara d6").action
    table.st("character retire Anna")
    assert "Mara" in press(table, table.wren, ask).posted.title
