"""The mobs say what they will do, and after the crawlers' reactions they do it."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Context, Event, Events, Game, MissingField, Named, Refusal
from domain.core.fields import TITLE_LENGTH, Number, Pick, Text
from domain.core.roll_secrecy import Throw
from domain.core.wording import Option
from domain.games.crawler.combat.attacking import MOB, require_living
from domain.games.crawler.core.bands import MOB_HB, Band, Mob, Phase, band_attended
from domain.games.crawler.core.combat_stats import dr_of, evade_of
from domain.games.crawler.core.dice import FACES, Blow, DiceTossed, strike, toss
from domain.games.crawler.core.effects import afflicted, is_stunned
from domain.games.crawler.core.rounds import (
    BRACE_DR,
    DODGE_EVADE,
    INTENTS,
    REACTIONS,
    RIPOSTE,
    Intent,
    Stance,
    attacks_to_come,
)
from domain.games.crawler.core.sheets import HIGHEST_POOL, is_standing
from domain.games.crawler.core.wounds import hurt, hurt_mob
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import plain_dice

PARRY = "the parry"


class Declared(Event, topic="crawler.declared.1"):
    mob: Named
    intent: Intent

    def evolve(self, game: Game) -> None:
        game[INTENTS][self.mob.id] = self.intent

    def mentions(self) -> Iterator[int]:
        return (each.id for each in (self.mob, self.intent.target) if each)

    def told(self) -> str:
        return " ".join(str(each) for each in (self.mob, self.intent.words, self.intent.target) if each) + "."


class MobAttacked(Throw, topic="crawler.mob-attacked.1"):
    mob: Named
    target: Named
    blow: Blow

    def evolve_in_the_open(self, game: Game) -> None:
        game[INTENTS][self.mob.id] = Intent(target=self.target, is_spent=True)

    def thrown(self) -> Iterable[tuple[int, int]]:
        return self.blow.by_chance()

    def told(self) -> str:
        return f"{self.mob} {self.blow.verb} {self.target}: {self.blow.roll} against Evade {self.blow.evade}."


def undeclared(band: Band) -> list[Named]:
    return [mob for mob in band.living if mob.id not in band.game[INTENTS]]


def declare(band: Band, dice: OwnDice) -> Events:
    """They spread themselves over the crawlers who stand, so that nobody is mobbed by bad luck alone."""
    for mob in undeclared(band) if band.standing else ():
        aimed = list(attacks_to_come(band).values())
        fewest = min(map(aimed.count, band.standing))
        open_to = [who for who in band.standing if aimed.count(who) == fewest]
        if is_stunned(band.game, mob):
            yield Declared(mob=mob, intent=Intent(target=None, words="reels, and does nothing"))
        else:
            target = open_to[dice.context.dice(len(open_to)) - 1] if open_to[1:] else open_to[0]
            yield Declared(mob=mob, intent=Intent(target=target, words=band.living[mob].move))


def resolve(band: Band, dice: OwnDice) -> Events:
    for mob, target in attacks_to_come(band).items():
        if mob in band.living and is_standing(band.game, defender := _defender(band, target)):
            yield from _attack(band, dice, mob, defender)


def _defender(band: Band, target: Named) -> Named:
    reactions = ((who, band.game[REACTIONS].get(who.id)) for who in band.standing)
    return next((who for who, each in reactions if each and each.ward and each.ward.id == target.id), target)


def _attack(band: Band, dice: OwnDice, named: Named, who: Named) -> Events:
    game, mob = band.game, band.living[named]
    stance = reaction.stance if (reaction := game[REACTIONS].get(who.id)) else None
    evade = evade_of(game, who) + (DODGE_EVADE if stance is Stance.DODGE else 0)
    dr = dr_of(game, who) + (BRACE_DR if stance is Stance.BRACE else 0)
    blow = strike(dice, mob.hit, plain_dice(mob.damage), evade=evade, dr=dr)
    yield MobAttacked(mob=named, target=who, blow=blow)
    if blow.damage:
        yield hurt(game, who, blow.dealt, absorbed=max(0, blow.damage.total) - blow.dealt)
    if blow.dealt and mob.leaves and is_standing(game, who):
        yield afflicted(who, mob.leaves)
    if not blow.damage and stance is Stance.PARRY:
        yield (riposte := DiceTossed(toss=toss(dice, plain_dice(RIPOSTE))))
        yield from hurt_mob(band, named, riposte.toss.total, who, PARRY)


_CRAWLER = Pick(
    "crawler", lambda context: [Option(w, w.name) for w in band_attended(context).standing], bare=True, key="target"
)


class DeclareFor(Command, command="mob declare", who=Who.STORYTELLER, example="mob declare Rat Mara"):
    """Say whom a mob attacks, or what else it does. With no mob, the engine chooses for each that has not declared."""

    button = "Declare for a mob"
    verb = "Declare"
    mob: Annotated[Named | None, MOB] = None
    target: Annotated[Named | None, _CRAWLER] = None
    words: Annotated[str, Text("What it does", TITLE_LENGTH, key="does", example="lunges at")] = ""

    def decide(self, context: Context) -> Events:
        band = band_attended(context)
        if (phase := band.the_fight().phase) is not Phase.DECLARATION:
            raise Refusal(f"Mobs declare in phase 2, and it is phase {phase.value}.")
        if self.mob is None and (self.target or self.words):
            raise MissingField("mob", "Choose the mob.")
        if self.mob is None:
            yield from declare(band, OwnDice(context))
            return
        mob = _ready(band, self.mob)
        if not (self.target or self.words):
            raise MissingField("target", "Choose whom it attacks, or say what else it does.")
        yield Declared(mob=self.mob, intent=Intent(target=self.target, words=self.words.rstrip(".") or mob.move))


def _ready(band: Band, named: Named) -> Mob:
    mob, intent = require_living(band, named), band.game[INTENTS].get(named.id)
    if intent and intent.is_spent:
        raise Refusal(f"{named} has already attacked in this round.")
    return mob


class AttackWith(Command, command="mob attack", who=Who.STORYTELLER, example="mob attack Rat Mara"):
    """Roll an attack that a mob did not declare, in phase 4 or in its surprise."""

    button = "Attack with a mob"
    verb = "Roll"
    mob: Annotated[Named, MOB]
    target: Annotated[Named, _CRAWLER]
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        band, dice = band_attended(context), OwnDice(context, self.faces)
        if not (fight := band.the_fight()).is_the_mobs_turn:
            raise Refusal(f"Mobs attack in phase 4, or in phase 1 with the surprise. It is phase {fight.phase.value}.")
        _ready(band, self.mob)
        yield from _attack(band, dice, self.mob, _defender(band, self.target))
        dice.check_all_used()


_POINTS = Number("Points", -HIGHEST_POOL, HIGHEST_POOL, bare=True, usual=lambda context: range(1, 11))


class DamageMob(Command, command="mob damage", who=Who.STORYTELLER, example="mob damage Rat 3"):
    """Take HB off a mob, with no DR. A minus heals it."""

    button = "Damage a mob"
    mob: Annotated[Named, MOB]
    points: Annotated[int, _POINTS]

    def decide(self, context: Context) -> Events:
        require_living(band := band_attended(context), self.mob)
        if points := max(self.points, -context.game[MOB_HB][self.mob.id].lack):
            yield from hurt_mob(band, self.mob, points)
