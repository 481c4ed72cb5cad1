"""A real campaign on a real database, played by typed lines as in `kodranni play`."""

import json
import random
from collections import deque
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

import pytest

from domain.core.engine import Principal
from domain.core.roll_secrecy import HIDDEN
from services.cards.model import Card, Menu
from services.chat import console
from services.commands.founding import found, import_snapshot
from services.commands.intents import ROOMY, Caller, Pressed, Typed
from services.panels import dispatch
from services.registry import SYSTEMS
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.rate_limit import RateLimit
from services.site.feed import latest
from services.store.verifying import verify

SLUG = "ford"
UNHURRIED = 1_000_000
RULES = SYSTEMS.default.rulebook


class LoadedDice:
    """Shows the faces it was loaded with, and after those, seeded ones."""

    def __init__(self, seed=1):
        self.loaded = deque()
        self.thrown = 0
        self._random = random.Random(seed)

    def load(self, *faces):
        self.loaded.extend(faces)

    def __call__(self, sides):
        self.thrown += 1
        face = self.loaded.popleft() if self.loaded else self._random.randint(1, sides)
        assert 1 <= face <= sides, f"a d{sides} was loaded with {face}"
        return face


def campaigns_on(database, dice=None):
    return OpenCampaigns(database, SYSTEMS, dice or LoadedDice(), RateLimit(burst=UNHURRIED, double_tap=0))


def verified(database, slug):
    return verify(database, slug, campaigns_on(database).system_of(slug).rulebook)


class Sitting:
    """What a test does at any table that can `load` a snapshot and `say` a line."""

    def character(self, name, **sheet):
        """Takes the snapshot's own keys. The character carries one Echo unless told otherwise, to avoid Decadence."""
        self.load(characters=[{"name": name, "echoes": [{"title": f"{name}’s oath"}], **sheet}])

    def st(self, line):
        return self.say("st", line)

    def act(self, who, line):
        """Returns the number of the action that the line made."""
        return self.say(who, line).action.number

    def roll(self, who, line="str", *, faces, omen=10):
        """The pool must be exactly as large as `faces`. Returns the answer, whose first event is the roll."""
        self.dice.load(*faces, omen)
        answer = self.say(who, line if line.startswith("npc ") else f"roll {line}")
        assert answer.action.events[0].faces == tuple(faces)
        return answer

    def snapshot(self):
        return self.system.snapshot(self.game)

    def sheet(self, name):
        return next(sheet for sheet in self.snapshot().characters if sheet.name == name)


class Table(Sitting):
    def __init__(self, database, slug=SLUG, system="kodranni", systems=SYSTEMS):
        self.dice, self.now = LoadedDice(), None
        """Set `now` to stop the clock there."""
        database = replace(database, clock=lambda: self.now or datetime.now(UTC))
        self.campaigns = OpenCampaigns(database, systems, self.dice, RateLimit(burst=UNHURRIED, double_tap=0))
        self.campaigns.has_model = self.campaigns.has_painter = True
        found(database, slug, "The Ford", systems.named(system))
        self.campaign = self.campaigns.open(slug)
        self.system, self._deliveries = self.campaign.system, count()

    @property
    def game(self):
        return self.campaign.ledger.catch_up().game

    @property
    def position(self):
        return self.campaign.ledger.catch_up().position

    def load(self, **snapshot):
        return import_snapshot(self.campaign, json.dumps(snapshot).encode())[0]

    def player(self, name, character=None):
        """A member who has claimed a character, for tests that go through `take`."""
        actor = Principal(self.campaign.people.add(name))
        if character:
            assert self.take(actor, f"character {character}").action
        return actor

    def take(self, actor, intent, surface=ROOMY, delivery=None):
        caller = Caller(actor, delivery or str(next(self._deliveries)), surface, site="https://table.example")
        return dispatch.take(self.campaign, caller, Typed(intent) if isinstance(intent, str) else intent)

    def press(self, actor, card, label, **written):
        """The card's button with this label, along with whatever is in its text boxes."""
        buttons = card.all_buttons if isinstance(card, Card) else card.buttons
        return self.take(actor, Pressed(next(b.control for b in buttons if b.label == label), written=written))

    def choose(self, actor, card, *labels, menu="", **written):
        """Leaves just these chosen, in the first menu whose label starts with `menu`. Short lists are buttons."""
        widget = next(each for each in card.choices if each.label.lower().startswith(menu))
        if isinstance(widget, Menu):
            chosen = tuple(each.value for each in widget.choices if each.label in labels)
            return self.take(actor, Pressed(widget.control, chosen, written))
        return self.press(actor, widget, *labels, **written)

    def card(self, number, reader=None):
        """As the browser table now shows it. A roll that was opposed has no card there, and is given as chat has it."""
        cards = latest(self.campaign, reader or self.campaign.storyteller, {}).cards
        if any(card.reply_to == number for card in cards) and all(card.number != number for card in cards):
            return self.campaign.card_for(self.campaign.ledger.numbered(number))
        return next(card for card in cards if card.number == number)

    def say(self, who, line):
        """The line must be accepted."""
        answer = console.speak(self.campaign, f"{who}: {line}")
        if answer.objection:
            pytest.fail(f"“{who}: {line}” was refused: {answer.objection}")
        return answer

    def switch_everything_on(self):
        for feature in self.campaign.context(self.campaign.storyteller).hooks.features:
            if not feature.is_on(self.game):
                self.st(f"feature {feature.name} on")

    def refusal(self, who, line):
        """The line must be refused, and must store nothing. Returns why."""
        position = self.position
        answer = console.speak(self.campaign, f"{who}: {line}")
        assert answer.objection, f"“{who}: {line}” was accepted: {answer.text}"
        assert "went wrong inside" not in answer.objection
        assert self.position == position
        return answer.objection

    def secret(self, nth):
        """The id of the campaign's nth secret action, as it is typed."""
        secrets = [action.number for _, action in self.campaign.ledger.read() if action.number < 0]
        return f"s{-secrets[nth - 1]}"

    def reveal(self):
        """The latest hidden roll. Returns the number of the action."""
        return self.act("st", f"reveal s{-next(iter(self.game[HIDDEN]))}")
