"""Kodranni on the browser's game screen."""

from collections.abc import Iterator

from domain.core.cast import NPCS, Presence, cast, is_a_draft, own_characters, party
from domain.core.engine import Context, Event, Game, Named
from domain.core.wording import clipped, listed
from domain.games.kodranni.community.resolution import ResolveEcho
from domain.games.kodranni.conflict.foe_rolls import FoeRoll
from domain.games.kodranni.conflict.foes import Foe
from domain.games.kodranni.conflict.harm import Harm, Heal
from domain.games.kodranni.conflict.roster import AddFoe, RemoveFoe
from domain.games.kodranni.corrections import AddCharacter
from domain.games.kodranni.rolls.calls import Call
from domain.games.kodranni.rolls.character_rolls import Roll
from domain.games.kodranni.rolls.npcs import NpcRoll
from domain.games.kodranni.rolls.pool import Attempt, Tier, pool_for
from domain.games.kodranni.rolls.roll_record import ROLLS, replies_to
from domain.games.kodranni.rolls.tide import OPEN_TIDE, TideClosed
from domain.games.kodranni.sheet.dying import DYING, Died, Stabilise, the_dying
from domain.games.kodranni.sheet.echoes import VetoEcho, carried
from domain.games.kodranni.sheet.exertion import AwardExertion, Length, Rest
from domain.games.kodranni.sheet.foundations import FULL_TRACK, Foundation, Track
from domain.games.kodranni.sheet.inventory import Restock
from domain.games.kodranni.sheet.skills import RULING, Skill, ranked
from domain.games.kodranni.weighing.claims import CLAIMS, Stage
from services.cards.model import Button, Card, Style, facts, opens, runs
from services.games.kodranni.foe_cards import FoeState, is_a_foes, quick_roll, roster_of
from services.games.kodranni.founding.guide import ShowFounding
from services.games.kodranni.party_card import condition_of
from services.games.kodranni.rulings import foe_in_brief
from services.games.kodranni.scene_cards import OPEN_A_TIDE, pins
from services.systems.screen import Chip, Group, Hand, Meter, Moment, Screen, Vitals

OPPOSABLE_FOR = 20
"""How many actions later a foe's button still answers a player's roll."""


def _wounds(harm: dict[Track, int]) -> list[Meter]:
    return [Meter(track, points, FULL_TRACK, "gash") for track, points in harm.items()]


def _vitals(game: Game, who: Named) -> Vitals:
    now = condition_of(game, who)
    meters = [Meter("Exertion", now.exertion, now.most_exertion, "flame"), *_wounds(now.harm)]
    return Vitals(who.name, meters, "" if now.harm else "Unharmed", "Dying" if now.is_dying else "")


def _hand(game: Game, who: Named) -> Hand:
    last = next((roll for roll in reversed(list(game[ROLLS].values())) if roll.character == who), None)
    stays_on_the_tide = True if last and last.link.tide and last.link.tide == game[OPEN_TIDE] else None

    def chip(foundation: Foundation, skill: Skill | None) -> Chip:
        pool = pool_for(game, Attempt(who, foundation, skill, Tier.D8, int(game[DYING][who.id]), None, ()))
        tried = {"skill": skill} if skill else {"foundation": foundation}
        return Chip(opens(skill or foundation, Roll, Style.PLAIN, as_=who, tide=stays_on_the_tide, **tried), str(pool))

    trained, raw = [chip(RULING[each], each) for each in ranked(game, who)], [chip(each, None) for each in Foundation]
    any_other = Chip(opens("Another Skill", Roll, as_=who, tide=stays_on_the_tide), "")
    return Hand([*trained, any_other], raw, "Foundations alone") if trained else Hand([*raw, any_other])


def _member(game: Game, who: Named, to: int | None) -> Vitals:
    now = condition_of(game, who)
    buttons = [
        *([opens("Stabilise", Stabilise, Style.PRIMARY, character=who)] if now.is_dying else []),
        opens("Call to oppose", Call, character=who, to=to) if to else opens("Call", Call, character=who),
        opens("Harm", Harm, character=who),
        *([opens("Heal", Heal, character=who)] if now.harm else []),
        opens("Exertion", AwardExertion, character=who),
    ]
    supplies = f"{str(now.armour).capitalize()} · food {now.food}, water {now.water}"
    return _vitals(game, who)._replace(remark=supplies, buttons=buttons)


