"""An attack hits when it meets or beats the defence, for half the difference and at least 1."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import Presence, acting, characters, require
from domain.core.commands import Command
from domain.core.engine import Collection, Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import Pick, Text
from domain.core.roll_secrecy import Throw
from domain.core.wording import Option, fold
from domain.games.chrysalis.d20 import D20, FACES, by_chance, modifier, throw
from domain.games.chrysalis.handbook import ATTACK_TYPES, AttackType, Pool, named_in
from domain.games.chrysalis.pools import POOL, shift


def damage_from(attack: D20, defence: D20) -> int:
    return max(1, (attack.total - defence.total) // 2)


def best_defence(game: Game, defender: Named, kind: AttackType) -> str:
    return max(kind.defences, key=lambda defence: modifier(game, defender, defence))


class Attacked(Throw, topic="chrysalis.attacked.1"):
    attacker: Named
    defender: Named
    kind: str
    pool: Pool
    attack: D20
    defence: D20
    damage: int
    """0 for a miss."""
    dealt: int
    """What the pool really lost, which is less if it ran out."""
    note: str
    leaves: str = ""
    """That an NPC has fallen, which the table would not otherwise be told while their pools are hidden."""

    def thrown(self) -> Iterable[tuple[int, int]]:
        return by_chance([self.attack, self.defence])

    def evolve_in_the_open(self, game: Game) -> None:
        game[ATTACKS][game.number] = self

    def told(self) -> str:
        outcome = f"hits {self.defender} for {self.damage} {self.pool}" if self.damage else f"misses {self.defender}"
        return f"{self.attacker} {outcome} with {self.kind}. {self.leaves}".strip()


ATTACKS = Collection("chrysalis-attacks", int, Attacked, fleeting=lambda attack: True)


def others(context: Context) -> Sequence[Option[Named]]:
    return [
        each.offered_if(each.value != context.given.get("character")) for each in characters(Presence.PLAYING)(context)
    ]


def _fixed_pool(context: Context) -> Pool | None:
    return context.game[ATTACK_TYPES][fold(context.given["kind"])].pool if "kind" in context.given else None


class Attack(Command, command="attack", example="attack melee target:Mara"):
    """Attack someone. Both sides are rolled at once, and the damage is taken."""

    verb = "Attack"
    character: Annotated[Named, acting(Presence.PLAYING)]
    kind: Annotated[str, Pick("attack type", named_in(ATTACK_TYPES), bare=True, key="type", buttons=True)]
    target: Annotated[Named, Pick("target", others, bare=True)]
    pool: Annotated[
        Pool | None, replace(POOL, when=lambda context: "kind" in context.given and not _fixed_pool(context))
    ] = None
    note: Annotated[str, Text("Note")] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        game, kind = context.game, context.game[ATTACK_TYPES][fold(self.kind)]
        for who in (self.character, self.target):
            require(game, who, Presence.PLAYING)
        if self.target == self.character:
            raise Refusal(f"{self.character} cannot be their own target. Lower your own pool with “damage”.")
        if (pool := kind.pool or self.pool) is None:
            raise MissingField("pool", f"A {kind.name} attack names its pool: pool:health or pool:composure.")
        if self.pool not in (None, pool):
            raise Refusal(f"A {kind.name} attack is always on {pool}.")
        defender = (self.target, best_defence(game, self.target, kind))
        attack, defence = throw(context, self.faces, (self.character, kind.rolls), defender)
        damage = damage_from(attack, defence) if attack.beats(defence, wins_ties=True) else 0
        wound = shift(game, self.target, pool, -damage)
        yield Attacked(
            attacker=self.character,
            defender=self.target,
            kind=kind.name,
            pool=pool,
            attack=attack,
            defence=defence,
            damage=damage,
            dealt=wound.before - wound.after,
            note=self.note,
            leaves=wound.condition if wound.fells and wound.is_withheld(game) else "",
        )
        if damage:
            yield wound
