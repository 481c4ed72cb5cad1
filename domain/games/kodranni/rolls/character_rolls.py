"""A character's roll: what may be spent on it, and all that it changes."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Annotated, NamedTuple

from domain.core.asks import ASKED, ASKS, ask_answered, respond
from domain.core.cast import CHARACTERS, NPCS, UNREVEALED, Presence, acting, own_character, require, require_own
from domain.core.commands import Command
from domain.core.engine import Context, Events, Game, Named, RawCommand, Refusal
from domain.core.fields import Number, Pick, Several
from domain.core.roll_secrecy import Sight, is_unasked, veil_for
from domain.games.kodranni.community.myths import ON_ROLLS, Kind, in_force, taggable
from domain.games.kodranni.rolls.calls import Called, call_numbered, foundation_for, open_call
from domain.games.kodranni.rolls.dice_and_omen import FACES, NOTE, OMEN, aftermath, check_hand_rolled, throw
from domain.games.kodranni.rolls.pool import TIER, Attempt, Pool, Tier, pool_for
from domain.games.kodranni.rolls.replies import IN_REPLY_TO, ON_TIDE, SIDE, SIGHT, Reply
from domain.games.kodranni.rolls.roll_record import Link
from domain.games.kodranni.rolls.tide import OPEN_TIDE, Side
from domain.games.kodranni.sheet.dying import DYING
from domain.games.kodranni.sheet.echoes import own_echoes
from domain.games.kodranni.sheet.exertion import exertion_left, shift_exertion
from domain.games.kodranni.sheet.foundations import RATINGS, ROLLED_FOUNDATION, Foundation
from domain.games.kodranni.sheet.practice import Boon, practise, threshold_at
from domain.games.kodranni.sheet.skills import RULING, SKILL, Skill


def legal_spends(game: Game, character: Named, *, invoking: bool) -> range:
    least = 1 if game[DYING][character.id] else 0
    return range(least, min(2 if invoking else 1, exertion_left(game, character)) + 1)


def boon_for(game: Game, attempt: Attempt) -> Boon:
    if not attempt.skill:
        return Boon()
    tagged = in_force(game, attempt.myths, [Kind.PRACTICE, Kind.GIFTED])
    effects = [effect for _, effect in tagged if not effect.skills or attempt.skill in effect.skills]
    ruling = game[RATINGS.of(attempt.character)][RULING[attempt.skill]]
    gifted = any(effect.kind is Kind.GIFTED for effect in effects)
    times = threshold_at(0, ruling) // threshold_at(0, 3) if gifted else 1
    return Boon(times, sum(effect.amount for effect in effects))


class Plan(NamedTuple):
    """A roll that has been checked, and lacks only its dice."""

    attempt: Attempt
    pool: Pool
    link: Link
    answered: int | None
    note: str
    cost: int
    """The Exertion spent, with any that a Myth forces."""
    fatal: bool


def _call(context: Context) -> Called | None:
    return open_call(context.game, context.given.get("to"))


def _is_uncalled(context: Context) -> bool:
    return _call(context) is None and is_unasked(context)


def _as_called(attribute: str) -> Callable[[Context], object]:
    return lambda context: getattr(_call(context), attribute, None)


def _roller(context: Context) -> Named | None:
    call = _call(context)
    return context.game[CHARACTERS].get(call.who[0].id) if call and len(call.who) == 1 else own_character(context)


def _on_tide(context: Context) -> bool | None:
    """As the Storyteller called it. The player may still choose otherwise."""
    if not context.game[OPEN_TIDE]:
        return None
    call, to = _call(context) or call_numbered(context.game, context.given.get("asked")), context.given.get("to")
    reply = Reply(call.to, call.on_tide) if call else Reply(to)
    return replace(reply, sight=context.given.get("sight", Sight.PUBLIC)).is_on_the_tide(context.game)


def _spends(context: Context) -> range:
    who = context.given.get("character")
    return legal_spends(context.game, who, invoking="echo" in context.given) if who else range(0)


def _least_spend(context: Context) -> int:
    return int("character" in context.given and context.game[DYING][context.given["character"].id])


class Roll(Command, command="roll", example="roll str slash d8 exertion:1", aliases=("r",)):
    """Roll for your character. Name a Skill, a Foundation or both. A Foundation alone is Primitive."""

    verb = "Roll"
    is_brief = True
    may_mean_dice = True
    sign = "🎯"
    to: Annotated[int | None, IN_REPLY_TO] = None
    asked: Annotated[int | None, ASKED] = None
    character: Annotated[Named, replace(acting(Presence.PLAYING), suggest=_roller)]
    skill: Annotated[Skill | None, replace(SKILL, suggest=_as_called("skill"), when=_is_uncalled)] = None
    foundation: Annotated[
        Foundation | None, replace(ROLLED_FOUNDATION, suggest=_as_called("foundation"), when=_is_uncalled)
    ] = None
    echo: Annotated[Named | None, Pick("carried Echo", own_echoes)] = None
    tier: Annotated[Tier, replace(TIER, suggest=_as_called("tier"), when=_is_uncalled)] = Tier.D8
    exertion: Annotated[int, Number("Exertion", 0, 2, usual=_spends, suggest=_least_spend)] = 0
    myths: Annotated[tuple[Named, ...], Several("active Myth", taggable(ON_ROLLS), key="myth")] = ()
    sight: Annotated[Sight, SIGHT] = Sight.PUBLIC
    on_tide: Annotated[bool | None, replace(ON_TIDE, suggest=_on_tide)] = None
    side: Annotated[Side | None, SIDE] = None
    note: Annotated[str, NOTE] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()
    omen: Annotated[int | None, OMEN] = None

    @classmethod
    def usual_keys(cls, context: Context) -> Container[str]:
        return (
            "tier",
            "exertion",
            "tide",
            *(() if context.given.keys() & {"skill", "foundation"} else ("foundation",)),
        )

    @classmethod
    def is_perilous(cls, values: Mapping[str, str], context: Context) -> bool:
        dying = context.game[DYING]
        who = cls.glance(values, context).given.get("character") if any(dying.values()) else None
        return who is not None and dying[who.id]

    def plan(self, context: Context) -> Plan:
        game, who = context.game, self.character
        require_own(context, who)
        require(game, who, Presence.PLAYING)
        answered = self._request_answered(game)
        call = call_numbered(game, answered)
        reply = Reply(call.to if call else self.to, self.on_tide, self.side, self.sight)
        link = reply.link(game, who, is_npc=game[NPCS][who.id])
        foundation = foundation_for(self.foundation, self.skill)
        attempt = Attempt(who, foundation, self.skill, self.tier, self._spend(game), self.echo, self.myths)
        pool = pool_for(game, attempt)
        check_hand_rolled(context, pool, self.faces, self.omen)
        left = exertion_left(game, who)
        cost = min(left, attempt.exertion + len(in_force(game, self.myths, [Kind.FORCED_COST])))
        fatal = game[DYING][who.id] and cost == left
        if fatal and self.sight is not Sight.PUBLIC:
            raise Refusal(f"This roll would kill {who}, and a death cannot be hidden. Roll it in the open.")
        return Plan(attempt, pool, link, answered, self.note or (call.label if call and self.to else ""), cost, fatal)

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        plan = self.plan(context)
        roll = throw(
            context,
            plan.pool.without_its_parts() if game[UNREVEALED][who.id] else plan.pool,
            self.faces,
            self.omen,
            self.myths,
            name=who.name,
            character=who,
            foundation=plan.attempt.foundation,
            skill=self.skill,
            echo=self.echo,
            link=plan.link,
            note=plan.note,
            exerted=bool(plan.attempt.exertion or in_force(game, self.myths, [Kind.FREE_DIE])),
            boon=boon_for(game, plan.attempt),
            veil=veil_for(self.sight, context, who),
        )
        yield roll
        yield from respond(context.game, plan.answered)
        if self.skill and not roll.veil:
            yield from practise(game, who, self.skill, roll.award(roll.margin))
        yield from aftermath(game, roll)
        if plan.cost:
            yield from shift_exertion(game, who, -plan.cost)

    def _spend(self, game: Game) -> int:
        legal = legal_spends(game, self.character, invoking=self.echo is not None)
        if (spend := max(self.exertion, legal.start)) in legal:
            return spend
        if spend > (left := exertion_left(game, self.character)):
            raise Refusal(f"{self.character} has {left} Exertion left, and so cannot spend {spend}.")
        raise Refusal("A roll spends 2 Exertion only when it invokes an Echo. Tag one, or spend 1.")

    def _request_answered(self, game: Game) -> int | None:
        """Replying to a call answers it, as its button does."""
        if not (self.asked or game[ASKS]):
            return None
        values = {**self.order().values, "foundation": foundation_for(self.foundation, self.skill)}
        if self.asked is None and open_call(game, self.to):
            return ask_answered(game, self.to, RawCommand(self.name, values | {"to": ""}), self.character)
        return ask_answered(game, self.asked, RawCommand(self.name, values), self.character)
