"""A game with no database, for trials of thousands of turns."""

from datetime import UTC, datetime

from domain.core.actions import record
from domain.core.engine import Context, Principal
from domain.core.requests import decide_or_ask
from services.commands.founding import Found
from services.registry import SYSTEMS
from tests.support.table import LoadedDice

HOST, PLAYER = Principal("host", storyteller=True), Principal("player")
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


class BareGame:
    def __init__(self, system, seed):
        self.system, self.dice = SYSTEMS[system], LoadedDice(seed)
        self.game = self.system.rulebook.new_game()
        self.run(Found(slug="trial", title="A trial", system=self.system), HOST)

    def context(self, actor=PLAYER, game=None):
        return Context(
            game or self.game, actor, self.system.catalogue, self.system.rulebook.hooks, NOON, dice=self.dice
        )

    def run(self, command, actor=PLAYER):
        """Returns its events. A refusal is raised."""
        return self.act_on(command, actor).events

    def act_on(self, command, actor):
        game = self.game.fork()
        action = record(game, decide_or_ask(command, self.context(actor, game)), actor, NOON, "", secret_id=int)
        self.game = game
        return action
