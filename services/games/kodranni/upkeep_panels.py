"""Panels that must show what is at stake: Harm before its track is chosen, and a leap in time before it is rolled."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from domain.core.cast import party
from domain.core.engine import Context, Game, Named, Refusal
from domain.core.wording import counted, listed
from domain.games.kodranni.conflict.foes import FOES
from domain.games.kodranni.conflict.harm import Harm, harm_from, protection_worn
from domain.games.kodranni.degrade import Degrade, least_practised, skills_lost
from domain.games.kodranni.rolls.exchanges import exchange, shortfall
from domain.games.kodranni.rolls.omens import OMEN_SIDES
from domain.games.kodranni.sheet.foundations import PHYSICAL
from domain.games.kodranni.sheet.skills import TRAINING
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, Fact, facts
from services.games.kodranni.rulings import harm_in_brief, reputations
from services.panels.previews import heading_by_default

CARDS = CardSet()


def _takes(who: Named, short: int, context: Context) -> str:
    """Until a track is chosen, it is not known whether armour counts."""
    if "track" in context.given:
        return f"{who} takes {harm_from(short, context.given.get('protection', 1))}"
    through = harm_from(short, protection_worn(context.game, who))
    return f"{who} takes {short}" + (f", or {through} through armour" if through != short else "")


def _points(game: Game, who: Named, short: int) -> Fact:
    worn = protection_worn(game, who)
    through = f"{harm_from(short, worn)} if physical, through armour (÷{worn}); " if worn > 1 else ""
    return Fact("Points", f"{through}{short}{' otherwise' if worn > 1 else ''}, as {who} fell {short} short")


@CARDS.heads(Harm)
def _harm_heading(context: Context) -> Card:
    game, given, card = context.game, context.given, heading_by_default(Harm, context)
    if (who := given.get("character")) is None:
        return card
    body: list[Block] = [*card.body[1:], *facts({"Harm so far": harm_in_brief(game, who)})]
    involved = [] if who.id in game[FOES] else [who]
    title = f"{who} takes {given['points']}" if "points" in given else f"Harm {who}"
    with suppress(Refusal):
        if source := given.get("source"):
            involved += [roll.character for roll in exchange(game, source).values() if roll.character]
            if "points" not in given:
                short = max(0, shortfall(exchange(game, source).values(), who))
                title, body = _takes(who, short, context), [*body, _points(game, who, short)]
    if "track" in given and given["track"] not in PHYSICAL:
        body += reputations(game, {each.id: each for each in involved}.values())
    return replace(card, title=title, body=tuple(body))


@CARDS.foresee.register
def _at_stake(command: Degrade, context: Context) -> Sequence[Block]:
    game = context.game
    command.rehearse(context)

    def at_risk(who: Named) -> str:
        training = game[TRAINING.of(who)]
        return listed(f"{skill} {training[skill].rank}" for skill in least_practised(game, who)) or "nothing"

    chances = Counter(skills_lost(omen, command.leap) for omen in range(1, OMEN_SIDES + 1))
    odds = (f"{counted(lost, 'Skill') if lost else 'none'} {100 * n // OMEN_SIDES}%" for lost, n in chances.items())
    return [
        *(Fact(f"At risk for {who}", at_risk(who)) for who in command.only or party(game)),
        Fact("Each loses", " · ".join(odds)),
        "A Skill that fades loses its Practice, and a rank.",
    ]
