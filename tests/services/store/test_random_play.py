"""Properties that hold however the table plays."""

from dataclasses import replace
from itertools import count

import pytest

from domain.core import dependents
from domain.core.actions import record, replay
from domain.core.commands import Command
from domain.core.engine import RevertPolicy
from domain.core.engine.serialization import freeze, thaw
from domain.core.revert import REVERTED, Revert, reverts_in
from domain.games.kodranni.community.diagram import AXES, FIGURES, MOST_AXES
from domain.games.kodranni.community.fortunes import FORTUNES, LEVELS, Fortune
from domain.games.kodranni.rolls.roll_record import Rolled
from services.registry import SYSTEMS
from services.store import checkpoints
from services.store.ledger import Ledger
from tests.support.random_play import RandomPlay
from tests.support.table import Table

pytestmark = pytest.mark.seeded

SEEDS = range(3)
STEPS = 1500


def less_reverts(game):
    return {address: held for address, held in game.collections.items() if address[0] != REVERTED.name}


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


class CheckedPlay:
    """Random play that notes what each action did when it was played, to hold a replay from the start to it."""

    def __init__(self, database, system, seed, favouring=()):
        self.table = Table(database, f"seed-{seed}", system)
        self.play, self.accepted, self.effects = RandomPlay(self.table, seed, favouring), set(), {}

    def run(self, steps):
        table = self.table
        for _ in range(steps):
            before = table.game
            order, answer = self.play.step()
            if (action := answer.action) is None:
                assert table.game is before, order
                continue
            self.accepted.add(order.command)
            self.effects |= {each.number: each.effects for each in table.game.revertible[-1:] if each.action is action}
            # Every hundredth action, be it this or its revert, also forgets rolls that are too old to answer.
            counts = (table.game.public_actions - table.game.chatter, table.game.secret_actions)
            forgets = any(each >= 499 and each % 100 in (0, 99) for each in counts)
            if action.revert_policy < RevertPolicy.PERMANENT and not forgets:
                assert less_reverts(reverted(table, action)) == less_reverts(before), order
            if reverts_in(action):
                check_the_rules_hold(table)
                self.check_effects(table.game.revertible)
        self.check_replay()
        return self

    def check_effects(self, revertible):
        changed = [each.number for each in revertible if self.effects.get(each.number, each.effects) != each.effects]
        assert not changed, "a revert changed what a standing action did"

    def check_replay(self):
        table, rulebook = self.table, self.table.campaign.system.rulebook
        replayed = rulebook.new_game()
        for _, action in table.campaign.ledger.read():
            replay(replayed, action, table.game[REVERTED])
            assert str(table.campaign.card_for(action))
        assert replayed == table.game, "the live game is not what a replay gives"
        assert thaw(freeze(table.game), rulebook) == table.game
        checkpoints.save(table.campaign.store, table.game)
        reopened = Ledger(table.campaign.store.database, table.campaign.slug, rulebook).view.game
        assert (reopened, reopened.revertible) == (table.game, table.game.revertible)


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_play_through_nearly_every_command_the_live_game_is_its_replay(database, system, request):
    """`make soak` plays on until every command has been accepted."""
    is_soak = request.config.getoption("soak")
    commands = {spec.name for spec in SYSTEMS[system].catalogue.values() if issubclass(spec, Command)}
    untried = set(commands)
    for seed in range(60 if is_soak else 4):
        checked = CheckedPlay(database, system, seed, untried)
        checked.play.follows_the_game = is_soak and seed % 2
        untried -= checked.run(1500 if is_soak else 450).accepted
        if not untried:
            break
    assert len(untried) <= (0 if is_soak else len(commands) // 4), untried


def thick_with_reverts(database, system, seed):
    checked = CheckedPlay(database, system, seed)
    checked.play.narrow()
    checked.run(200)


@pytest.mark.parametrize("system", SYSTEMS)
def test_so_it_is_in_short_play_that_is_thick_with_reverts(database, system, request):
    for seed in range(100 if request.config.getoption("soak") else 2):
        thick_with_reverts(database, system, seed)


def test_the_net_catches_an_evolve_that_draws_on_more_than_the_game(database, monkeypatch):
    def evolve(event, game, ticks=count()):  # noqa: B008
        game[FORTUNES][Fortune.VITALITY] = next(ticks) % len(LEVELS)

    monkeypatch.setattr(Rolled, "evolve", evolve)
    with pytest.raises(AssertionError, match=r"not what a replay gives|changed what a standing action did"):
        CheckedPlay(database, "kodranni", 0).run(1000)


def test_the_net_catches_a_dependency_that_is_missed(database, monkeypatch):
    def heedless(trial, action, kept, skipped, played=dependents._played_as_before):
        return played(trial, action, None, skipped)

    monkeypatch.setattr(dependents, "_played_as_before", heedless)
    with pytest.raises(AssertionError, match="changed what a standing action did"):
        [thick_with_reverts(database, "kodranni", seed) for seed in range(5)]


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
