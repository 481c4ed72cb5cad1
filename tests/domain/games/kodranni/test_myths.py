import pytest

from tests.domain.games.kodranni.faces import npc, number, showing, shown


def myth(rules, *effects, title="Winter"):
    rules.st(f"myth craft {title}")
    for effect in effects:
        rules.st(f"myth effect {title} {effect}")


def tagged(rules, line="str"):
    return shown(rules.say("Mara", f"roll {line} myth:Winter"))


def exertion(rules):
    return rules.sheet("Mara").exertion.current


def practice(rules, skill="Slash"):
    line = rules.sheet("Mara").skills.get(skill)
    return line.practice if line else 0


def test_the_newest_three_myths_are_active_and_older_ones_are_history(rules):
    rules.character("Mara")
    for title in ("Winter", "Flood", "Comet", "Plague"):
        myth(rules, "advantage", title=title)
    active = {each.title: each.active for each in rules.snapshot().myths}
    assert active == {"Winter": False, "Flood": True, "Comet": True, "Plague": True}
    assert "Winter" in rules.refusal("Mara", "roll str myth:Winter")


@pytest.mark.parametrize("line", ["myth craft Flood", "myth effect Winter free-die", "myth toggle Winter advantage"])
def test_only_the_storyteller_crafts_a_myth(rules, line):
    rules.character("Mara")
    myth(rules, "advantage")
    assert "Storyteller" in rules.refusal("Mara", line)


def test_an_untagged_myth_does_nothing(rules):
    rules.character("Mara")
    myth(rules, "free-die", "forced-cost", "advantage", "practice amount:5", "omen-faces faces:4 text:Snow")
    rules.st("myth effect Winter tide-start amount:2")
    rules.st("tide open Ford a:6 b:6 size:small")
    roll = rules.roll("Mara", "slash", faces=[1], omen=4)
    assert (shown(roll)["tier"], exertion(rules), practice(rules), rules.snapshot().tide.marker) == (8, 3, 2, 6)
    assert "Snow" not in roll.text


def test_each_effect_is_switched_off_and_on_by_itself(rules):
    rules.character("Mara")
    myth(rules, "free-die", "advantage")
    for tier in (8, 12):
        rules.st("myth toggle Winter advantage")
        roll = tagged(rules)
        assert (roll["pool"], roll["tier"]) == (2, tier)


@pytest.mark.parametrize(("line", "pool", "left"), [("", 2, 3), ("exertion:1", 3, 2), ("exertion:2 echo:Mara", 4, 1)])
def test_a_free_die_goes_beyond_the_limit_and_costs_nothing(rules, line, pool, left):
    rules.character("Mara")
    myth(rules, "free-die")
    assert (tagged(rules, f"str {line}")["pool"], exertion(rules)) == (pool, left)


def test_a_free_die_counts_as_exertion_for_practice(rules):
    rules.character("Mara")
    myth(rules, "free-die")
    rules.roll("Mara", "slash myth:Winter", faces=showing(2))
    assert practice(rules) == 1


def test_a_free_die_does_not_spare_the_dying_their_spend(rules):
    rules.character("Mara", status="dying", harm={"Fever": 3})
    myth(rules, "free-die")
    assert (tagged(rules)["pool"], exertion(rules)) == (3, 2)


def test_a_myth_tagged_twice_counts_once(rules):
    rules.character("Mara")
    myth(rules, "free-die")
    assert shown(rules.say("Mara", "roll str myth:Winter,Winter"))["pool"] == 2


@pytest.mark.parametrize(
    ("before", "spend", "pool", "after"), [(3, 0, 3, 2), (3, 1, 4, 1), (1, 0, 3, 0), (1, 1, 4, 0), (0, 0, 1, 0)]
)
def test_a_forced_cost_takes_one_exertion_if_any_is_left_and_gives_no_die(rules, before, spend, pool, after):
    rules.character("Mara", foundations={"Strength": 3}, exertion={"current": before})
    myth(rules, "forced-cost")
    assert (tagged(rules, f"str exertion:{spend}")["pool"], exertion(rules)) == (pool, after)


