import pytest

from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    table.tide = with_two_players(table).act("st", "tide open The ford a:6 b:6 size:small us:The watch them:Raiders")
    return table


def marker(table):
    return table.snapshot().tide.marker


def labels(card):
    return [each.label for each in card.buttons]


def lost_exchange(table, first="", reply="", omens=(10, 10)):
    """Mara loses by 2."""
    roll = table.roll("Mara", f"str {first}", faces=[1, 1], omen=omens[0]).action.number
    return roll, table.roll("st", f"npc Wolf foundation:2 to:{roll} {reply}", faces=[8, 8], omen=omens[1]).posted


def test_a_card_that_moves_the_tide_names_the_sides_and_shows_the_bar_and_join(table):
    _, card = lost_exchange(table, "tide:yes")
    for words in (
        "On the Tide: for Raiders",
        "2 steps against The watch, to 4",
        "Better for Raiders ━━━━◆─────── Better for The watch",
    ):
        assert words in str(card)
    assert ("Join the Tide" in labels(card), card.picture.gauge.marker) == (True, 4)
    lost_exchange(table, "tide:yes")
    _, card = lost_exchange(table, "tide:yes")
    assert ("a defeat for The watch" in str(card), "Join the Tide" in labels(card)) == (True, False)
    assert "The watch routed." in str(table.card(table.tide))


@pytest.mark.parametrize(
    ("first", "reply", "after"),
    [
        ("", "", 6),
        ("tide:yes", "", 4),
        ("tide:yes", "tide:personal", 6),
        ("", "tide:yes", 4),
        ("tide:yes side:raiders", "", 8),
    ],
)
def test_each_roll_is_on_the_tide_or_personal(table, first, reply, after):
    lost_exchange(table, first, reply)
    assert marker(table) == after


@pytest.mark.parametrize("which", [0, 1])
def test_a_personal_exchange_can_be_linked_afterwards_once_with_both_omens(table, which):
    roll, reply = lost_exchange(table, omens=(1, 1))
    assert (marker(table), "Link to the Tide" in labels(reply)) == (6, True)
    link = table.act("st", f"tide link {roll + which}")
    assert (marker(table), "Link to the Tide" in labels(table.card(reply.number))) == (2, False)
    for number in (roll, reply.number):
        assert "already counted" in table.refusal("st", f"tide link {number}")
    table.st(f"revert {link}")
    assert (marker(table), "Link to the Tide" in labels(table.card(reply.number))) == (6, True)


def test_linking_does_not_count_an_omen_twice_and_a_players_link_is_a_request(table):
    _, reply = lost_exchange(table, "tide:yes", "tide:no", omens=(1, 10))
    request = table.press(table.wren, reply, "Link to the Tide").action.number
    assert marker(table) == 5
    table.st(f"approve {request}")
    assert marker(table) == 3


def test_again_stays_on_the_tide_and_on_its_side(table):
    first = table.roll("Mara", "str tide:yes side:B", faces=[1, 1]).posted
    again = table.press(table.wren, table.press(table.wren, first, "Again").card, "Roll").action.lead.link
    assert (again.tide, again.side) == (table.tide, "B")
    table.st("tide close")
    assert table.press(table.wren, table.press(table.wren, first, "Again").card, "Roll").action.lead.link.tide is None


@pytest.mark.parametrize("line", ["roll", "call", "ask roll", "npc", "foe roll"])
def test_every_roll_and_call_panel_offers_the_tide_while_one_is_open(table, line):
    table.st("foe add Wolf")

    def offers_it():
        card = table.take(table.wren if line == "roll" else table.campaign.storyteller, line).card
        return any(
            getattr(each, "buttons", ()) and labels(each) == ["On the Tide", "Personal"] for each in card.choices
        )

    assert offers_it()
    table.st("tide close")
    assert not offers_it()


def test_a_panel_left_on_the_tide_after_it_ends_can_be_made_personal(table):
    panel = table.choose(table.wren, table.take(table.wren, "roll").card, "On the Tide", menu="tide").card
    panel = table.choose(table.wren, panel, "Slash", menu="skill").card
    table.st("tide close")
    panel = table.press(table.wren, panel, "Roll").card
    assert "No Tide is open" in str(panel)
    assert table.press(table.wren, table.choose(table.wren, panel, "Personal", menu="tide").card, "Roll").action


@pytest.mark.parametrize("whom", ["all", "Mara, Bran", "mara bran"])
def test_a_call_goes_to_several_and_their_rolls_are_on_the_tide(table, whom):
    call = table.st(f"call {whom} con tide:yes").posted
    assert set(call.calls_on) == {table.wren.member, table.odo.member}
    links = [table.press(each, call, "Roll").action.lead.link.tide for each in (table.wren, table.odo)]
    assert (links, "Everyone has rolled." in table.card(call.number).body) == ([table.tide] * 2, True)


def test_the_end_of_a_game_session_says_what_is_open_and_one_tap_clears_it(table):
    st = table.campaign.storyteller
    for line in ("session start", "omen set 4 Thin ice", "omen set 5 Wolves hidden:yes", "initiative all"):
        table.st(line)
    call, request = table.st("call all con").posted, table.act("Mara", "item add Rope")
    ended = table.take(st, "session end")
    assert [fact.label for fact in ended.card.body[:-1]] == ["Tide", "Omens", "Turn order", "Calls", "Requests"]
    assert ("Wolves" in str(ended.card), "Wolves" in str(ended.posted)) == (True, False)
    cleared = table.press(st, ended.card, "Clear it all")
    assert ("hidden" in cleared.text, table.snapshot().tide) == (False, None)
    assert "Denied" in str(table.card(request))
    assert "withdrawn" in table.press(table.wren, call, "Roll").objection
    assert "Nothing is left open" in table.refusal("st", "session clear")
    table.st(f"revert {cleared.action.number}")
    table.st("session clear tide, calls")
    assert [fact.label for fact in table.st("omens").card.body] == ["Omen 4", "Omen 5", "Omen 7", "Omen 13"]
