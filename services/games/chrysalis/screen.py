"""Chrysalis on the browser's game screen."""

from domain.core.cast import NPCS, Presence, cast, party
from domain.core.engine import Context, Game, Named
from domain.core.wording import listed, signed
from domain.games.chrysalis.attacks import Attack
from domain.games.chrysalis.characters import Register
from domain.games.chrysalis.checks import AskCheck, Check
from domain.games.chrysalis.d20 import modifier
from domain.games.chrysalis.defining import DefineRole, DefineSkill
from domain.games.chrysalis.handbook import SKILLS, Pool, Stat
from domain.games.chrysalis.pools import Damage, Heal, conditions, full_pool, left_in
from services.cards.model import Button, opens
from services.systems.screen import Chip, Group, Hand, Meter, Moment, Screen, Vitals

BEST_SKILLS = 8


def _vitals(game: Game, who: Named) -> Vitals:
    meters = [Meter(pool, left_in(game, who, pool), full_pool(game, who)) for pool in Pool]
    return Vitals(who.name, meters, alarm=listed(conditions(game, who)))


def _hand(game: Game, who: Named) -> Hand:
    skills = sorted((each.name for each in game[SKILLS].values()), key=lambda name: -modifier(game, who, name))
    chips = [
        Chip(opens(name, Check, as_=who, skill=name), signed(modifier(game, who, name))) for name in (*skills, *Stat)
    ]
    return Hand(chips[:BEST_SKILLS], chips[BEST_SKILLS:], "Other skills, and stats")


def _groups(context: Context) -> list[Group]:
    game = context.game

    def run(who: Named) -> Vitals:
        if game[NPCS][who.id]:
            acts = [opens("Roll", Check, as_=who), opens("Attack", Attack, as_=who)]
        else:
            acts = [opens("Call", AskCheck, who=who)]
        tends = [opens("Damage", Damage, target=who), opens("Heal", Heal, target=who)]
        return _vitals(game, who)._replace(buttons=[*acts, *tends])

    npcs = (who for who in cast(game, Presence.PLAYING) if game[NPCS][who.id])
    call_all = [opens("Call all", AskCheck, who="all")] if party(game) else []
    return [
        Group("The party", list(map(run, party(game))), call_all),
        Group("NPCs", list(map(run, npcs)), [opens("Register an NPC", Register, npc=True)]),
    ]


def _founding(game: Game) -> list[Button]:
    return [
        opens("Register a character", Register),
        *(opens(each.caption(), each) for each in (DefineSkill, DefineRole)),
    ]


def _fallen(game: Game) -> list[Moment]:
    fallen = ((who, conditions(game, who)) for who in party(game))
    return [Moment(str(who), listed(suffered)) for who, suffered in fallen if suffered]


SCREEN = Screen(
    vitals=_vitals,
    hand=_hand,
    groups=_groups,
    for_anyone=(opens("Call", AskCheck), opens("Damage", Damage), opens("Heal", Heal)),
    founding=_founding,
    plights=_fallen,
)
