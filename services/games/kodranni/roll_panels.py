"""What the panels of rolls and calls show: the pool, its odds, and what a ruling needs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.core.cast import Presence, cast
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Game, Named, numbered
from domain.core.roll_secrecy import AUDIENCE, Sight
from domain.core.wording import counted, listed
from domain.games.kodranni.community.myths import traits_of
from domain.games.kodranni.conflict.foe_rolls import FoeRoll
from domain.games.kodranni.conflict.foes import FOES
from domain.games.kodranni.rolls.calls import AskRoll, Call, waiting_call
from domain.games.kodranni.rolls.character_rolls import Roll
from domain.games.kodranni.rolls.npcs import NpcRoll
from domain.games.kodranni.rolls.pool import Attempt, Pool, Tier, pool_for
from domain.games.kodranni.rolls.roll_record import ROLLS, Link
from domain.games.kodranni.rolls.tide import TIDES
from domain.games.kodranni.sheet.dying import DYING
from domain.games.kodranni.sheet.exertion import exertion_left
from domain.games.kodranni.sheet.foundations import Foundation, effective, most_exertion
from domain.games.kodranni.sheet.skills import RULING, Skill, ranked
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, Fact, facts, opens, that_fit
from services.games.kodranni.odds import chance_of, pool_blocks
from services.games.kodranni.rulings import bearing_on_a_roll, foe_in_brief, harm_in_brief, myth_triggers
from services.panels.previews import heading_by_default

CARDS = CardSet()


def _link_blocks(link: Link, pool: Pool, context: Context) -> list[Block]:
    blocks: list[Block] = []
    if (other := link.opposed) and (other.number > 0 or context.actor.storyteller):
        hope = f"{chance_of(other.marks + 1, pool)} to beat it" if other.marks < pool.size else "too many to beat"
        blocks.append(
            Fact(f"Opposing {numbered(other.number)}", f"{other.name}, {counted(other.marks, 'Mark')}; {hope}")
        )
    if link.tide and link.side:
        blocks.append(Fact("On the Tide", f"for {context.game[TIDES][link.tide].name_of(link.side)}"))
    return blocks


def _chosen_elsewhere(context: Context) -> list[Fact]:
    """What may have been chosen behind More or in a text box, and would otherwise be out of sight."""
    sight = next((each.label for each in AUDIENCE.offers(context) if each.value is context.given.get("sight")), "")
    return facts(
        {
            "Invoking": f"“{context.given['echo']}”" if "echo" in context.given else "",
            "Audience": sight if context.given.get("sight") is not Sight.PUBLIC else "",
            "Note": context.given.get("note", ""),
        }
    )


def _best_pools(game: Game, who: Named) -> str:
    strongest = max(Foundation, key=lambda each: effective(game, who, each))
    tries: list[tuple[Foundation, Skill | None]] = [(RULING[skill], skill) for skill in list(ranked(game, who))[:3]]
    tries = tries or [(strongest, None)]
    pools = {s or f: pool_for(game, Attempt(who, f, s, Tier.D8, int(game[DYING][who.id]), None, ())) for f, s in tries}
    return " · ".join(f"{name} {pool}, {chance_of(1, pool)} for a Mark" for name, pool in pools.items())


@CARDS.heads(Roll)
def _roll_heading(context: Context) -> Card:
    game, given = context.game, context.given
    if (who := given.get("character")) is None:
        return Card("Roll from a sheet")
    skill, foundation = given.get("skill"), given.get("foundation")
    attempt = f"{foundation or RULING[skill]} + {skill}" if skill else foundation and f"{foundation} alone"
    dying = ", and Dying: every roll must spend" if game[DYING][who.id] else ""
    body = (
        Fact("Exertion", f"{exertion_left(game, who)} of {most_exertion(game, who)} left{dying}"),
        *bearing_on_a_roll(game, who),
        *myth_triggers(game),
        *([] if attempt else [Fact("Pools", _best_pools(game, who))]),
        *_chosen_elsewhere(context),
    )
    call = None if given.keys() & {"to", "asked"} else waiting_call(game, who)
    chosen = {key: given[key] for key in ("echo", "exertion") if key in given and key in context.stated}
    buttons = [opens(f"Answer call {numbered(call)}", Roll, to=call, as_=who, **chosen)] if call else []
    other = game[ROLLS].get(given.get("to") or 0)
    title = f"{who} opposes {other.name}" if other and not attempt else f"{who} rolls {attempt or '…'}"
    return Card(title, body, buttons=that_fit(buttons))


@CARDS.foresee.register
def _foresee_roll(command: Roll, context: Context) -> Sequence[Block]:
    plan = command.plan(context)
    warning = [f"This spends the last Exertion. {command.character} will die once it is rolled."] if plan.fatal else []
    return [*pool_blocks(plan.pool), *_link_blocks(plan.link, plan.pool, context), *warning]


@CARDS.heads(NpcRoll)
def _npc_heading(context: Context) -> Card:
    has_sheets = bool(cast(context.game, Presence.PLAYING))
    buttons = (opens("Use a sheet", Roll, to=context.given.get("to")),) if has_sheets else ()
    return Card(f"{context.given.get('npc', 'An NPC')} rolls", tuple(_chosen_elsewhere(context)), buttons=buttons)


@CARDS.foresee.register
def _foresee_npc(command: NpcRoll, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    return [*pool_blocks(command.pool), *_link_blocks(command.link(context.game), command.pool, context)]


@CARDS.heads(FoeRoll)
def _foe_heading(context: Context) -> Card:
    if (foe := context.given.get("foe")) is None:
        return Card("A foe rolls")
    figures = facts({"Figures": foe_in_brief(context.game[FOES][foe.id]), "Harm": harm_in_brief(context.game, foe)})
    return Card(f"{foe} rolls", (*figures, *_chosen_elsewhere(context)))


@CARDS.foresee.register
def _foresee_foe(command: FoeRoll, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    pool = command.pool(context.game)
    return [*pool_blocks(pool), *_link_blocks(command.link(context.game), pool, context)]


def _with_those_called(spec: type[CommandSpec], context: Context) -> Card:
    game, called, card = context.game, context.given.get("characters", ()), heading_by_default(spec, context)
    if len(called) == 1:
        shown = bearing_on_a_roll(game, called[0])
    else:
        shown = facts({f"{who}’s Traits": listed(traits_of(game, who), most=6) for who in called[:8]})
    title = f"Call on {listed(called, most=3)}" if called else card.title
    return replace(card, title=title, body=(*card.body[1:], *shown, *myth_triggers(game)))


for _spec in (Call, AskRoll):
    CARDS.heads(_spec)(partial(_with_those_called, _spec))