def test_a_forced_cost_can_kill_the_dying(rules):
    rules.character("Mara", status="dying", harm={"Fever": 3}, exertion={"current": 2})
    myth(rules, "forced-cost")
    tagged(rules)
    assert rules.sheet("Mara").status == "dead"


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
def test_advantage_and_disadvantage_net_out_and_step_from_the_declared_tier(rules, effects, declared, tier):
    rules.character("Mara")
    titles = ["Winter", "Flood"][: len(effects)]
    for title, effect in zip(titles, effects, strict=True):
        myth(rules, effect, title=title)
    assert shown(rules.say("Mara", f"roll str {declared} myth:{','.join(titles)}"))["tier"] == tier


def test_a_myths_omen_faces_are_flagged_with_their_text(rules):
    rules.character("Mara")
    myth(rules, "omen-faces faces:4,9 text:Snow")
    rolls = [rules.roll("Mara", "str myth:Winter", faces=[5], omen=omen) for omen in (4, 5, 9)]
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
def test_an_award_of_two_is_multiplied_first_and_then_shifted(rules, strength, effects, award):
    rules.character("Mara", foundations={"Strength": strength}, skills={"Slash": {"practice": 1}})
    myth(rules, *effects)
    rules.roll("Mara", "dex slash myth:Winter", faces=showing(0, 1))
    assert practice(rules) == 1 + award


def test_a_myth_adds_nothing_to_an_award_of_nothing(rules):
    rules.character("Mara")
    myth(rules, "practice amount:+3")
    rules.roll("Mara", "slash myth:Winter", faces=showing(1))
    assert practice(rules) == 0


def test_rescoring_keeps_the_myths_that_the_roll_tagged(rules):
    rules.character("Mara")
    myth(rules, "practice amount:+3")
    roll = rules.roll("Mara", "slash myth:Winter", faces=showing(1))
    npc(rules, 2, f"to:{number(roll)}")
    assert practice(rules) == 5


@pytest.mark.parametrize(("amount", "start"), [(2, 8), (-2, 4), (9, 10), (-9, 1)])
def test_a_myth_shifts_the_start_of_a_tide_but_never_to_an_end(rules, amount, start):
    myth(rules, f"tide-start amount:{amount}")
    rules.st("tide open Ford a:6 b:6 size:small myth:Winter")
    assert (rules.snapshot().tide.marker, rules.snapshot().tide.length) == (start, 11)


@pytest.mark.parametrize(("amount", "steps"), [(1, 2), (-1, 6), (-5, 6)])
def test_a_myth_changes_the_margin_per_step_but_never_below_one(rules, amount, steps):
    myth(rules, f"tide-step amount:{amount}")
    tide = rules.act("st", "tide open Ford a:10 b:10 size:skirmish myth:Winter")
    npc(rules, 6, f"to:{number(npc(rules, 0, f'to:{tide}'))}", name="Hound")
    assert rules.snapshot().tide.marker == 10 + steps


def test_a_trait_is_granted_or_denied_to_everyone_while_its_myth_is_active(rules):
    rules.character("Mara", traits=["Fearful"])
    myth(rules, "grant-trait text:Hardy", "deny-trait text:Fearful")
    rules.character("Bran")
    assert rules.sheet("Mara").traits == rules.sheet("Bran").traits == ["Hardy"]
    for title in ("Flood", "Comet", "Plague"):
        myth(rules, title=title)
    assert (rules.sheet("Mara").traits, rules.sheet("Bran").traits) == (["Fearful"], [])


def test_where_two_myths_differ_on_a_trait_the_newer_holds(rules):
    rules.character("Mara")
    myth(rules, "deny-trait text:Hardy")
    myth(rules, "grant-trait text:Hardy", title="Flood")
    assert rules.sheet("Mara").traits == ["Hardy"]
    rules.st("myth toggle Flood grant-trait")
    assert rules.sheet("Mara").traits == []
