"""Rule tests' own table. Lines go straight to `decide` and `evolve`, with no database, gateway or panel."""

import pytest

from domain.core.cast import Presence, characters, reader_for
from domain.core.engine import Principal, Refusal
from domain.core.wording import find
from services.commands import grammar
from services.commands.founding import Import
from services.commands.intents import Answer
from tests.support.bare_game import HOST, BareGame
from tests.support.table import Sitting


class Rules(Sitting, BareGame):
    def __init__(self, system="kodranni"):
        super().__init__(system, seed=1)

    @property
    def position(self):
        return self.game.actions

    def load(self, **snapshot):
        return self.act_on(Import(system=self.system, snapshot=self.system.snapshot_model(**snapshot)), HOST)

    def say(self, who, line):
        actor = self._called(who)
        context = self.context(actor)
        command = self.system.catalogue.command_for(grammar.parse(line, self.system.catalogue, context), context)
        action = self.act_on(command, actor)
        card = self.system.action_cards.card_for(action, self.context(actor))
        return Answer(None, action, posted=card) if action.audience is None else Answer(card, action)

    def refusal(self, who, line):
        with pytest.raises(Refusal) as refused:
            self.say(who, line)
        assert "changes nothing, so" not in refused.value.text, "a query needs the whole table"
        return refused.value.text

    def _called(self, who):
        if who == "st":
            return HOST
        character = find(who, characters(*Presence)(self.context(HOST)), "character")
        return Principal(reader_for(self.game, character), seat=character.id)
