"""The Crawler on the game screen."""

from collections.abc import Sequence

from domain.core.campaign import AiMode, ChangeSettings
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Event, Game, Named
from domain.core.wording import clipped, listed, signed
from domain.games.crawler.character.achievements import Achieved
from domain.games.crawler.character.checks import AskCheck, Check, Inspire
from domain.games.crawler.character.classes import ClassRevealed
from domain.games.crawler.character.dying import Died
from domain.games.crawler.character.forges import ForgeClass, ForgeRace, ForgeSpell
from domain.games.crawler.character.inventory import Equip, Use
from domain.games.crawler.character.standing import STANDINGS, CallFavour, opinion_of
from domain.games.crawler.combat.arena import duel_of
from domain.games.crawler.combat.attacking import MakeAttack
from domain.games.crawler.combat.encounters import AddMob, GenerateEncounter, RemoveMob, StartEncounter, prepared
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.combat.initiative import RollInitiative
from domain.games.crawler.combat.loot import AddLoot
from domain.games.crawler.combat.mob_turns import DamageMob
from domain.games.crawler.combat.reacting import SetHabit
from domain.games.crawler.core.bands import FIGHTS, MOB_HB, Band, band_attended, band_of, is_solo
from domain.games.crawler.core.combat_stats import attacks_of, check_bonus
from domain.games.crawler.core.effects import SetEffect
from domain.games.crawler.core.levels import AwardXp, cost_of_leaving
from domain.games.crawler.core.rounds import actions_left, waited_for
from domain.games.crawler.core.sheets import GOLD, HB, INSPIRED, LEVEL, MANA, SKILLS, XP, is_standing
from domain.games.crawler.core.worlds import ARENA, STANDING
from domain.games.crawler.core.wounds import Heal, TakeDamage
from domain.games.crawler.dungeon.floors import Descend, Explore, GiveUp, Rest
from domain.games.crawler.dungeon.quests import goals
from domain.games.crawler.dungeon.states import Going, State, can_go, state_of
from domain.games.crawler.play.autoplay import CrawlWon, terms_of
from domain.games.crawler.play.choices import choices_for
from domain.games.crawler.play.town import VisitTown, is_in_reach
from domain.games.crawler.play.voices import Tune
from services.cards.model import LONGEST_LABEL, Button, Card, Fact, Style, opens, runs, that_fit
from services.games.crawler.boards import ShowLadder, ShowLeaderboard, tactics
from services.games.crawler.fight_cards import death_saves_of, fight_panel, what_is_left
from services.games.crawler.legends import ListCrawlers
from services.games.crawler.offering import button_for
from services.games.crawler.queries import Look, ShowBestiary
from services.games.crawler.world_cards import ShowWorld
from services.systems.screen import Chip, Group, Hand, Meter, Moment, Screen, Vitals


def _vitals(game: Game, who: Named) -> Vitals:
    level, pools = game[LEVEL][who.id], {"HB": game[HB][who.id], "Mana": game[MANA][who.id]}
    meters = [Meter(label, pool.current, pool.most) for label, pool in pools.items() if pool.most]
    if fight := band_of(game, who).fight:
        remarks = what_is_left(game, who, fight) if is_standing(game, who) else death_saves_of(game, who)
    else:
        remarks = [f"Level {level}, {game[XP][who.id]}/{cost_of_leaving(level)} XP", f"{game[GOLD][who.id]} gold"]
    if STANDING.is_on(game):
        remarks.append(f"Standing {game[STANDINGS][who.id]}, {opinion_of(game[STANDINGS][who.id])}")
    if game[INSPIRED][who.id]:
        remarks.append("inspired")
    return Vitals(who.name, meters, " · ".join(remarks), "" if is_standing(game, who) else "Incapacitated")


def _doors(game: Game) -> list[Button]:
    """To each feature that is on."""
    shown: tuple[type[CommandSpec], ...] = (ShowLeaderboard, ShowLadder, ListCrawlers)
    opened: tuple[type[CommandSpec], ...] = (CallFavour, ForgeSpell, ForgeClass, ForgeRace)
    doors = [*((spec, runs) for spec in shown), *((spec, opens) for spec in opened)]
    return [door(spec.caption(), spec) for spec, door in doors if spec.needs and spec.needs.is_on(game)]


