"""Throwing a pool, and what follows from any roll, whether a character's or an NPC's."""

from typing import Any

from domain.core.engine import Context, Events, Game, Named, Refusal
from domain.core.fields import Faces, Number, Text
from domain.core.roll_secrecy import Veil, may_enter_dice, require_physical_dice
from domain.core.wording import counted
from domain.games.kodranni.community.myths import Kind, in_force
from domain.games.kodranni.rolls.omens import CONSEQUENCES, OMEN_SIDES, OmenFired, scene_omens
from domain.games.kodranni.rolls.pool import Pool, Tier
from domain.games.kodranni.rolls.roll_record import Rolled, rescore_the_opposed
from domain.games.kodranni.rolls.tide_links import move_the_tide

NOTE = Text("Note")
FACES = Faces("Faces rolled by hand", Tier.D12.sides, when=may_enter_dice, seldom=True)
OMEN = Number("Omen rolled by hand", 1, OMEN_SIDES, when=may_enter_dice, seldom=True, usual=lambda context: ())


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
    """Rolls whatever was not entered by hand. `roll` holds the event's other fields."""
    check_hand_rolled(context, pool, faces, omen)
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
    yield from rescore_the_opposed(game, roll)
    yield from move_the_tide(game, roll)
