import pytest

from domain.core.engine import numbered
from tests.domain.games.kodranni.faces import shown


def carrier(table, name="Mara", weight=1):
    table.character(name, echoes=[{"title": "Spring", "weight": weight}])


def carried(table, name="Mara"):
    return [echo.title for echo in table.sheet(name).echoes if not echo.resolved]


@pytest.mark.parametrize(("weight", "kind"), [(1, "Individual"), (2, "Group"), (3, "Pivotal")])
def test_a_player_creates_an_echo_without_asking(rules, weight, kind):
    rules.character("Mara", echoes=[])
    assert kind in rules.say("Mara", f"echo add Hold the spring weight:{weight}").text
    assert (carried(rules), rules.sheet("Mara").echo_load) == (["Hold the spring"], weight)


@pytest.mark.parametrize("weight", [0, 4])
def test_an_echo_weighs_one_two_or_three(rules, weight):
    rules.character("Mara")
    assert "weight" in rules.refusal("Mara", f"echo add Spring weight:{weight}")


def test_an_echo_may_be_taken_on_beyond_capacity(rules):
    carrier(rules, weight=3)
    assert rules.sheet("Mara").flags == []
    rules.say("Mara", "echo add Debt weight:1")
    assert rules.sheet("Mara").flags == ["Over capacity"]


def test_the_storyteller_may_veto_an_echo(rules):
    carrier(rules)
    assert "Storyteller" in rules.refusal("Mara", "echo veto Spring")
    rules.st("echo veto Spring")
    assert rules.sheet("Mara").echoes == []


@pytest.mark.parametrize("weight", [2, 3])
def test_group_and_pivotal_echoes_weigh_in_full_on_each_carrier(rules, weight):
    carrier(rules, weight=weight)
    rules.character("Bran", echoes=[])
    rules.st("echo share Spring Bran")
    assert [sheet.echo_load for sheet in rules.snapshot().characters] == [weight, weight]


def test_an_individual_echo_has_one_carrier(rules):
    carrier(rules)
    rules.character("Bran")
    assert "Individual" in rules.refusal("st", "echo share Spring Bran")


def test_only_a_carrier_invokes_an_echo(rules):
    carrier(rules, weight=2)
    rules.character("Bran")
    assert "Spring" in rules.refusal("Bran", "roll str echo:Spring")


def test_resolving_may_combine_a_trait_a_change_of_standing_and_a_fact(rules):
    carrier(rules)
    rules.st('echo resolve Spring trait:Steadfast axis:Arms tier:Trusted fact:"The spring is ours"')
    mara = rules.sheet("Mara")
    assert (mara.traits, mara.standing["Arms"], mara.echoes[0].fact) == (["Steadfast"], "Trusted", "The spring is ours")


def test_a_resolved_echo_stays_on_the_sheet_and_is_no_longer_carried(rules):
    rules.character("Mara", foundations={"Strength": 3}, echoes=[{"title": "Spring", "weight": 2}])
    rules.st("echo resolve Spring")
    mara = rules.sheet("Mara")
    assert [(echo.title, echo.resolved) for echo in mara.echoes] == [("Spring", True)]
    assert (mara.echo_load, mara.flags, mara.traits) == (0, ["Decadence"], [])
    assert shown(rules.say("Mara", "roll str"))["pool"] == 2
    rules.refusal("Mara", "roll str echo:Spring")


@pytest.mark.parametrize(("line", "traits"), [("", ["Steadfast"]), ("for:Mara", [])])
def test_a_shared_echo_resolves_for_all_and_rewards_all_unless_some_are_named(rules, line, traits):
    carrier(rules, weight=2)
    rules.character("Bran", echoes=[])
    rules.st("echo share Spring Bran")
    rules.st(f"echo resolve Spring trait:Steadfast {line}")
    assert carried(rules) == carried(rules, "Bran") == []
    assert (rules.sheet("Mara").traits, rules.sheet("Bran").traits) == (["Steadfast"], traits)


def test_a_player_only_asks_for_a_resolution(rules):
    carrier(rules)
    request = rules.act("Mara", "echo resolve Spring trait:Steadfast")
    assert carried(rules) == ["Spring"]
    rules.st(f"approve {request}")
    assert carried(rules) == []


@pytest.mark.parametrize(("shift", "level"), [("", 3), ("shift:-1", 1), ("shift:3", 3), ("shift:-3", 0)])
def test_a_pivotal_echo_shifts_one_fortune_and_becomes_a_myth(rules, shift, level):
    carrier(rules, weight=3)
    before = rules.snapshot().fortunes
    rules.st(f"echo resolve Spring fortune:Surplus {shift}")
    assert rules.snapshot().fortunes == before | {"Surplus": level}
    assert [(myth.title, myth.active) for myth in rules.snapshot().myths] == [("Spring", True)]


def test_the_storyteller_may_skip_the_fortune_and_the_myth(rules):
    carrier(rules, weight=3)
    rules.st("echo resolve Spring myth:no")
    assert (set(rules.snapshot().fortunes.values()), rules.snapshot().myths) == ({2}, [])


@pytest.mark.parametrize("reward", ["fortune:Surplus", "myth:yes"])
def test_a_lesser_echo_moves_no_fortune_and_makes_no_myth(rules, reward):
    carrier(rules, weight=2)
    assert "Pivotal" in rules.refusal("st", f"echo resolve Spring {reward}")


def test_a_death_passes_no_echo_on_and_leaves_shared_ones_with_the_living(rules):
    rules.character("Mara", echoes=[{"title": "Grudge"}, {"title": "Spring", "weight": 2}])
    rules.character("Bran", echoes=[])
    rules.st("echo share Spring Bran")
    rules.st("death Mara")
    assert carried(rules, "Bran") == ["Spring"]


@pytest.mark.parametrize("weight", [1, 2, 3])
def test_a_legacy_is_an_ordinary_echo_that_a_successor_takes_up(rules, weight):
    carrier(rules, weight=weight)
    rules.character("Bran", echoes=[])
    rules.st("death Mara")
    rules.st(f"approve {rules.act('Bran', 'echo take Spring')}")
    assert rules.sheet("Bran").echo_load == weight
    assert shown(rules.say("Bran", "roll str echo:Spring exertion:2"))["pool"] == 3


@pytest.mark.parametrize("bran_drops_it", [True, False])
def test_who_else_bears_an_echo_is_not_reverted_without_a_later_drop(table, bran_drops_it):
    for name in ("Mara", "Bran"):
        table.say(name, f"create {name}")
    table.st("echo add Spring weight:2 as:Mara")
    earlier = table.act("st", "echo share Spring Bran")
    if bran_drops_it:
        earlier = table.act("st", "echo drop Spring as:Bran")
    drop = table.act("st", "echo drop Spring as:Mara")
    assert f"later actions depend on it: {numbered(drop)} " in table.refusal("st", f"revert {numbered(earlier)}")
