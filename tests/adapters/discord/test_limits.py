"""Whatever a table holds, its cards, panels and commands fit Discord."""

import pytest
from simcord.components import validate_message_state, validate_modal

from adapters.discord import slash
from adapters.discord.drawing import SURFACE, modal_of, view_of
from domain.core.commands import Command
from domain.core.engine import RawCommand
from domain.games.kodranni.sheet.skills import RULING
from services.chat.features import AI
from services.commands.intents import Ordered, Pressed
from services.registry import SYSTEMS
from tests.support.discord_limits import COMPONENTS_V2, breaches
from tests.support.random_play import RandomPlay
from tests.support.table import Table


def longest(stem, length):
    """Every character of it doubles when escaped, or counts twice."""
    return (f"{stem} " + "*𝔛" * length)[:length]


def check(card):
    components = view_of(card, pings=["1" * 19] * 30).to_components()
    validate_message_state(components, flags=COMPONENTS_V2, content=None, embeds=[])
    assert breaches("POST", "/channels/1/messages", {"components": components, "flags": COMPONENTS_V2}) == []
    if card.prompt:
        modal = modal_of(card.title, card.prompt).to_dict()
        validate_modal(modal)
        assert breaches("POST", "/interactions/1/t/callback", {"type": 9, "data": modal}) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_commands_empty_form_fits(database, system):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Mara"}])
    table.switch_everything_on()
    if system == "kodranni":
        table.st("npc Wolf foundation:2")
    for spec in table.campaign.system.catalogue.values():
        check(table.take(table.campaign.storyteller, Ordered(RawCommand(spec.name, {}), opens=True), SURFACE).card)


@pytest.fixture
def crowded(table):
    effects = [{"kind": "free-die"}] * 5 + [{"kind": "omen-faces", "faces": [1], "text": longest("omen", 100)}] * 6
    hero = {
        "name": longest("Hero", 60),
        "skills": {skill: {"rank": 1} for skill in RULING},
        "echoes": [{"title": longest(f"Echo {n}", 100), "weight": 3} for n in range(30)],
        "items": [{"name": longest(f"Item {n}", 60)} for n in range(100)],
        "traits": [longest(f"Trait {n}", 60) for n in range(50)],
        "harm": {"Fever": 1},
    }
    people = [
        {"name": longest(f"Figure {n}", 60), "standing": {"Arms": "Trusted", "Coin": "Outcast"}} for n in range(200)
    ]
    table.load(
        characters=[hero, *({"name": longest(f"Friend {n}", 60)} for n in range(40))],
        myths=[
            {"title": longest(f"Myth {n}", 100), "effects": [*effects, {"kind": "tide-start", "amount": 1}]}
            for n in range(3)
        ],
        diagram={"people": people},
    )
    table.st("settings physical-dice:on")
    table.st(f"tide open {longest('Tide', 60)} a:50 b:50 size:battle")
    table.dice.load(*[5] * 19, 1)
    table.st(f"roll str slash as:Hero to:3 myth:all echo:“Echo 29” exertion:2 note:{longest('Note', 500)}")
    table.st("exertion “Friend 10” -1")
    table.st("rest long")
    for expression in ("512d1000kh1", "+".join(["9d6r1"] * 40), "+".join(["d2"] * 170), "20x 25d1000"):
        table.st(f"dice {expression} note:{longest('Note', 500)}")
    table.st(f"deck add {longest('Deck', 60)}\n" + "\n".join(longest(f"Card {n}", 1500) for n in range(70)))
    table.st("deck draw Deck 10")
    table.st(f"ask dice {','.join(f'Friend {n}' for n in range(10, 13))} {'1+' * 250}d6 stakes:{longest('Doom', 300)}")
    table.st("initiative others:" + ",".join(longest(f"Foe {n}", 23) for n in range(40)))
    table.st(f"journal add title:{longest('Day', 100)}\n{longest('Tale', 3000)}")
    return table


def everything_reachable(table, actor):
    """Every command's panel, with each field brought forward and its first choice taken."""
    for spec in table.campaign.system.catalogue.values():
        keys = {each.key for each in spec.parameters}
        for values in ({}, {key: text for key, text in {"as": "Hero", "to": "3"}.items() if key in keys}):
            yield (
                table.take(actor, Ordered(RawCommand(spec.name, values)), SURFACE)
                if not issubclass(spec, Command)
                else None
            )
            answer = table.take(actor, Ordered(RawCommand(spec.name, values), opens=True), SURFACE)
            yield answer
            for key in keys if answer.panel else ():
                yield table.take(actor, Pressed(f"panel|{answer.panel}|focus|{key}|"), SURFACE)


def test_every_card_and_panel_fits_with_the_longest_names_30_echoes_100_items_and_200_people(crowded):
    player = crowded.player("Wren", "Hero")
    for n in range(20):
        crowded.take(player, f"item add {longest(f'Wish {n}', 60)}")
    answers = [
        each for actor in (crowded.campaign.storyteller, player) for each in everything_reachable(crowded, actor)
    ]
    answers += [
        crowded.take(crowded.campaign.storyteller, f"help {title}")
        for title in crowded.campaign.system.catalogue.chapters
    ]
    cards = [answer.card or answer.posted for answer in answers if answer] + [
        crowded.campaign.card_for(a) for _, a in crowded.campaign.ledger.read()
    ]
    assert len(cards) > 700
    for card in cards:
        check(card)


def test_all_200_people_can_be_reached_from_a_menu(crowded):
    st = crowded.campaign.storyteller
    answer = crowded.take(st, "standing Arms Honoured", SURFACE)
    assert sum("Figure" in choice.label for menu in answer.card.choices for choice in menu.choices) == 200


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.seeded
def test_whatever_random_play_shows_fits(database, system, request):
    table = Table(database, system=system)
    play = RandomPlay(table, seed=7)
    for _ in range(2000 if request.config.getoption("soak") else 250):
        actor, order = play.wish()
        for answer in (table.take(actor, Ordered(order, opens=opens), SURFACE) for opens in (True, False)):
            for card in filter(None, (answer.card, answer.posted)):
                check(card)
    assert table.position > 60


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_with_every_feature_on_the_slash_commands_are_few_and_within_discords_limits(system):
    features = [AI, *(each.name for part in system.parts for each in part.features)]
    commands = [*slash.server_commands(system, features), *slash.global_commands(SYSTEMS)]
    names = [each["name"] for each in commands if "description" in each]
    assert (len(names) <= 15, len(commands) <= 25, "ai" in names) == (True, True, True), names
    assert not any(option["type"] in (1, 2) for each in commands for option in each.get("options", ()))
    assert breaches("PUT", "/applications/1/commands", commands) == []
