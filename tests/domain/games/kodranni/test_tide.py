import pytest

from tests.domain.games.kodranni.faces import npc, number, showing


def opened(table, line="a:6 b:12 size:small"):
    return table.act("st", f"tide open Ford {line}")


def marker(table):
    tide = table.snapshot().tide
    return tide.marker if tide else None


def exchange(table, tide, *, a, b, omen=10):
    """Side B opens, and side A replies with this Omen."""
    opening = npc(table, b, f"to:{tide}")
    return npc(table, a, f"to:{number(opening)}", name="Hound", omen=omen)


@pytest.mark.parametrize(
    ("weights", "start", "length"),
    [
        ("a:6 b:12", 6, 17),
        ("a:2 b:2", 2, 3),
        ("a:12 b:6", 12, 17),
        ("preset:even", 6, 11),
        ("preset:brief", 3, 5),
        ("preset:long", 10, 19),
        ("preset:outnumbered", 4, 11),
        ("preset:superior", 8, 11),
    ],
)
def test_the_length_is_both_weights_less_one_and_the_marker_starts_at_a(rules, weights, start, length):
    opened(rules, f"{weights} size:battle")
    assert (marker(rules), rules.snapshot().tide.length) == (start, length)


@pytest.mark.parametrize("weights", ["a:1 b:6", "a:6 b:1"])
def test_a_side_weighs_two_or_more(rules, weights):
    assert "2" in rules.refusal("st", f"tide open Ford {weights} size:small")


@pytest.mark.parametrize(
    ("size", "a", "b", "steps"),
    [
        ("small", 1, 0, 1),
        ("small", 1, 4, -3),
        ("small", 2, 2, 0),
        ("skirmish", 1, 0, 0),
        ("skirmish", 2, 0, 1),
        ("skirmish", 0, 3, -1),
        ("skirmish", 5, 1, 2),
        ("battle", 0, 2, 0),
        ("battle", 3, 0, 1),
        ("battle", 0, 5, -1),
        ("battle", 6, 0, 2),
    ],
)
def test_an_exchange_moves_the_marker_toward_the_losers_rout(rules, size, a, b, steps):
    exchange(rules, opened(rules, f"a:6 b:12 size:{size}"), a=a, b=b)
    assert marker(rules) == 6 + steps


@pytest.mark.parametrize(
    ("terms", "against_a", "against_b"),
    [
        ("small", [1], [20]),
        ("skirmish", [1, 2], [19, 20]),
        ("battle", [1, 2, 3], [18, 19, 20]),
        ("battle footing:slight pressed:a", [1, 2, 3], [19, 20]),
        ("battle footing:severe pressed:a", [1, 2, 3], [20]),
        ("battle footing:slight pressed:b", [1, 2], [18, 19, 20]),
        ("battle footing:severe pressed:b", [1], [18, 19, 20]),
        ("skirmish footing:slight pressed:a", [1, 2], [20]),
        ("skirmish footing:severe pressed:b", [1], [19, 20]),
        ("small footing:severe pressed:a", [1], [20]),
        ("small footing:slight pressed:b", [1], [20]),
    ],
)
def test_size_and_footing_set_the_omen_faces_that_move_one_step(rules, terms, against_a, against_b):
    tide, moves = opened(rules, f"a:6 b:12 size:{terms}"), {}
    for omen in range(1, 21):
        before = marker(rules)
        npc(rules, 1, f"to:{tide}", omen=omen)
        if step := marker(rules) - before:
            moves[omen] = step
    assert moves == dict.fromkeys(against_a, -1) | dict.fromkeys(against_b, 1)


def test_an_uneven_footing_names_the_pressed_side(rules):
    assert "side" in rules.refusal("st", "tide open Ford a:6 b:6 size:battle footing:slight")


@pytest.mark.parametrize("side", ["a", "b"])
@pytest.mark.parametrize(("omen", "after"), [(1, 5), (20, 7)])
def test_an_omen_moves_the_same_way_whoever_rolled(rules, side, omen, after):
    npc(rules, 1, f"to:{opened(rules)} side:{side}", omen=omen)
    assert marker(rules) == after


@pytest.mark.parametrize(("side", "after"), [("", 7), ("side:a", 7), ("side:b", 5)])
def test_a_character_is_on_side_a_unless_they_name_a_side(rules, side, after):
    rules.character("Mara")
    opening = rules.roll("Mara", f"str to:{opened(rules)} {side}", faces=showing(1))
    assert marker(rules) == 6
    npc(rules, 0, f"to:{number(opening)}")
    assert marker(rules) == after


