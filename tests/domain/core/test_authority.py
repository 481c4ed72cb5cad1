"""A walk through the whole catalogue as a player who tries what is not theirs."""

import pytest

from domain.core.cast import CHARACTERS, Own, plays
from domain.core.commands import Command, Who
from domain.core.engine import MemberId, Principal, RawCommand
from domain.core.engine.values import token
from domain.core.requests import Requested
from domain.core.roll_secrecy import HIDDEN
from services.cards.controls import CommandControl
from services.commands.intents import Ordered, Pressed, Typed
from services.registry import SYSTEMS
from tests.support.random_play import RandomPlay

SPECS = list(SYSTEMS.named("kodranni").catalogue.values())


def each_of(specs):
    return pytest.mark.parametrize("spec", specs, ids=lambda spec: spec.name)


@pytest.fixture
def wren(table):
    table.character("Mara")
    table.character("Bran")
    table.player("Odo", "Bran")
    table.switch_everything_on()
    return table.player("Wren", "Mara")


def ways_to_give(order):
    line = " ".join([order.command, *(f"{key}:{text}" for key, text in order.values.items())])
    controls = (str(CommandControl(order, opens)) for opens in (False, True))
    return [Typed(line), Ordered(order), *map(Pressed, controls)]


def refusals(table, actor, intents):
    before = table.position
    answers = [table.take(actor, intent) for intent in intents]
    assert table.position == before
    return [answer.objection for answer in answers]


def test_the_storytellers_commands_are_those_of_the_contract():
    reserved = {spec.name for spec in SPECS if spec.who is Who.STORYTELLER}
    families = {"tide open", "tide close", "omen set", "omen list", "omen clear", "myth craft", "draft finalise"}
    single = {"npc", "call", "approve", "deny", "exertion", "rest", "harm", "heal", "stabilise", "fortune", "degrade"}
    assert reserved >= families | single


@each_of([spec for spec in SPECS if spec.who is Who.STORYTELLER])
def test_a_player_can_neither_run_nor_open_nor_submit_a_storytellers_command(table, wren, spec):
    assert all("Only the Storyteller" in why for why in refusals(table, wren, ways_to_give(RawCommand(spec.name, {}))))
    deputy = table.campaign.actor(wren.member, has_role=True)
    if panel := table.take(deputy, Ordered(RawCommand(spec.name, {}), opens=True)).panel:
        submit = Pressed(f"panel|{panel}|submit||")
        assert "Only the Storyteller" in refusals(table, wren, [submit])[0]
        assert "someone else’s" in refusals(table, table.player("Sol"), [submit])[0]


NEEDED_FIRST = {"claim second": {"id": "1"}, "answer": {"id": "1"}, "dice": {"expression": "d6"}, "say": {"text": "Hm"}}


@each_of([spec for spec in SPECS if any(isinstance(each.field, Own) for each in spec.parameters)])
def test_a_player_cannot_act_as_anothers_character(table, wren, spec):
    bran = next(who for who in table.game[CHARACTERS].values() if who.name == "Bran")
    for name in ("Bran", "Odo", token(bran)):
        order = RawCommand(spec.name, {"as": name} | NEEDED_FIRST.get(spec.name, {}))
        assert all("not your character" in why for why in refusals(table, wren, ways_to_give(order)))


def test_a_player_can_press_no_storytellers_control_on_any_card(table):
    play, pressed = RandomPlay(table, seed=3, favouring=("echo add",)), set()
    outsider = Principal(MemberId("newcomer"))
    for _ in range(700):
        if action := play.step()[1].action:
            controls = [b.control for b in table.campaign.card_for(action).all_buttons if b.storyteller_only]
            # Players may give these too, for what is their own.
            controls = [each for each in controls if each.split("|")[1] not in ("turn end", "picture show", "say")]
            assert [why for why in refusals(table, outsider, map(Pressed, controls)) if "Only the St" not in why] == []
            pressed |= {control.split("|")[1] for control in controls}
    assert {"approve", "deny", "harm", "echo veto"} <= pressed


def test_whatever_a_player_does_outright_changes_no_sheet_but_their_own(table):
    for_players = [spec.name for spec in SPECS if issubclass(spec, Command) and spec.who is not Who.STORYTELLER]
    play, acted = RandomPlay(table, seed=5, favouring=for_players), set()
    for _ in range(1500):
        actor, order = play.wish()
        earlier = table.game
        action = table.take(actor, Ordered(order)).action
        if action and not actor.storyteller:
            acted.add(order.command)
            before = {sheet.name: sheet for sheet in table.campaign.system.snapshot(earlier).characters}
            own = {who.name for who in table.game[CHARACTERS].values() if plays(table.game, actor, who)}
            changed = {sheet.name for sheet in table.snapshot().characters if sheet != before.get(sheet.name)}
            if order.command == "reveal":
                # One's own hidden roll earns its Practice now, even if the character has since changed hands.
                hidden = earlier[HIDDEN][int(order.values["id"])].throw
                own |= {hidden.name} if actor.member in hidden.veil.seen_by else set()
            # A reply rescores the Practice of the roll that it opposes.
            assert changed <= own or "to" in order.values, order
            assert not (isinstance(action.events[0], Requested) and changed)
    assert len(acted) > 0.6 * len(for_players)


@pytest.mark.parametrize("home", ["me", "st"])
def test_whatever_a_role_may_give_and_nothing_else_is_within_three_taps_of_its_home_card(table, wren, home):
    actor = wren if home == "me" else table.campaign.storyteller
    table.st("settings ai:copilot")
    chapters = table.press(actor, table.take(actor, home).card, "Everything else").card.buttons
    offered = {
        b.control.split("|")[1] for each in chapters for b in table.take(actor, Pressed(each.control)).card.buttons
    }
    assert offered == {spec.name for spec in SPECS if spec.allows(actor)}
