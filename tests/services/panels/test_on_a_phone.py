"""Panels and cards stay short on the surfaces that are short of room."""

from collections import defaultdict

import pytest

from adapters.discord import drawing as on_discord
from adapters.fluxer import drawing as on_fluxer
from adapters.fluxer.keys import owned_keys
from domain.core.commands import Command
from domain.core.engine import RawCommand
from domain.games.kodranni.sheet.skills import RULING
from services.cards.model import Menu
from services.commands.intents import Ordered, Pressed
from services.registry import SYSTEMS


@pytest.fixture
def busy(table):
    """Everything that adds a choice to a roll."""
    for line in (
        "tide open Ford a:6 b:6 size:small",
        "myth craft Winter effect:advantage",
        "settings physical-dice:on",
        "foe add Raider count:12",
        "npc Wolf foundation:2",
        "call Mara str",
    ):
        table.st(line)
    return table


def rows(card):
    return len(on_discord.view_of(card).to_components()[0]["components"]) - 1


def pick(table, actor, card, label):
    menu, choice = next((m, c) for m in card.choices if isinstance(m, Menu) for c in m.choices if c.label == label)
    return table.take(actor, Pressed(menu.control, (choice.value,)), on_discord.SURFACE).card


def press(table, actor, card, label, surface=on_discord.SURFACE):
    buttons = [*card.buttons, *(each for row in card.choices for each in getattr(row, "buttons", ()))]
    return table.take(actor, Pressed(next(each.control for each in buttons if each.label.startswith(label))), surface)


@pytest.mark.parametrize("line", ["roll", "roll as:Mara", "call", "ask roll", "npc", "foe roll"])
def test_a_roll_or_call_panel_has_at_most_five_rows(busy, line):
    actor = busy.wren if line == "roll" else busy.campaign.storyteller
    assert rows(busy.take(actor, line, on_discord.SURFACE).card) <= 5


def test_own_skills_come_first_and_every_other_is_behind_its_archetype(busy):
    panel = busy.take(busy.wren, "roll", on_discord.SURFACE).card
    labels = [each.label for each in panel.choices[0].choices]
    assert labels == ["Slash", "Artisan…", "Mother…", "Sage…", "Trickster…", "Warrior…", "Wayfarer…"]
    reached = {each.label for door in labels[1:] for each in pick(busy, busy.wren, panel, door).choices[0].choices}
    assert RULING.keys() - reached == {"Slash"}
    panel = pick(busy, busy.wren, pick(busy, busy.wren, panel, "Mother…"), "Healing")
    assert (panel.title, panel.choices[0].choices[0].chosen) == ("Mara rolls Resolve + Healing", True)


def test_what_is_chosen_behind_more_shows_on_the_panel_which_stays_short(busy):
    panel = pick(busy, busy.wren, busy.take(busy.wren, "roll", on_discord.SURFACE).card, "Slash")
    panel = pick(busy, busy.wren, press(busy, busy.wren, panel, "More").card, "Mara’s oath")
    panel = press(busy, busy.wren, panel, "2").card
    assert ("Invoking: “Mara’s oath”" in str(panel), rows(panel)) == (True, 5)
    assert press(busy, busy.wren, panel, "Roll").action.lead.pool.size == 5


def test_a_rolls_card_gives_players_three_buttons_and_more_gives_each_person_their_own(busy):
    card = busy.take(busy.wren, "roll str").posted
    assert [each.label for each in card.buttons] == ["Oppose", "Again", "More"]
    more = {
        name: [each.label for each in press(busy, actor, card, "More").card.buttons]
        for name, actor in {"st": busy.campaign.storyteller, "wren": busy.wren, "odo": busy.odo}.items()
    }
    assert more == {
        "st": ["Harm", "Why this pool?", "Revert"],
        "wren": ["Why this pool?", "Revert"],
        "odo": ["Why this pool?"],
    }
    asked = busy.press(busy.campaign.storyteller, card, "Revert")
    assert (asked.action, f"Then: Revert #{card.number}" in asked.text) == (None, True)


def test_more_finds_an_old_card_among_secret_actions(table):
    cards = []
    for turn in range(250):
        cards.append(table.st(f"npc Wolf{turn} foundation:1").posted)
        for _ in range(turn % 3):
            table.st("dice d6 audience:gm")
    for card in cards[::25]:
        assert table.take(table.wren, f"more {card.number}").card.title.endswith(card.title)
    assert "no card" in table.take(table.wren, "more 9999").objection + table.take(table.wren, "more s1").objection


def test_no_menu_on_fluxer_lists_more_than_ten(busy):
    st, seen = busy.campaign.storyteller, 0
    orders = [RawCommand(name, {}) for name in busy.campaign.system.catalogue] + [RawCommand("sheet", {"as": "Mara"})]
    orders += [
        RawCommand("help", {"topic": title}) for title in [*busy.campaign.system.catalogue.chapters, "Rules and Skills"]
    ]
    for order in [*orders, RawCommand("oppose", {"id": str(busy.game.public_actions - 1)})]:
        is_a_command = issubclass(busy.campaign.system.catalogue[order.command], Command)
        cards = [busy.take(st, Ordered(order, opens=is_a_command), on_fluxer.SURFACE).card]
        for label in ("Done", "More ("):
            if any(each.label.startswith(label) for each in cards[-1].buttons):
                cards.append(press(busy, st, cards[-1], label, on_fluxer.SURFACE).card)
        seen += len(cards)
        assert max(sum(bool(key.typed) for key in owned_keys(card)) for card in cards) <= 10, order
    assert seen > len(orders) + 30


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sign_stands_for_one_command_but_for_yes_and_no(system):
    meanings = defaultdict(set)
    for spec in SYSTEMS[system].catalogue.values():
        meanings[spec.sign].add(spec.name)
    assert {sign for sign, names in meanings.items() if len(names) > 1} <= {"", "✅", "❌"}
