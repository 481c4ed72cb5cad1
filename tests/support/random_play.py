"""Plays at random through the whole catalogue, taking its values from what the menus offer."""

import json
import random
from contextlib import suppress
from importlib.resources import files

from domain.core.cast import is_abandoned, party, reader_for
from domain.core.commands import Command
from domain.core.dependents import with_dependents
from domain.core.engine import Principal, RawCommand, Refusal, RevertPolicy
from domain.core.engine.values import token
from domain.core.fields import Faces, FileText, Number, Ratings, Several, Text
from domain.core.revert import REVERTED
from domain.core.time_zones import TimeZone
from domain.core.times import When
from domain.games.chrysalis.characters import Register
from domain.games.chrysalis.handbook import Stat
from domain.tools.ai.commands import EndTurn
from domain.tools.ai.turns import OPEN_TURNS, Failure, Reply
from domain.tools.art import COMMISSIONS, OfferArt
from domain.tools.battle_map.mapping import Squares
from domain.tools.free_dice.expressions import Expression
from services.cards.controls import read_control
from services.commands.gateway import Gateway
from services.commands.intents import TEXT_ONLY, Answer, Ordered
from services.site.portraits import set_portrait
from tests.support.pictures import png

WORDS = ["Ash", "Brine", "Crow", "Dusk", "Ember", "Fen", "Gale", "Hob", "Ísold", "*Jet*", "@everyone", "Kiln, the"]
# These end things, so they come seldom, or the story would be over before it began.
SELDOM = {
    "death",
    "character retire",
    "draft reject",
    "draft discard",
    "draft finalise",
    "member remove",
    "handover",
    "axis remove",
    "feature",
    "daily start",
    "map close",
}
OFTEN = {"roll", "npc", "approve", "claim second", "claim accept", "want", "revert", "harm"}
SCENE_SETTERS = {"explore", "daily start"}


def offers(table):
    """Each player's hand, and what the Storyteller has for the party and the scene."""
    game, screen, st = table.game, table.system.screen, table.campaign.storyteller
    for who in party(game):
        player = Principal(reader_for(game, who), seat=who.id)
        if not is_abandoned(game, who):
            yield from ((player, chip.button) for chip in screen.hand(game, who).chips)
    context = table.campaign.context(st)
    yield from ((st, button) for each in (*screen.groups(context), *screen.pins(context)) for button in each.buttons)


