"""A crawler's attack: d20 + ranks + modifier, at or above the mob's Evade."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.asks import ASKED, ask_answered, respond
from domain.core.engine import Context, Events, Game, Named, Offer, Refusal, order
from domain.core.fields import Pick, Text
from domain.core.roll_secrecy import CharactersThrow
from domain.core.wording import Option
from domain.games.crawler.core.bands import FIGHTS, MOB_HB, NO_FIGHT, Band, Mob, band_attended
from domain.games.crawler.core.combat_stats import attacks_of, can_afford, damage_of, likely_damage, to_hit
from domain.games.crawler.core.dice import Blow, strike
from domain.games.crawler.core.effects import afflicted
from domain.games.crawler.core.rounds import ActionsSpent, actions_left, an_action
from domain.games.crawler.core.sheets import MANA
from domain.games.crawler.core.stats import Attack
from domain.games.crawler.core.turns import Deed, Roll
from domain.games.crawler.core.worlds import Tweak
from domain.games.crawler.core.wounds import ManaChanged, hurt, hurt_mob
from domain.tools.free_dice.own_dice import OwnDice


class Attacked(CharactersThrow, topic="crawler.attacked.1"):
    character: Named
    attack: Attack
    mob: Named
    blow: Blow
    note: str = ""

    @property
    def outcome(self) -> str:
        return f"{self.character} {self.blow.verb} {self.mob}, with {self.attack.name}"

    def thrown(self) -> Iterable[tuple[int, int]]:
        return self.blow.by_chance()

    def told(self) -> str:
        return f"{self.outcome}: {self.blow.roll} against Evade {self.blow.evade}."


def best_attack(game: Game, who: Named, mob: Mob, hb_left: int) -> Attack | None:
    """Mana is kept for a mob that a free attack would not finish."""
    attacks = [each for each in attacks_of(game, who) if can_afford(game, who, each)]
    free = [each for each in attacks if not each.mana and damage_of(game, who, each).average - mob.dr >= hb_left]
    return max(free or attacks, key=lambda each: likely_damage(game, who, each, mob.evade, mob.dr), default=None)


def living_mobs(context: Context) -> Sequence[Option[Named]]:
    band, hb = band_attended(context), context.game[MOB_HB]
    return [Option(named, named.name, f"{hb[named.id]} HB", offered=bool(hb[named.id].current)) for named in band.mobs]


def require_living(band: Band, named: Named) -> Mob:
    if named not in band.living:
        raise Refusal(f"{named} has already fallen.")
    return band.living[named]


def weakest(band: Band) -> Named | None:
    return min(band.living, key=lambda mob: band.game[MOB_HB][mob.id].current, default=None)


def _attacks(context: Context) -> Sequence[Option[str]]:
    who = context.given.get("character")
    return [Option(each.name, each.name, each.brief) for each in attacks_of(context.game, who)] if who else []


def _likeliest_attack(context: Context) -> str | None:
    band, who, mob = band_attended(context), context.given.get("character"), context.given.get("mob")
    if not (who and mob in band.living):
        return None
    best = best_attack(context.game, who, band.living[mob], context.game[MOB_HB][mob.id].current)
    return best.name if best else None


class _MobPick(Pick):
    def read(self, text: str, context: Context) -> Named:
        band_attended(context).the_fight()
        mob: Named = super().read(text, context)
        return mob


MOB = _MobPick("mob", living_mobs, bare=True, buttons=True, if_no_options=NO_FIGHT)
_TARGET = replace(MOB, key="target", suggest=lambda context: weakest(band_attended(context)))
_ATTACK = Pick("attack", _attacks, bare=True, buttons=True, key="with", suggest=_likeliest_attack)


class MakeAttack(Roll, command="attack", example="attack Axe Rat", aliases=("a", "cast")):
    """Spend an action to attack. Unless you say, it is your best attack, on the weakest mob."""

    verb = "Attack"
    asked: Annotated[int | None, ASKED] = None
    mob: Annotated[Named, _TARGET]
    attack: Annotated[str, _ATTACK] = ""
    note: Annotated[str, Text("Note", seldom=True)] = ""

    @classmethod
    def admit(cls, context: Context) -> None:
        super().admit(context)
        if not context.game[FIGHTS]:
            raise Refusal(NO_FIGHT)

    def chosen(self, game: Game) -> Attack:
        who, attacks = self.character, attacks_of(game, self.character)
        if not attacks:
            add = Offer("Add an attack", order("learn attack", as_=who), opens=True)
            raise Refusal(f"{who} has no attack. Add one, as in “learn attack Punch damage:1d4”.", add)
        attack = next((each for each in attacks if each.name == self.attack), attacks[0])
        if not can_afford(game, who, attack):
            raise Refusal(f"{attack.name} takes {attack.mana} mana, and {who} has {game[MANA][who.id].current}.")
        return attack

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, who = band.game, self.character
        answered = ask_answered(game, self.asked, self.order(), who)
        action, mob, attack = an_action(game, who), require_living(band, self.mob), self.chosen(game)
        infusion = band.tweak(Tweak.INFUSE) if game[MANA][who.id].current and not attack.mana else 0
        damage, keen = damage_of(game, who, attack).plus(infusion), band.tweak(Tweak.KEEN)
        blow = strike(dice, to_hit(game, who, attack), damage, evade=mob.evade, dr=mob.dr, keen=keen)
        yield Attacked(character=who, attack=attack, mob=self.mob, blow=blow, note=self.note)
        yield from respond(game, answered)
        yield action
        yield from _pay(game, who, attack.mana + bool(infusion and blow.damage))
        for named, points in self._struck(band, attack, blow).items():
            yield from hurt_mob(band, named, points, who)
            if points and attack.leaves and named in band.living:
                yield afflicted(named, attack.leaves, who)

    def _struck(self, band: Band, attack: Attack, blow: Blow) -> dict[Named, int]:
        """An area attack that hits its target also hits each other mob whose Evade its roll meets."""
        if not blow.damage:
            return {}
        others = band.living.items() if attack.is_area else ()
        caught = {named: max(0, blow.damage.total - mob.dr) for named, mob in others if blow.roll.total >= mob.evade}
        return caught | {self.mob: blow.dealt}


def _pay(game: Game, who: Named, mana: int) -> Events:
    held = game[MANA][who.id]
    if mana and held.current:
        yield ManaChanged(character=who, mana=held.plus(-mana))
    if mana > held.current:
        yield hurt(game, who, mana - held.current, cause="overchannelling")


class Pass(Deed, command="pass", aliases=("done",)):
    """Give up the rest of your actions in this round."""

    def play(self, band: Band, dice: OwnDice) -> Events:
        spent = an_action(band.game, self.character).spent + actions_left(band.game, self.character)
        yield ActionsSpent(character=self.character, spent=spent, is_a_pass=True)
