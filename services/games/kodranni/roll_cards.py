"""The card of a roll."""

from dataclasses import replace

from domain.core.campaign import PREFERENCES, AiMode
from domain.core.cast import players_of
from domain.core.engine import Game, numbered
from domain.core.publicity.portraits import PORTRAIT
from domain.core.publicity.striking import STRUCK_PICTURES
from domain.core.wording import counted, listed
from domain.games.kodranni.conflict.harm import Harm
from domain.games.kodranni.conflict.roster import KeepFoe
from domain.games.kodranni.rolls.pool import LEAST_MARK
from domain.games.kodranni.rolls.roll_record import ROLLS, Opposed, Rolled, replies_to
from domain.games.kodranni.rolls.tide import OPEN_TIDE, TIDES
from domain.games.kodranni.rolls.tide_links import LinkExchange
from domain.tools.ai.commands import AskTheAi
from services.cards.card_set import CardSet
from services.cards.model import (
    Block,
    Button,
    Card,
    DicePicture,
    Die,
    Fact,
    LaterVerdict,
    Picture,
    Style,
    Thrown,
    Verdict,
    facts,
    opens,
    runs,
    that_fit,
)
from services.games.kodranni.ai.moves import CONSEQUENCE
from services.games.kodranni.odds import sums
from services.games.kodranni.roll_buttons import Again, Oppose, Why

CARDS = CardSet()


def verdict(reply: Rolled) -> str:
    assert reply.link.opposed
    winner = reply.name if (margin := reply.margin or 0) > 0 else reply.link.opposed.name
    return f"{winner} wins by {abs(margin)}" if margin else "A tie"


def _verdicts(roll: Rolled, number: int, game: Game) -> list[Block]:
    """One for each exchange that the roll is part of, as the reply or as the roll that was opposed."""
    others = [(roll, roll.link.opposed)] if roll.link.opposed else []
    for each in replies_to(game, number) if number in game[ROLLS] else ():
        reply = game[ROLLS][each]
        others.append((reply, Opposed(each, reply.name, reply.marks)))
    return [
        (Verdict if reply is roll else LaterVerdict)(verdict(reply), _marks_of(other, has_won=other.marks > roll.marks))
        for reply, other in others
    ]


def _marks_of(other: Opposed, *, has_won: bool) -> str:
    """The verdict has just named the winner."""
    return f"{'with' if has_won else f'{other.name} has'} {counted(other.marks, 'Mark')} in {numbered(other.number)}"


def _buttons(roll: Rolled, number: int, game: Game) -> list[Button]:
    may_link = roll.link.opposed and not roll.link.tide and 0 < game[OPEN_TIDE] < number
    return [
        runs("Oppose", Oppose, Style.PRIMARY, id=number)._replace(
            not_for=players_of(game, filter(None, [roll.character]))
        ),
        runs("Again", Again, id=number),
        *([runs(LinkExchange.caption(), LinkExchange, id=number)] if may_link else []),
        opens("Harm", Harm, from_=number),
        runs("Why this pool?", Why, id=number)._replace(is_seldom=True),
        *(that_fit([opens(KeepFoe.caption(), KeepFoe, name=roll.name)]) if roll.npc else ()),
    ]


def _picture(roll: Rolled, dice: tuple[Die, ...], game: Game) -> Picture:
    portrait = game[PORTRAIT][roll.character.id] if roll.character else ""
    shown = "" if portrait in game[STRUCK_PICTURES] else portrait
    faces = ", ".join(map(str, roll.faces))
    alt_text = f"{roll.name} rolls {roll.pool}: {faces}, for {counted(roll.marks, 'Mark')}, with Omen {roll.omen}."
    return Picture(alt_text, DicePicture(roll.pool.tier.sides, dice, roll.omen, bool(roll.flags), shown))


def _for_the_omen(roll: Rolled, number: int, game: Game) -> list[Button]:
    if not roll.flags or number < 0 or game[PREFERENCES].ai is AiMode.OFF:
        return []
    asked = {"text": "A Consequence", "about-card": number, "ai-move": CONSEQUENCE}
    return [runs("Suggest a Consequence", AskTheAi, **asked)._replace(storyteller_only=True)]


@CARDS.decorate_card.register
def _result(rolled: Rolled, card: Card, game: Game) -> Card:
    number, hand = card.number or 0, " (entered by hand)"
    # It may have been linked to the Tide since.
    roll = game[ROLLS].get(number, rolled)
    dice = tuple(Die(face, face >= LEAST_MARK) for face in roll.faces)
    tide = game[TIDES].get(roll.link.tide or 0)
    remarks = {
        "Tagged": listed(f"“{tag}”" for tag in (roll.echo, *roll.myths) if tag),
        "On the Tide": f"for {tide.name_of(roll.link.side)}" if tide and roll.link.side else "",
        "Note": roll.note,
        "Pool": sums(roll.pool) if roll.veil else "",
    }
    body = (
        *_verdicts(roll, number, game),
        Thrown(f"{roll.pool}{hand}" if roll.faces_by_hand else str(roll.pool), dice),
        Fact(f"Omen{hand}" if roll.omen_by_hand else "Omen", " · ".join([str(roll.omen), *roll.flags])),
        *facts(remarks),
    )
    shown = {"pool": roll.pool.size, "tier": roll.pool.tier.sides, "faces": list(roll.faces), "marks": roll.marks}
    return replace(
        card,
        title=f"{counted(roll.marks, 'Mark')} · {roll.name}{roll.attempt and ', ' + roll.attempt}",
        body=(*body, *card.body),
        buttons=(*_buttons(roll, number, game), *_for_the_omen(roll, number, game), *card.buttons),
        more=(runs("Oppose", Oppose, id=number),) if roll.veil and not roll.veil.seen_by else (),
        reply_to=roll.link.to,
        picture=_picture(roll, dice, game),
        data={"roll": shown | {"omen": roll.omen, "margin": roll.margin}},
    )