def _hand(game: Game, who: Named) -> Hand:
    band = band_of(game, who)
    duel = duel_of(game, who) if ARENA.is_on(game) and not band.fight else None
    if duel and (striker := duel.to_strike.character) and striker.id == who.id:
        chips = [Chip(each, "") for each in tactics(duel, game)]
    else:
        chips = [Chip(button_for(each, band), each.figure) for each in choices_for(game, who)]
    if not chips and (band.fight or not is_standing(game, who)):
        awaited = listed(waited_for(band), most=2) or ("the Storyteller" if band.fight else "a healer")
        chips = [Chip(runs(clipped(f"Waiting for {awaited}", LONGEST_LABEL), Look), "")]
    elif chips:
        chips[0] = chips[0]._replace(button=chips[0].button._replace(style=Style.PRIMARY))
    skills = game[SKILLS.of(who)].values()
    checks = [Chip(opens(each.name, Check, skill=each.name), signed(check_bonus(game, who, each))) for each in skills]
    checks.append(Chip(opens("Check", Check), ""))
    can_attack = band.fight and band.fight.is_the_crawlers_turn and actions_left(game, who)
    attacks = [Chip(opens(e.name, MakeAttack, with_=e.name), e.damage) for e in attacks_of(game, who) if can_attack]
    tools = [Chip(opens(spec.caption(), spec), "") for spec in (Use, Equip, TakeDamage, Heal, SetHabit)]
    tools.append(Chip(runs(ShowWorld.button, ShowWorld), ""))
    tools += [Chip(button, "") for button in _doors(game)]
    others = [each for each in (*attacks, *(checks if chips else ()), *tools) if that_fit([each.button])]
    return Hand(chips or [e for e in checks if that_fit([e.button])], others, "Skills and gear", stays_in_view=True)


def _party(band: Band) -> Group:
    def run(who: Named) -> Vitals:
        buttons = [
            opens("Call", AskCheck, who=who),
            opens("Damage", TakeDamage, as_=who),
            opens("Heal", Heal, as_=who),
        ]
        if not band.game[INSPIRED][who.id]:
            buttons.append(runs("Inspire", Inspire, character=who))
        return _vitals(band.game, who)._replace(buttons=buttons)

    at = band.spot.steps
    ways = {
        Going.ONWARD: runs("Next room", Explore, at=at),
        Going.TO_REST: runs("Rest", Rest, at=at),
        Going.DOWN: opens("Stairs", Descend, at=at),
    }
    peace = [button for going, button in ways.items() if can_go(band, going)]
    peace += [runs("Town", VisitTown)] if is_in_reach(band) else []
    peace += [runs(GiveUp.button, GiveUp, Style.PRIMARY, at=at)] if state_of(band) is State.FALLEN else []
    tools = [runs("Initiative", RollInitiative), opens("Effect", SetEffect)] if band.fight else peace
    return Group("The party", list(map(run, band.crawlers)), [*tools, opens("XP", AwardXp), opens("Loot", AddLoot)])


def _mobs(band: Band) -> Group:
    game, add = band.game, [opens("Add a mob", AddMob), runs("Bestiary", ShowBestiary)]
    if band.fight:
        pools = {named: game[MOB_HB][named.id] for named in band.living}
        members = [
            Vitals(
                n.name,
                [Meter("HB", hb.current, hb.most)],
                buttons=[opens("Damage", DamageMob, mob=n), opens("Remove", RemoveMob, mob=n)],
            )
            for n, hb in pools.items()
        ]
        return Group("Mobs", members, add)
    members = [
        Vitals(mob.name, [Meter("HB", mob.hb, mob.hb)], "Prepared", buttons=[runs("Remove", RemoveMob, mob=named)])
        for named, mob in prepared(game).items()
    ]
    start = [opens("Start the fight", StartEncounter, Style.PRIMARY)] if members else []
    return Group(
        "Mobs", members, [] if band.daily else [*start, opens("Generate an encounter", GenerateEncounter), *add]
    )


def _groups(context: Context) -> Sequence[Group]:
    band = band_attended(context)
    return _party(band), _mobs(band)


def _pins(context: Context) -> list[Card]:
    band = band_attended(context)
    counted_quests = [
        Fact(quest.name, terms_of(band.game, quest.id)) for quest, goal in goals(band.game).items() if goal.feat
    ]
    side_quests = [Card("Side quests", tuple(counted_quests[-5:]))] if counted_quests else []
    return [*([fight_panel(band, band.fight)] if band.fight else []), *side_quests]


def _founding(game: Game) -> list[Button]:
    return [
        runs("Set up the world", ShowWorld),
        runs("Let the dungeon run itself", ChangeSettings, ai=AiMode.SOLO),
        runs("The same, as a tutorial", ChangeSettings, ai=AiMode.TUTORIAL),
        opens(Tune.button, Tune),
    ]


def _moment(event: Event) -> Moment | None:
    match event:
        case Achieved() if event.feats:
            return Moment(
                f"{event.character}: {event.trophy.name}", f"Achievement, {event.trophy.rarity}. {event.trophy.text}"
            )
        case ClassRevealed():
            return Moment(f"{event.character}, the {event.title}", event.text)
        case Died() | CrawlWon():
            return Moment(event.told().partition(".")[0])
        case FightEnded(ending=Ending.LOST):
            return Moment("The party falls")
    return None


def _mood(game: Game) -> str:
    return "battle" if game[FIGHTS] else "dark"


SCREEN = Screen(
    vitals=_vitals,
    hand=_hand,
    hand_label="Choices",
    groups=_groups,
    for_anyone=(opens("Call", AskCheck),),
    pins=_pins,
    founding=_founding,
    moment=_moment,
    is_solo=is_solo,
    mood=_mood,
)
