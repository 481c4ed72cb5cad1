"""Echoes and Myths change with the story."""

import json

import pytest

from tests.support.table import Table
from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    return with_two_players(table)


def active(table):
    return [myth.title for myth in table.snapshot().myths if myth.active]


def test_an_echo_is_reworded_and_reweighted_by_request(table):
    request = table.act(
        "Mara", "echo edit Mara’s oath title:Hold the ford weight:pivotal note:When the river is threatened"
    )
    assert "You do not carry" in table.refusal("Bran", "echo edit Mara’s oath weight:2")
    table.st(f"approve {request}")
    (echo,) = table.sheet("Mara").echoes
    assert (echo.title, echo.weight, echo.note) == ("Hold the ford", 3, "When the river is threatened")
    table.st("echo share Hold Bran")
    assert "cannot be Individual" in table.refusal("st", "echo edit Hold weight:1")
    assert "already an Echo" in table.refusal("st", "echo edit Hold title:Bran’s oath")


def test_a_second_group_echo_of_one_title_offers_to_share_the_first(table):
    table.say("Mara", "echo add Hold the spring weight:2")
    refusal = table.take(table.odo, "echo add hold the Spring weight:2")
    table.st(f"approve {table.press(table.odo, refusal.card, 'Share it').action.number}")
    table.st("echo resolve Hold the spring trait:Steadfast")
    assert [sheet.traits for sheet in table.snapshot().characters] == [["Steadfast"], ["Steadfast"]]


def test_individual_echoes_of_one_title_can_each_be_named(table):
    for who in ("Mara", "Bran"):
        table.say(who, "echo add Revenge weight:1")
    assert "Revenge (Mara) or Revenge (Bran)" in table.refusal("st", "echo veto Revenge")
    table.st(f"approve {table.act('Bran', 'echo resolve Revenge')}")
    table.st("echo veto Revenge")
    assert [[echo.resolved for echo in sheet.echoes[1:]] for sheet in table.snapshot().characters] == [[], [True]]


def test_resolving_a_pivotal_echo_asks_for_its_fortune(table):
    st = table.campaign.storyteller
    for title in ("The ford", "The mill"):
        table.say("Mara", f"echo add {title} weight:3")
    panel = table.take(st, "echo resolve The ford")
    assert (panel.action, "which Fortune does it shift?" in panel.text) == (None, True)
    table.press(st, table.choose(st, panel.card, "Surplus", menu="fortune").card, "Resolve")
    assert table.snapshot().fortunes["Surplus"] == 3
    assert "Shift a Fortune" in [each.label for each in table.st("echo resolve The mill").posted.buttons]


def test_a_corrupted_myth_does_the_opposite(table):
    table.st("myth craft The Long Winter effect:advantage trigger:In the snow")
    table.st("myth effect Winter practice amount:+2")
    table.st("myth corrupt Winter title:The Hungry Year")
    (myth,) = table.snapshot().myths
    assert (myth.title, myth.trigger, myth.corrupted) == ("The Hungry Year", "In the snow", True)
    assert [each.wording for each in myth.effects] == ["Disadvantage", "Practice −2 in every Skill"]
    assert table.say("Mara", "roll str myth:Hungry").action.lead.pool.tier == "d6"
    assert "already corrupted" in table.refusal("st", "myth corrupt Hungry")


def test_a_retired_myth_frees_its_place_and_brings_no_faded_one_back(table, database):
    for title in ("Ash", "Brine", "Crow", "Dusk"):
        table.st(f"myth craft {title}")
    table.st("myth rename Dusk The Last Light")
    retired = table.act("st", "myth retire Crow")
    assert active(table) == ["Brine", "The Last Light"]
    table.st(f"revert {retired}")
    assert active(table) == ["Brine", "Crow", "The Last Light"]
    table.st("myth retire Crow")
    assert "fades" not in table.st("myth craft Ember trigger:At the hearth").text
    table.st("myth corrupt Ember")
    copy = Table(database, "copy")
    copy.load(**json.loads(table.snapshot().model_dump_json()))
    assert (copy.snapshot().myths, active(copy)) == (table.snapshot().myths, ["Brine", "The Last Light", "Ember"])
