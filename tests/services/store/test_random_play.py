"""Properties that hold however the table plays."""

from dataclasses import replace

import pytest

from domain.kodranni.diagram import AXES, FIGURES, MOST_AXES
from domain.table.actions import record, replay
from domain.table.freezing import freeze, thaw
from domain.table.revert import REVERTED, Revert, Reverted, with_dependents
from domain.table.state import RevertPolicy
from services.registry import SYSTEMS
from tests.support.random_play import RandomPlay
from tests.support.table import Table

pytestmark = pytest.mark.seeded

SEEDS = range(3)
STEPS = 1500


def less_reverts(game):
    return {address: held for address, held in game.shelves.items() if address[0] != REVERTED.name}


def reverted(table, action):
    game = table.game.fork()
    context = replace(table.campaign.context(table.campaign.storyteller), game=game)
    record(game, Revert(target=action.number).decide(context), context.actor, action.at, "rehearsal", secret_id=int)
    return game


def check_the_rules_hold(table):
    assert len(table.game[AXES]) <= MOST_AXES
    sheets = table.snapshot().characters
    assert len({sheet.name for sheet in sheets}) == len(sheets)
    for sheet in sheets if table.campaign.system.name == "kodranni" else ():
        assert 0 <= sheet.exertion.current <= sheet.exertion.max
        assert sheet.status != "dying" or (sheet.exertion.current and 3 in sheet.harm.values())
        assert all(skill.rank < 3 or not skill.practice for skill in sheet.skills.values())


def play_and_check(table, seed, untried):
    """Returns the commands that were accepted."""
    play, accepted = RandomPlay(table, seed, favouring=untried), set()
    for _ in range(STEPS):
        before = table.game
        order, answer = play.step()
        if answer.action is None:
            assert table.game is before, order
            continue
        accepted.add(order.command)
        # Every hundredth action, be it this or its revert, also forgets rolls that are too old to answer.
        forgets = table.game.public_actions > 500 and table.game.public_actions % 100 in (0, 99)
        if answer.action.revert_policy < RevertPolicy.PERMANENT and not forgets:
            assert less_reverts(reverted(table, answer.action)) == less_reverts(before), order
        if order.command in ("revert", "approve"):
            check_the_rules_hold(table)
    check_replay(table)
    return accepted


def check_replay(table):
    replayed = table.campaign.system.rulebook.new_game()
    for _, action in table.campaign.ledger.read():
        replay(replayed, action, table.game[REVERTED])
        assert str(table.campaign.card_for(action))
    assert [name for name, held in table.game.shelves.items() if replayed.shelves.get(name) != held] == []
    assert replayed == table.game
    thawed = thaw(freeze(table.game), table.campaign.system.rulebook)
    assert (thawed, thawed.undo_log) == (table.game, table.game.undo_log)


@pytest.mark.parametrize("system", SYSTEMS)
def test_replay_by_skipping_equals_the_live_game_and_revert_leaves_it_as_it_was(database, system, request):
    """`make soak` plays on until every command has been accepted."""
    is_soak = request.config.getoption("soak")
    commands = {form.name for form in RandomPlay(Table(database, system=system), 0).commands}
    untried = set(commands)
    for seed in range(40 if is_soak else 1):
        untried -= play_and_check(Table(database, f"seed-{seed}", system), seed, untried)
        if not untried:
            break
    assert len(untried) <= (0 if is_soak else len(commands) // 2), untried


@pytest.mark.parametrize("system", SYSTEMS)
def test_replay_equals_the_live_game_after_short_play_that_is_thick_with_reverts(database, system, request):
    for seed in range(200 if request.config.getoption("soak") else 1):
        table = Table(database, f"seed-{seed}", system)
        play = RandomPlay(table, seed).narrow()
        for _ in range(200):
            play.step()
        check_replay(table)


@pytest.mark.parametrize("system", SYSTEMS)
def test_whichever_action_is_reverted_with_its_dependents_replay_agrees(database, system, request):
    for seed in range(150 if request.config.getoption("soak") else 1):
        table = Table(database, f"seed-{seed}", system)
        play = RandomPlay(table, seed).narrow(reverts=5)
        for _ in range(200):
            play.step()
        game, actions = table.game, [action for _, action in table.campaign.ledger.read()]
        for entry in game.undo_log:
            targets = tuple(each.number for each in with_dependents(game, entry))
            undone, replayed = game.fork(), table.campaign.system.rulebook.new_game()
            Reverted(targets=targets, gist=()).restore(undone)
            skipped = {*targets, *game[REVERTED]}
            for action in actions:
                replay(replayed, action, skipped)
            assert undone.shelves == replayed.shelves, (seed, entry.events)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_snapshot_of_any_game_imports_as_the_same_community(table, database, seed):
    play = RandomPlay(table, seed)
    for _ in range(500):
        play.step()
    copy = Table(database, "copy")
    copy.load(**table.snapshot().model_dump(mode="json"))

    namesakes = {figure.name for figure in table.game[FIGURES].values()}

    def community(of):
        snapshot = of.snapshot().model_dump(exclude={"slug", "name", "tide"})
        # Echoes are listed by age, and the dead keep their places only during the game session they fell in.
        for sheet in snapshot["characters"]:
            sheet.pop("portrait", None)
            del sheet["page"]
            sheet["echoes"].sort(key=str)
            sheet["standing"] = {} if sheet["status"] == "dead" or sheet["name"] in namesakes else sheet["standing"]
        # Someone on the Diagram who has since been given a sheet is imported as one person.
        names, diagram = {sheet["name"] for sheet in snapshot["characters"]}, snapshot["diagram"]
        for kind in ("people", "outsiders"):
            diagram[kind] = sorted((each for each in diagram[kind] if each["name"] not in names), key=str)
        return snapshot

    assert community(copy) == community(table)