class RandomPlay:
    def __init__(self, table, seed, favouring=()):
        self.table, self.random = table, random.Random(seed)
        self.deep_reverts, self.follows_the_game = 0.02, False
        """Some commands are accepted only deep in a game, which takes pressing the buttons that it offers."""
        cast = {"Wren": "Hesk", "Odo": "Ilvane", "Sol": "Corrin"}
        if table.campaign.system.name == "kodranni":
            table.load(**json.loads(files("services.games.kodranni").joinpath("demo.json").read_bytes()))
        else:
            table.load(characters=[{"name": name} for name in cast.values()])
        table.switch_everything_on()
        self.members = [table.campaign.storyteller.member, *(table.player(*pair).member for pair in cast.items())]
        self.commands = [spec for spec in table.campaign.system.catalogue.values() if issubclass(spec, Command)]
        self.weights = [1 if spec.name in SELDOM else 12 if spec.name in OFTEN else 3 for spec in self.commands]
        self.weights = [w * (3 if f.name in favouring else 1) for w, f in zip(self.weights, self.commands, strict=True)]

    def narrow(self, reverts=60):
        """A few commands make most of the play, and reverts the rest, so that rare pairs of them meet."""
        is_picked = [spec.name in SCENE_SETTERS or self.random.random() < 0.15 for spec in self.commands]
        self.weights = [
            {"revert": reverts, "approve": 60}.get(spec.name, 25 if picked else 1)
            for spec, picked in zip(self.commands, is_picked, strict=True)
        ]
        self.deep_reverts = 0.07 * reverts / 60
        return self

    def wish(self):
        """Someone, and an order that they might give. It need not be legal."""
        spec = self.random.choices(self.commands, self.weights)[0]
        actor = self.table.campaign.actor(self.random.choice(self.members))
        if not spec.allows(actor):
            actor = self.table.campaign.storyteller
        values, context = {}, self.table.campaign.context(actor)
        for each in spec.parameters:
            seen = spec.glance(values, context)
            needed = each.required and each.attribute not in seen.given
            likely = 0.15 if each.field.when and not each.field.when(seen) else 0.6
            if (needed or self.random.random() < likely) and (text := self._text(each, seen)):
                values[each.key] = text
        if spec is Register:
            values = {key: text for key, text in values.items() if key.title() not in list(Stat)} | {"charm": "6"}
        return actor, RawCommand(spec.name, values)

    @property
    def _revertible(self):
        return [each for each in self.table.game.revertible if each.action.revert_policy < RevertPolicy.PERMANENT]

    def deep_revert(self):
        """One of the oldest actions in reach, with all that depends on it."""
        chain = with_dependents(self.table.game, self.random.choice(self._revertible[:12]), self.table.game[REVERTED])
        return self.table.campaign.storyteller, RawCommand(
            "revert", {"id": str(chain[0].number), "through": str(chain[-1].number)}
        )

    def step(self):
        if self.random.random() < 0.01:
            # No command uploads a portrait, and some need there to be one.
            return RawCommand("portrait", {}), Answer(action=self._upload())
        if turns := list(self.table.game[OPEN_TURNS]):
            # No command ends a turn of the AI's, and one needs a turn that has failed.
            campaign, ending = self.table.campaign, EndTurn(prompt=turns[0], reply=Reply(failure=Failure.SLOW))
            return ending.order(), Answer(action=Gateway(campaign).require(campaign.system_principal, ending))
        if commissions := list(self.table.game[COMMISSIONS].items()):
            # Nor does any bring a picture.
            campaign, (number, commission) = self.table.campaign, commissions[0]
            offer = OfferArt(commission=commission, digest=f"{-number:x}", number=number)
            return RawCommand(offer.name, {}), Answer(
                action=Gateway(campaign).require(campaign.system_principal, offer)
            )
        if self.follows_the_game and self.random.random() < 0.5 and (offered := list(offers(self.table))):
            actor, button = self.random.choice(offered)
            order = read_control(button.control).order
            return order, self.table.take(actor, Ordered(order), TEXT_ONLY)
        goes_deep = self.random.random() < self.deep_reverts and self._revertible
        actor, order = self.deep_revert() if goes_deep else self.wish()
        return order, self.table.take(actor, Ordered(order), TEXT_ONLY)

    def _upload(self):
        campaign, colour = self.table.campaign, self.random.randrange(1 << 24)
        with suppress(Refusal, IndexError):
            return set_portrait(campaign, campaign.storyteller, self.random.choice(party(campaign.game)), png(colour))

    def _text(self, parameter, context):
        field, pick = parameter.field, self.random.choice
        if offers := [token(option.value) for option in field.offers(context)]:
            return ",".join(pick(offers) for _ in range(pick([1, 2]) if isinstance(field, Several) else 1))
        match field:
            case TimeZone():
                return pick(["oslo", "UTC"])
            case Expression():
                return pick(["d20", "4d6kh3", "2d6! >= 5", "1d6r1 / 2", "4dF", "d4 + 1 > 3"])
            case FileText() if parameter.key == "sheet":
                return json.dumps({"name": pick(WORDS)})
            case FileText():
                return pick(["# Hob\n1-2. [[1d4]] Ash\n3. *Jet* [[Crow Fen]]", "Crow | @everyone | Fen"])
            case When():
                return pick(["friday 19:30", "tomorrow 18:00"])
            case Text() if parameter.key == "times":
                return "friday 19:30 or saturday 18:00"
            case Text() if parameter.key == "secret":
                return f"- [ ] {pick(WORDS)}\n- [ ] {pick(WORDS)}"
            case Squares():
                return pick(["B2", "A1", "A1-B2", "all"])
            case Text() if parameter.key in ("first", "second", "third", "traits"):
                return pick(["DR +1", "DR +1, Evade -1"])
            case Text() if parameter.key == "bonuses":
                return "Stealth +2, Charm -1"
            case Text() if parameter.key in ("damage", "heals"):
                return pick(["1d4", "2d6+3", "7"])
            case Text():
                return pick(["!", "k!"]) if field.length < 10 else f"{pick(WORDS)} {pick(WORDS)}"
            case Number() if self.random.random() < 0.2:
                return str(self.random.randint(field.least, field.most))
            case Faces() if self.random.random() < 0.2:
                return str(self.random.randint(1, 6))
            case Ratings():
                return f"{pick(field.name.offers(context)).label} {pick([1, 2, 3])}"
        return ""
