import pytest

from tests.domain.games.kodranni.faces import shown

TRACKS = {
    "Strength": "Crushed",
    "Dexterity": "Bleeding",
    "Constitution": "Fever",
    "Intellect": "Fog",
    "Perception": "Disoriented",
    "Resolve": "Shock",
    "Charisma": "Tarnished",
    "Guile": "Exposed",
    "Authority": "Disgrace",
}


def pool(rules, line):
    return shown(rules.say("Mara", f"roll {line}"))["pool"]


@pytest.mark.parametrize(("harmed", "track"), TRACKS.items())
def test_harm_takes_dice_from_its_own_foundation_alone(rules, harmed, track):
    rules.character("Mara", foundations=dict.fromkeys(TRACKS, 3), harm={track: 1})
    assert {each: pool(rules, each[:3]) for each in TRACKS} == dict.fromkeys(TRACKS, 3) | {harmed: 2}


def test_harm_beyond_a_foundation_takes_no_dice_from_the_skill(rules):
    rules.character("Mara", skills={"Slash": {"rank": 3}}, harm={"Crushed": 2})
    assert pool(rules, "str slash") == 3


@pytest.mark.parametrize(
    ("resolve", "constitution", "charisma", "most"), [(1, 1, 1, 3), (3, 1, 1, 5), (1, 2, 3, 6), (3, 3, 3, 9)]
)
def test_a_new_character_is_full_at_resolve_plus_constitution_plus_charisma(
    rules, resolve, constitution, charisma, most
):
    rules.st(f'character add Ulf foundations:"res {resolve}, con {constitution}, cha {charisma}, str 2"')
    exertion = rules.sheet("Ulf").exertion
    assert (exertion.current, exertion.max) == (most, most)


@pytest.mark.parametrize(
    ("foundations", "capacity"),
    [
        ({}, 3),
        ({"Strength": 3, "Dexterity": 2}, 5),
        ({"Strength": 2, "Dexterity": 3}, 5),
        ({"Intellect": 2, "Authority": 3}, 6),
        ({"Constitution": 3, "Resolve": 3, "Guile": 3}, 3),
    ],
)
def test_echo_capacity_is_the_better_of_strength_and_dexterity_plus_intellect_and_authority(
    rules, foundations, capacity
):
    rules.character("Mara", foundations=foundations)
    assert rules.sheet("Mara").echo_capacity == capacity


def test_every_formula_but_the_pool_takes_the_raw_rating(rules):
    rules.character(
        "Mara",
        foundations=dict.fromkeys(TRACKS, 3),
        harm=dict.fromkeys(TRACKS.values(), 2),
        skills={"Slash": {"practice": 1}},
    )
    mara = rules.sheet("Mara")
    assert (mara.exertion.max, mara.echo_capacity, mara.skills["Slash"].threshold) == (9, 9, 12)


@pytest.mark.parametrize("rating", [0, 4])
def test_a_rating_of_0_or_4_comes_from_the_storyteller_together_with_a_trait(rules, rating):
    rules.character("Mara")
    assert "Storyteller" in rules.refusal("Mara", f"correct foundation Mara str {rating} trait:Changed")
    assert "Trait" in rules.refusal("st", f"correct foundation Mara str {rating}")
    rules.st(f"correct foundation Mara str {rating} trait:Changed")
    assert rules.sheet("Mara").foundations["Strength"] == rating
    assert rules.sheet("Mara").traits == ["Changed"]


def test_no_rating_is_above_4(rules):
    rules.character("Mara")
    assert "4" in rules.refusal("st", "correct foundation Mara str 5 trait:Giant")


def test_a_trait_is_held_or_not_and_adds_no_dice(rules):
    rules.character("Mara")
    rules.st("trait add Mara Strong as an ox")
    assert "already" in rules.refusal("st", "trait add Mara strong as an ox")
    assert pool(rules, "str") == 1
    rules.st("trait remove Mara Strong as an ox")
    assert rules.sheet("Mara").traits == []
