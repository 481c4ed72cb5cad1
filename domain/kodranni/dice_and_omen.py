"""Throwing a pool, and what follows from any roll, whether a character's or an NPC's."""

from dataclasses import replace
from typing import Any

from domain.kodranni.myths import Kind, in_force
from domain.kodranni.omens import CONSEQUENCES, OMEN_SIDES, OmenFired, scene_omens
from domain.kodranni.pool import Pool, Tier
from domain.kodranni.practice import practise
from domain.kodranni.roll_record import ROLLS, Rolled, replies_to
from domain.kodranni.tide import OPEN_TIDE, TIDES, Side, push
from domain.table.context import Context
from domain.table.events import Events
from domain.table.fields import Faces, Number, Pick, Text, among
from domain.table.prose import counted
from domain.table.refusal import Refusal
from domain.table.roll_secrecy import AUDIENCE, Veil, is_unasked, may_enter_dice, require_physical_dice
from domain.table.state import Game
from domain.table.values import Named


def _replies_to_the_tide(context: Context) -> bool:
    return context.given.get("to") == context.game[OPEN_TIDE]


SIGHT = replace(AUDIENCE, when=lambda context: is_unasked(context) and "to" not in context.given)
SIDE = Pick("side", among(Side), when=_replies_to_the_tide)
NOTE = Text("Note")
FACES = Faces("Faces rolled by hand", Tier.D12.sides, when=may_enter_dice)
OMEN = Number("Omen rolled by hand", 1, OMEN_SIDES, when=may_enter_dice, usual=lambda context: ())


def check_hand_rolled(context: Context, pool: Pool, faces: tuple[int, ...], omen: int | None) -> None:
    if faces or omen:
        require_physical_dice(context)
    if faces and len(faces) != pool.size:
        given = counted(len(faces), "face was", "faces were")
        raise Refusal(f"The pool is {counted(pool.size, 'die', 'dice')} ({pool}), and {given} given.")
    if faces and max(faces) > pool.tier.sides:
        raise Refusal(f"A {pool.tier} has no face {max(faces)}.")


def throw(
    context: Context,
    pool: Pool,
    faces: tuple[int, ...],
    omen: int | None,
    myths: tuple[Named, ...] = (),
    *,
    veil: Veil | None,
    **roll: Any,
) -> Rolled:
    """Rolls whatever was not entered by hand, which is already checked. `roll` holds the event's other fields."""
    thrown = faces or tuple(context.dice(pool.tier.sides) for _ in range(pool.size))
    face = omen or context.dice(OMEN_SIDES)
    is_private = bool(veil and veil.seen_by)
    withheld = [each for each in scene_omens(context.game, face) if each.hidden and is_private]
    meanings = [each.meaning.name for each in scene_omens(context.game, face) if each not in withheld]
    meanings += [effect.text for _, effect in in_force(context.game, myths, [Kind.OMEN_FACES]) if face in effect.faces]
    return Rolled(
        pool=pool,
        faces=thrown,
        omen=face,
        consequence=CONSEQUENCES.get(face),
        meanings=tuple(meanings),
        faces_by_hand=bool(faces),
        omen_by_hand=bool(omen),
        myths=myths,
        veil=veil,
        withheld=tuple(each.meaning.name for each in withheld),
        **roll,
    )


def aftermath(game: Game, roll: Rolled) -> Events:
    if roll.veil:
        return
    yield from (OmenFired(meaning=each.meaning) for each in scene_omens(game, roll.omen))
    yield from _rescore_the_opposed(game, roll)
    yield from _move_the_tide(game, roll)


def _rescore_the_opposed(game: Game, reply: Rolled) -> Events:
    """A roll was scored as unopposed. Its first reply adds the difference that being opposed makes."""
    if reply.link.opposed is None:
        return
    number = reply.link.opposed.number
    first = game[ROLLS][number]
    if first.character and first.skill and first.margin is None and len(replies_to(game, number)) == 1:
        difference = first.award(first.marks - reply.marks) - first.award(None)
        yield from practise(game, first.character, first.skill, difference)


def _move_the_tide(game: Game, roll: Rolled) -> Events:
    """The margin goes first, then the Omen."""
    if not (roll.link.tide and roll.link.side):
        return
    tide = game[TIDES][roll.link.tide]
    if roll.margin:
        loser = roll.link.side if roll.margin < 0 else roll.link.side.other
        yield from push(game, loser, abs(roll.margin) // tide.per_step, by_omen=False)
    if side := tide.omen_against(roll.omen):
        yield from push(game, side, 1, by_omen=True)
