import pytest

from tests.domain.games.kodranni.faces import npc, number, showing, shown


def myth(table, *effects, title="Winter"):
    table.st(f"myth craft {title}")
    for effect in effects:
        table.st(f"myth effect {title} {effect}")


def tagged(table, line="str"):
    return shown(table.say("Mara", f"roll {line} myth:Winter"))


def exertion(table):
    return table.sheet("Mara").exertion.current


def practice(table, skill="Slash"):
    line = table.sheet("Mara").skills.get(skill)
    return line.practice if line else 0


def test_the_newest_three_myths_are_active_and_older_ones_are_history(table):
    table.character("Mara")
    for title in ("Winter", "Flood", "Comet", "Plague"):
        myth(table, "advantage", title=title)
    active = {each.title: each.active for each in table.snapshot().myths}
    assert active == {"Winter": False, "Flood": True, "Comet": True, "Plague": True}
    assert "Winter" in table.refusal("Mara", "roll str myth:Winter")


@pytest.mark.parametrize("line", ["myth craft Flood", "myth effect Winter free-die", "myth toggle Winter advantage"])
def test_only_the_storyteller_crafts_a_myth(table, line):
    table.character("Mara")
    myth(table, "advantage")
    assert "Storyteller" in table.refusal("Mara", line)


def test_an_untagged_myth_does_nothing(table):
    table.character("Mara")
    myth(table, "free-die", "forced-cost", "advantage", "practice amount:5", "omen-faces faces:4 text:Snow")
    table.st("myth effect Winter tide-start amount:2")
    table.st("tide open Ford a:6 b:6 size:small")
    roll = table.roll("Mara", "slash", faces=[1], omen=4)
    assert (shown(roll)["tier"], exertion(table), practice(table), table.snapshot().tide.marker) == (8, 3, 2, 6)
    assert "Snow" not in roll.text


def test_each_effect_is_switched_off_and_on_by_itself(table):
    table.character("Mara")
    myth(table, "free-die", "advantage")
    for tier in (8, 12):
        table.st("myth toggle Winter advantage")
        roll = tagged(table)
        assert (roll["pool"], roll["tier"]) == (2, tier)


@pytest.mark.parametrize(("line", "pool", "left"), [("", 2, 3), ("exertion:1", 3, 2), ("exertion:2 echo:Mara", 4, 1)])
def test_a_free_die_goes_beyond_the_limit_and_costs_nothing(table, line, pool, left):
    table.character("Mara")
    myth(table, "free-die")
    assert (tagged(table, f"str {line}")["pool"], exertion(table)) == (pool, left)


def test_a_free_die_counts_as_exertion_for_practice(table):
    table.character("Mara")
    myth(table, "free-die")
    table.roll("Mara", "slash myth:Winter", faces=showing(2))
    assert practice(table) == 1


def test_a_free_die_does_not_spare_the_dying_their_spend(table):
    table.character("Mara", status="dying", harm={"Fever": 3})
    myth(table, "free-die")
    assert (tagged(table)["pool"], exertion(table)) == (3, 2)


def test_a_myth_tagged_twice_counts_once(table):
    table.character("Mara")
    myth(table, "free-die")
    assert shown(table.say("Mara", "roll str myth:Winter,Winter"))["pool"] == 2


@pytest.mark.parametrize(
    ("before", "spend", "pool", "after"), [(3, 0, 3, 2), (3, 1, 4, 1), (1, 0, 3, 0), (1, 1, 4, 0), (0, 0, 1, 0)]
)
def test_a_forced_cost_takes_one_exertion_if_any_is_left_and_gives_no_die(table, before, spend, pool, after):
    table.character("Mara", foundations={"Strength": 3}, exertion={"current": before})
    myth(table, "forced-cost")
    assert (tagged(table, f"str exertion:{spend}")["pool"], exertion(table)) == (pool, after)


def test_a_forced_cost_can_kill_the_dying(table):
    table.character("Mara", status="dying", harm={"Fever": 3}, exertion={"current": 2})
    myth(table, "forced-cost")
    tagged(table)
    assert table.sheet("Mara").status == "dead"


