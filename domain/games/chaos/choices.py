"""What a character could do now. The buttons, a player's own words and the AI all choose among these."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.core.engine import Game, Named
from domain.games.chaos.adventure.encounters import Encounter, encounter_in
from domain.games.chaos.adventure.fighting import STANCE, Attack, Dodge, EndEncounter, Parley, Run, Stance
from domain.games.chaos.adventure.jobs import job_in
from domain.games.chaos.adventure.keep import FindWork, HearRumours, TakeJob, leads
from domain.games.chaos.adventure.market import PRICE_OF_PEACE, Buy, Sell, Settle, fetches
from domain.games.chaos.adventure.realm import WATCHES_TO_CREEP, Explore, HeadHome, Search, SetOut
from domain.games.chaos.adventure.resting import Length, Rest, UseGear
from domain.games.chaos.adventure.trying import WATCHES_TO_GO_ROUND, GoRound, Odds, TraitRoll
from domain.games.chaos.adventure.wounds import is_hurt
from domain.games.chaos.core.gear import carried, gear_of
from domain.games.chaos.core.rolls import Roll
from domain.games.chaos.core.scenes import SCENE, Ground, decks_referee
from domain.games.chaos.core.sheets import HEALTH, ORIGINS, SHAKEN, SILVER, Trait
from domain.games.chaos.core.turns import Deed
from domain.tools.solo import SoloWay


# fmt: off
class Way(SoloWay):
    ATTACK = ("attack", "attack, hit, strike, stab, slash, swing, kill, fight, shoot, charge, cut, punch, kick, "
        "finish, smash, lunge; sword, blade, axe, spear, bow, knife, club, weapon",
        "the player strikes or shoots at the creature", "I swing at its head", "go for the legs")
    ALL_OUT = "attack all out", "all out, all my strength, all i have, reckless, recklessly, wildly, both hands"
    GUARDED = "attack guarded", "guarded, cautiously, carefully, warily, on my guard, jab"
    CREEP = "creep on", "creep, sneak, tiptoe, quietly, silently, carefully, scout"
    GO_ROUND = "go round", "go round, go around, way round, way around, another way, detour"
    DODGE = ("dodge", "dodge, parry, block, duck, defend, sidestep, evade, circle, roll aside, shield",
        "the player dodges, parries or keeps away from a blow", "I duck behind the pillar")
    RUN = ("run away", "run, flee, escape, retreat, bolt, run away, back away, get out",
        "the player flees", "I run for it")
    PARLEY = ("parley", "parley, talk, speak, say, ask, tell, offer, bargain, reason, plead, threaten, bribe, calm, "
        "greet", "the player speaks to the creature, or tries to calm it", "I tell it that I mean no harm")
    SPARE = ("leave it alone", "let it go, let him go, let her go, spare, leave it, slip past, sneak, creep, avoid, "
        "lower my", "the player lets the creature go, or sneaks past it", "I lower my sword and let it go")
    HEAL = ("use a remedy", "bandage, heal, drink, remedy, salve, patch, bind my, tend",
        "the player uses a bandage or a remedy", "I bind my wounds")
    TEST = "attempt"
    ODDS = "ask fate"
    WORK = ("look for work", "work, job, look for work, other work, another job, employ, hire, notice board",
        "the player looks for a job", "I ask who is hiring")
    RUMOURS = ("hear rumours", "rumour, rumor, gossip, listen, news, ask around, ask about",
        "the player listens for news or gossip", "I buy a round and listen")
    TAKE = ("take the job", "accept, agree, take the job, take it, shake, i ll do it, deal, follow the rumour",
        "the player accepts the job that is on offer", "I shake on it")
    SET_OUT = ("set out", "set out, set off, leave, depart, travel, head out, head for, journey, "
        "take the road; go to the", "the player leaves the Keep for the job", "I set off at once")
    GO_ON = ("go on", "go on, deeper, further in, onward, press on, continue, enter, go in, next room, explore, "
        "keep going", "the player goes on, further in, or to the next room", "I press on", "I go through the door")
    SEARCH = ("search", "search, loot, rummage, look around, look through, look for, examine, ransack",
        "the player searches this place", "I rummage through the shelves")
    HOME = ("head home", "home, go back, head back, turn back, return, the keep, leave this place",
        "the player goes back to the Keep", "time to go home")
    REST = ("rest", "rest, sleep, camp, nap, bed, catch my breath, sit down, recover",
        "the player rests or sleeps", "I sit down and get my breath back")
    BUY = "buy", "buy, purchase, shop, market"
    SELL = "sell", "sell, pawn"
    SETTLE = "settle", "settle, pay off, debt, my trouble", "the player pays off their trouble", "I go and pay my debt"
# fmt: on


_WAYS_TO_LIVE = (Way.SPARE, Way.RUN, Way.REST, Way.HEAL)
"""For someone who is down to half, these come first, since a phone shows only four choices unasked."""


class Choice(NamedTuple):
    way: Way
    label: str
    deed: Deed | type[Deed]
    """A class, where a menu must ask for the rest."""
    gist: str = ""
    """What it gains and costs, where its odds do not say."""

    def likelihood(self, game: Game) -> float | None:
        return self.deed.stakes(game).likelihood if isinstance(self.deed, Roll) else None


def choices_for(game: Game, who: Named) -> list[Choice]:
    """The likeliest first. A living character always has one."""
    health, choices = game[HEALTH][who.id], [*_in_the_scene(game, who), *_remedies(game, who)]
    is_badly_hurt = 2 * health.current <= health.most
    return sorted(choices, key=lambda each: is_badly_hurt and each.way not in _WAYS_TO_LIVE)


def _in_the_scene(game: Game, who: Named) -> Iterable[Choice]:
    if foe := encounter_in(game):
        return _in_a_fight(who, foe)
    if not decks_referee(game):
        return [*_trait_rolls(who, *Trait), Choice(Way.ODDS, "Odds", Odds(character=who)), *_rests(game, who)]
    return _at_the_keep(game, who) if game[SCENE].is_safe else _in_the_realm(game, who)


def _in_a_fight(who: Named, foe: Encounter) -> Iterator[Choice]:
    if foe.can_be_left:
        yield Choice(Way.SPARE, "Let it go" if foe.is_wavering else "Slip past", EndEncounter(character=who))
    yield Choice(Way.ATTACK, "Attack", Attack(character=who))
    if not foe.is_wavering:
        yield Choice(Way.ALL_OUT, "All out", Attack(character=who, stance=Stance.ALL_OUT), f"+{STANCE} both ways")
        yield Choice(Way.GUARDED, "Guarded", Attack(character=who, stance=Stance.GUARDED), f"−{STANCE} both ways")
        yield Choice(Way.DODGE, "Dodge", Dodge(character=who))
        yield Choice(Way.PARLEY, "Parley", Parley(character=who))
        yield Choice(Way.RUN, "Run", Run(character=who))


def _trait_rolls(who: Named, *traits: Trait) -> Iterator[Choice]:
    return (Choice(Way.TEST, f"Roll {trait}", TraitRoll(character=who, trait=trait)) for trait in traits)


def _remedies(game: Game, who: Named) -> Iterator[Choice]:
    remedy = next((thing for thing, item in carried(game, who) if item.heals), None)
    if remedy and is_hurt(game, who):
        yield Choice(Way.HEAL, f"Use {remedy}", UseGear(character=who, thing=remedy), "1d6 Health")


def _rests(game: Game, who: Named) -> Iterator[Choice]:
    if game[SCENE].is_safe and (is_hurt(game, who) or game[SHAKEN][who.id]):
        yield Choice(Way.REST, "Sleep", Rest(character=who, length=Length.LONG))
    elif is_hurt(game, who):
        yield Choice(Way.REST, "Rest", Rest(character=who, length=Length.SHORT), "1d6 Health, 1 watch")


def _at_the_keep(game: Game, who: Named) -> Iterator[Choice]:
    job, lead = job_in(game), next(iter(leads(game)), None)
    yield from _rests(game, who)
    if job:
        yield Choice(Way.SET_OUT, "Set out", SetOut(character=who))
    for each, offer in () if job else leads(game).items():
        pay = f"{offer.silver} silver, " if offer.patron else ""
        yield Choice(Way.TAKE, f"Take: {each}", TakeJob(character=who, lead=each), f"{pay}{offer.danger} danger")
    if not job:
        yield Choice(Way.WORK, "Other work" if lead else "Look for work", FindWork(character=who))
    if not (job and job.is_guardian_known):
        yield Choice(Way.RUMOURS, "Ask about the place" if job else "Hear rumours", HearRumours(character=who))
    yield Choice(Way.BUY, "Buy", Buy)
    if any(map(fetches, gear_of(game, who))):
        yield Choice(Way.SELL, "Sell", Sell)
    if game[ORIGINS][who.id].trouble and game[SILVER][who.id] >= PRICE_OF_PEACE:
        yield Choice(Way.SETTLE, f"Settle your trouble, for {PRICE_OF_PEACE}", Settle(character=who))


def _in_the_realm(game: Game, who: Named) -> Iterator[Choice]:
    scene, job = game[SCENE], job_in(game)
    is_on_the_road, is_won = scene.ground is Ground.ROAD, bool(job and job.is_won)
    home = Choice(Way.HOME, "Head home" if is_won else "Turn back", HeadHome(character=who))
    if obstacle := scene.obstacle:
        rolls = _trait_rolls(who, *sorted(Trait, key=lambda trait: trait is not obstacle.trait))
        best, *others = sorted(rolls, key=lambda each: -(each.likelihood(game) or 0))
        detour = Choice(Way.GO_ROUND, GoRound.button, GoRound(character=who), f"{WATCHES_TO_GO_ROUND} watches")
        yield from (best, detour, *others)
    elif job and not is_won:
        is_last = job.rooms_passed >= job.danger.rooms
        label = "Go on" if is_on_the_road else "Into the heart of it" if is_last else "Go deeper"
        yield Choice(Way.GO_ON, label, Explore(character=who))
        if not is_on_the_road:
            yield Choice(
                Way.CREEP, "Creep on", Explore(character=who, is_quiet=True), f"unseen, {WATCHES_TO_CREEP} watches"
            )
    else:
        yield home
    if scene.can_be_searched and not obstacle:
        yield Choice(Way.SEARCH, "Search", Search(character=who))
    yield from _rests(game, who)
    if (job and not is_won) or (obstacle and not (is_won and is_on_the_road)):
        yield home
