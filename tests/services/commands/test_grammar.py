"""Typed lines, as people really type them."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from domain.core.engine import Refusal
from services.commands import grammar
from services.registry import SYSTEMS
from services.runtime.rate_limit import RateLimit

CATALOGUE = SYSTEMS.named("kodranni").catalogue


@pytest.fixture
def table(table):
    table.character("Mara", traits=["One-eyed"], items=[{"name": "Boar spear"}])
    table.character("Ásta Grey", nickname="Crow")
    table.character("Marek")
    return table


def meaning(table, line):
    context = table.campaign.context(table.campaign.storyteller)
    order = grammar.parse(line, CATALOGUE, context)
    return CATALOGUE[order.command].read(order.values, context)


@pytest.mark.parametrize(
    ("plain", "variants"),
    [
        (
            'roll foundation:Strength skill:"Carpentry & Masonry" tier:d12 as:Mara',
            [
                "roll str carp d12 as:mara",
                "!ROLL  D12   Carpentry and Masonry STR as:Mara",
                "/roll as:Mara masonry advantage strength",
                "roll as: Mara str, carp, d12",
                "roll skill=“carpentry & masonry” tier=d12 found:str as:‘Mara’",
                "\ufeffroll\u00a0str\tcarp d12 as:Mara",
            ],
        ),
        (
            'roll skill:"Combat Awareness" foundation:per as:Mara',
            ["roll per combat awareness as:Mara", "roll combat aw per as:Mara"],
        ),
        (
            'exertion character:"Ásta Grey" amount:-2',
            ["exertion asta −2", "exertion -2 ASTA GREY", "exertion crow –2", "exertion grey -2"],
        ),
        (
            "npc name:'Grey wolf' foundation:2 tier:d6",
            ["npc Grey wolf d6 foundation:2", "npc d6 Grey wolf foundation:2", "npc Grey wolf foundation:2 d6"],
        ),
        (
            "roll str as:Mara faces:5,2 omen:3 to:1",
            ["roll str as:Mara faces:5, 2 omen:3 to:#1", "roll faces:5 2 str omen: 3 to:1 as:Mara"],
        ),
        ('omen set face:4 text:"Warning: it’s 3 deep"', ["omen set 4 Warning: it’s 3 deep"]),
        ("rest length:long meal:Mara,Marek", ["rest long meal:Mara, Marek", "rest meal:mara;marek long"]),
        ("trait remove character:Mara trait:One-eyed", ["trait remove Mara one eyed", "trait remove one-eyed mara"]),
        (
            "standing npc name:'Old Hob' axis:Coin tier:Honoured",
            ["standing npc Old Hob coin honored", "standing npc Old Hob Honoured Coin"],
        ),
        ("stabilise Mara", ["Stabilize mara"]),
    ],
)
def test_every_way_of_typing_it_means_the_same(table, plain, variants):
    assert [meaning(table, line) for line in variants] == [meaning(table, plain)] * len(variants)


@pytest.mark.parametrize(
    ("who", "line", "cause"),
    [
        ("Mara", "roll str d7", "No die tier answers to “d7”. Choose from d6, d8 or d12."),
        ("Mara", "roll str exertion:0.5", "Exertion takes a whole number from 0 to 2, not “0.5”."),
        ("st", "exertion Mara +0.5", "takes a whole number"),
        ("Mara", "roll str note:" + "x" * 10_000, "at most 4,200 characters"),
        ("Mara", "roll str note:" + "x" * 501, "Note takes at most 500 characters"),
        ("Mara", "roll slahs", "Did you mean Slash"),
        ("Mara", "roll stre", "could mean Streetwise or Strength"),
        ("Mara", "roll str int", "both name the Foundation"),
        ("Mara", "roll str exertion:1 exertion:0", "given twice"),
        ("Mara", "roll str efort:1", "no field “efort”"),
        ("Mara", 'roll str note:"open', "never closed"),
        ("Mara", "rol str", "Did you mean roll"),
        ("Mara", "roll", "Choose a Skill"),
        ("st", "exertion mar +1", "could mean Mara or Marek"),
        ("st", "exertion Nobody +1", "No character answers to “Nobody”"),
        ("st", "tide", "tide open, tide link, tide close or tide history"),
        ("Nobody", "roll str", "a newcomer starts with “create”"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_its_cause_and_stores_nothing(table, who, line, cause):
    assert cause in table.refusal(who, line)


def test_names_that_differ_only_by_case_or_accent_can_each_be_named(table):
    table.character("Mára")
    assert [meaning(table, f"exertion {name} +1").characters[0].name for name in ("Mara", "Mára")] == ["Mara", "Mára"]
    assert "could mean" in table.refusal("st", "exertion MARA +1")


@pytest.mark.parametrize("spec", CATALOGUE.values(), ids=CATALOGUE)
def test_each_commands_example_is_a_line_for_that_command(spec):
    assert CATALOGUE.lookup(spec.example.split()[:2])[0] is spec


_KEYS = sorted({f"{each.key}:" for spec in CATALOGUE.values() for each in spec.parameters})
_WORDS = some.sampled_from([*_KEYS, "Mara", "str", "1", "-1", "#2", "“", "'", "all", ",", "~5", "d8"]) | some.text(
    max_size=8
)


@settings(derandomize=True, database=None, deadline=None, max_examples=600, suppress_health_check=list(HealthCheck))
@given(some.sampled_from(list(CATALOGUE)), some.lists(_WORDS, max_size=6), some.sampled_from([" ", ""]))
def test_any_line_gets_an_answer_and_never_an_error(table, command, words, joint):
    assert table.take(table.campaign.storyteller, f"{command} {joint.join(words)}").text


def test_a_flood_is_refused_until_it_has_rested_and_slows_nobody_else():
    now = 0
    rate_limit = RateLimit(burst=3, per_second=1, clock=lambda: now)
    for who in ("Wren", "Wren", "Wren", "Odo"):
        rate_limit.admit(who)
    with pytest.raises(Refusal, match="too fast"):
        rate_limit.admit("Wren")
    now = 1
    rate_limit.admit("Wren")


def test_a_menu_with_nothing_to_offer_says_why_in_its_own_words(table):
    table.say("Wren", "create Wren")
    assert table.refusal("Wren", "claim") == "Nobody else has a draft to make a claim about yet."


def test_a_field_of_yes_or_no_says_so(table):
    assert table.refusal("st", "character add Ulf npc:maybe") == "“An NPC” takes yes or no, not “maybe”."