@pytest.mark.parametrize(
    ("effects", "declared", "tier"),
    [
        (["advantage"], "d6", 8),
        (["advantage"], "d8", 12),
        (["advantage"], "d12", 12),
        (["disadvantage"], "d12", 8),
        (["disadvantage"], "d8", 6),
        (["disadvantage"], "d6", 6),
        (["advantage", "disadvantage"], "d12", 12),
        (["disadvantage", "advantage"], "d6", 6),
        (["advantage", "advantage"], "d6", 12),
    ],
)
def test_advantage_and_disadvantage_net_out_and_step_from_the_declared_tier(table, effects, declared, tier):
    table.character("Mara")
    titles = ["Winter", "Flood"][: len(effects)]
    for title, effect in zip(titles, effects, strict=True):
        myth(table, effect, title=title)
    assert shown(table.say("Mara", f"roll str {declared} myth:{','.join(titles)}"))["tier"] == tier


def test_a_myths_omen_faces_are_flagged_with_their_text(table):
    table.character("Mara")
    myth(table, "omen-faces faces:4,9 text:Snow")
    rolls = [table.roll("Mara", "str myth:Winter", faces=[5], omen=omen) for omen in (4, 5, 9)]
    assert ["Snow" in roll.text for roll in rolls] == [True, False, True]


@pytest.mark.parametrize(
    ("strength", "effects", "award"),
    [
        (2, ["practice amount:+3"], 5),
        (2, ["practice amount:-1"], 1),
        (2, ["practice amount:-5"], 0),
        (1, ["gifted"], 8),
        (2, ["gifted"], 4),
        (3, ["gifted"], 2),
        (1, ["practice amount:+1", "gifted"], 9),
        (2, ["practice amount:-3", "gifted"], 1),
        (2, ["practice amount:+3 skills:Bash,Slash"], 5),
        (2, ["practice amount:+3 skills:Bash", "gifted skills:Bash"], 2),
    ],
)
def test_an_award_of_two_is_multiplied_first_and_then_shifted(table, strength, effects, award):
    table.character("Mara", foundations={"Strength": strength}, skills={"Slash": {"practice": 1}})
    myth(table, *effects)
    table.roll("Mara", "dex slash myth:Winter", faces=showing(0, 1))
    assert practice(table) == 1 + award


def test_a_myth_adds_nothing_to_an_award_of_nothing(table):
    table.character("Mara")
    myth(table, "practice amount:+3")
    table.roll("Mara", "slash myth:Winter", faces=showing(1))
    assert practice(table) == 0


def test_rescoring_keeps_the_myths_that_the_roll_tagged(table):
    table.character("Mara")
    myth(table, "practice amount:+3")
    roll = table.roll("Mara", "slash myth:Winter", faces=showing(1))
    npc(table, 2, f"to:{number(roll)}")
    assert practice(table) == 5


@pytest.mark.parametrize(("amount", "start"), [(2, 8), (-2, 4), (9, 10), (-9, 1)])
def test_a_myth_shifts_the_start_of_a_tide_but_never_to_an_end(table, amount, start):
    myth(table, f"tide-start amount:{amount}")
    table.st("tide open Ford a:6 b:6 size:small myth:Winter")
    assert (table.snapshot().tide.marker, table.snapshot().tide.length) == (start, 11)


@pytest.mark.parametrize(("amount", "steps"), [(1, 2), (-1, 6), (-5, 6)])
def test_a_myth_changes_the_margin_per_step_but_never_below_one(table, amount, steps):
    myth(table, f"tide-step amount:{amount}")
    tide = table.act("st", "tide open Ford a:10 b:10 size:skirmish myth:Winter")
    npc(table, 6, f"to:{number(npc(table, 0, f'to:{tide}'))}", name="Hound")
    assert table.snapshot().tide.marker == 10 + steps


def test_a_trait_is_granted_or_denied_to_everyone_while_its_myth_is_active(table):
    table.character("Mara", traits=["Fearful"])
    myth(table, "grant-trait text:Hardy", "deny-trait text:Fearful")
    table.character("Bran")
    assert table.sheet("Mara").traits == table.sheet("Bran").traits == ["Hardy"]
    for title in ("Flood", "Comet", "Plague"):
        myth(table, title=title)
    assert (table.sheet("Mara").traits, table.sheet("Bran").traits) == (["Fearful"], [])


def test_where_two_myths_differ_on_a_trait_the_newer_holds(table):
    table.character("Mara")
    myth(table, "deny-trait text:Hardy")
    myth(table, "grant-trait text:Hardy", title="Flood")
    assert table.sheet("Mara").traits == ["Hardy"]
    table.st("myth toggle Flood grant-trait")
    assert table.sheet("Mara").traits == []