def _unopposed(game: Game, *, by_a_foe: bool) -> int | None:
    """That side's latest roll, while it opens an exchange that nobody has answered. It never falls back on an older."""
    recent = [n for n in game[ROLLS] if n > max(0, game.public_actions - OPPOSABLE_FOR)]
    latest = next((n for n in reversed(recent) if is_a_foes(game, n) is by_a_foe), None)
    return None if not latest or game[ROLLS][latest].link.opposed or replies_to(game, latest) else latest


def _oppose(game: Game, foe: Foe, to: int) -> Button:
    return quick_roll(game, foe, to)._replace(
        label=f"Oppose {clipped(game[ROLLS][to].name.split()[0], 10)}", style=Style.PLAIN
    )


def _foe(game: Game, state: FoeState, to: int | None) -> Vitals:
    who = state.foe.named
    if state.is_down:
        return Vitals(who.name, _wounds(state.harm), alarm="Down", buttons=[opens("Remove", RemoveFoe, foe=who)])
    buttons = [opens("Roll", FoeRoll, foe=who), opens("Harm", Harm, character=who)]
    oppose = [_oppose(game, state.foe, to)] if to else []
    return Vitals(who.name, _wounds(state.harm), foe_in_brief(state.foe), buttons=[*buttons, *oppose])


def _npc(game: Game, who: Named, to: int | None) -> Vitals:
    buttons = [opens("Roll", Roll, as_=who), opens("Harm", Harm, character=who)]
    return _vitals(game, who)._replace(buttons=[*buttons, *([opens("Oppose", Roll, as_=who, to=to)] if to else [])])


def _groups(context: Context) -> list[Group]:
    game = context.game
    to, foes_roll = _unopposed(game, by_a_foe=False), _unopposed(game, by_a_foe=True)
    # The party is offered a foe's roll only until something else is rolled.
    foes_roll = foes_roll if foes_roll == max(game[ROLLS], default=None) else None
    upkeep = (
        opens("Call all", Call, character="all"),
        opens("Rest", Rest),
        opens("March", Rest, length=Length.LONG, consume=True),
        opens("Restock", Restock, for_="all"),
    )
    foes = [_foe(game, each, to) for each in roster_of(game).foes]
    foes += (_npc(game, who, to) for who in cast(game, Presence.PLAYING) if game[NPCS][who.id])
    return [
        Group("The party", [_member(game, who, foes_roll) for who in party(game)], upkeep if party(game) else ()),
        Group("Foes", foes, (opens("Add a foe", AddFoe), opens("A quick NPC", NpcRoll))),
    ]


def _echoes(game: Game) -> list[Card]:
    carriers = {str(who): listed(f"“{each.named}”" for each in carried(game, who)) for who in party(game)}
    buttons = (opens("Resolve one", ResolveEcho), opens("Veto one", VetoEcho))
    return [Card("Echoes", tuple(facts(carriers)), buttons=buttons)] if any(carriers.values()) else []


def _open_claims(context: Context) -> Iterator[int]:
    """For the Storyteller those to accept, and for a player those that they could second."""
    own = {who.id for who in own_characters(context.game, context.actor.member)}
    for number, claim in context.game[CLAIMS].items():
        if context.actor.storyteller:
            is_theirs = claim.stage is Stage.SECONDED
        else:
            is_theirs = claim.stage is Stage.SPOKEN and bool(own) and not own & {claim.speaker.id, claim.about.id}
        if is_theirs and is_a_draft(context.game, claim.about):
            yield number


def _founding(game: Game) -> list[Button]:
    return [runs(ShowFounding.button, ShowFounding), opens("Enter a ready-made character", AddCharacter)]


def _moment(event: Event) -> Moment | None:
    match event:
        case Died():
            return Moment(f"{event.character} dies", event.epitaph)
        case TideClosed() if event.final.routed:
            return Moment("A rout", event.told())
    return None


def _plights(game: Game) -> list[Moment]:
    rule = "Each roll must spend Exertion, and at 0 comes death."
    return [Moment(f"{who} is Dying", rule) for who in the_dying(game)]


SCREEN = Screen(
    vitals=_vitals,
    hand=_hand,
    groups=_groups,
    for_anyone=(opens("Call", Call), opens("Harm", Harm), opens("A foe rolls", FoeRoll), OPEN_A_TIDE),
    pins=pins,
    at_the_elbow=_echoes,
    awaits=_open_claims,
    founding=_founding,
    moment=_moment,
    plights=_plights,
)