@pytest.mark.parametrize(("side", "after"), [("", 5), ("side:b", 5), ("side:a", 7)])
def test_an_npc_is_on_side_b_unless_it_names_a_side(rules, side, after):
    rules.character("Mara")
    opening = npc(rules, 1, f"to:{opened(rules)} {side}")
    rules.roll("Mara", f"str to:{number(opening)}", faces=showing(0, 1))
    assert marker(rules) == after


def test_an_npc_with_a_sheet_is_on_side_b(rules):
    rules.character("Ulf", npc=True)
    assert "for the foe" in rules.roll("st", f"as:Ulf str to:{opened(rules)}", faces=[5]).text


def test_replies_stay_linked_and_alternate_sides(rules):
    reply = exchange(rules, opened(rules), a=1, b=1)
    npc(rules, 4, f"to:{number(reply)}")
    assert marker(rules) == 3


def test_rolls_that_are_not_linked_move_nothing(rules):
    earlier = npc(rules, 0)
    opened(rules)
    aside = npc(rules, 0, omen=1)
    for roll in (earlier, aside):
        npc(rules, 4, f"to:{number(roll)}", name="Hound", omen=1)
    assert marker(rules) == 6


def test_both_omens_of_an_exchange_count_along_with_its_margin(rules):
    opening = npc(rules, 0, f"to:{opened(rules)}", omen=20)
    assert marker(rules) == 7
    npc(rules, 2, f"to:{number(opening)}", name="Hound", omen=20)
    assert marker(rules) == 10


@pytest.mark.parametrize(("a", "b", "routed"), [(0, 3, "A"), (0, 9, "A"), (2, 0, "B"), (9, 0, "B")])
def test_a_routs_at_nothing_and_b_at_the_length(rules, a, b, routed):
    assert (
        f"The {'company' if routed == 'A' else 'foe'} is routed"
        in exchange(rules, opened(rules, "a:3 b:3 size:small"), a=a, b=b).text
    )
    assert marker(rules) is None


@pytest.mark.parametrize(("a", "b", "after"), [(0, 2, 1), (1, 0, 4)])
def test_one_step_short_of_an_end_nobody_routs(rules, a, b, after):
    exchange(rules, opened(rules, "a:3 b:3 size:small"), a=a, b=b)
    assert marker(rules) == after


def test_the_margin_goes_first_so_the_omen_cannot_undo_a_rout(rules):
    assert "The foe is routed" in exchange(rules, opened(rules, "a:3 b:3 size:small"), a=2, b=0, omen=1).text
    assert marker(rules) is None


def test_an_opening_omen_can_end_the_tide_before_the_reply_comes(table):
    opening = npc(table, 5, f"to:{opened(table, 'a:2 b:2 size:small')}", omen=20)
    assert "The foe is routed" in opening.text
    history = table.st("tide history").text
    npc(table, 0, f"to:{number(opening)}", name="Hound", omen=1)
    assert (marker(table), table.st("tide history").text) == (None, history)


def test_rolls_on_a_closed_tide_do_not_move_the_next(rules):
    first = opened(rules)
    opening = npc(rules, 0, f"to:{first}")
    rules.st("tide close")
    opened(rules)
    npc(rules, 4, f"to:{number(opening)}", name="Hound", omen=20)
    assert marker(rules) == 6
    assert "over" in rules.refusal("st", f"npc Wolf foundation:1 to:{first}")


def test_one_tide_is_open_at_a_time(rules):
    opened(rules)
    assert "still open" in rules.refusal("st", "tide open Hill a:3 b:3 size:small")


def test_a_closed_tide_is_history_and_no_part_of_the_tracker(table):
    before = table.snapshot(), table.st("tracker").text
    table.st("tide open Hill a:3 b:3 size:small")
    table.st("tide close")
    assert (table.snapshot(), table.st("tracker").text) == before
    assert "Hill" in table.st("tide history").text


@pytest.mark.parametrize("line", ["tide open Hill a:3 b:3 size:small", "tide close"])
def test_only_the_storyteller_opens_and_closes_a_tide(rules, line):
    rules.character("Mara")
    assert "Storyteller" in rules.refusal("Mara", line)


def test_reverting_one_pairs_exchange_leaves_another_pairs_later_one(rules):
    tide = opened(rules, "a:6 b:6 size:small")
    first = exchange(rules, tide, a=2, b=0).action
    exchange(rules, tide, a=0, b=1)
    revert = rules.st(f"revert {first.number}")
    assert (revert.action.lead.targets, marker(rules), revert.posted.picture.gauge.marker) == ((first.number,), 5, 5)


def test_a_later_exchange_goes_too_if_alone_it_would_be_a_rout(rules):
    tide = opened(rules, "a:2 b:6 size:small")
    first, second = exchange(rules, tide, a=2, b=0).action, exchange(rules, tide, a=0, b=2).action
    assert f"depend on it: #{second.number} " in rules.refusal("st", f"revert {first.number}")
