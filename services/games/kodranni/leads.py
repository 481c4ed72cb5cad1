"""Each command is offered where the need for it arises: on the card of the event that raises it."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.cast import CHARACTERS
from domain.core.engine import Context, Game, Named
from domain.games.kodranni.community.fortunes import FORTUNES, Fortune, SetFortune
from domain.games.kodranni.community.mythcraft import CompoundMyth, ToggleEffect
from domain.games.kodranni.community.myths import EffectSet, MythCrafted
from domain.games.kodranni.community.resolution import EchoResolved, ResolveEcho
from domain.games.kodranni.conflict.foes import FoeHarmed
from domain.games.kodranni.conflict.harm import HarmReckoned, Heal
from domain.games.kodranni.rolls.roll_record import Rolled
from domain.games.kodranni.rolls.tide import TideClosed
from domain.games.kodranni.sheet.dying import DYING, BeganDying, Died, Stabilise, Stabilised, the_dying
from domain.games.kodranni.sheet.echoes import ECHOES, INDIVIDUAL, PIVOTAL, EchoBegun, ShareEcho, VetoEcho, carried
from domain.games.kodranni.sheet.exertion import Rest, Rested
from domain.games.kodranni.sheet.skills import Skill
from domain.games.kodranni.weighing.stages import Create
from services.cards.card_set import CardSet, foresee
from services.cards.model import Block, Button, Card, Fact, Style, Tone, opens

HEALING = Skill("Healing")

CARDS = CardSet()


@CARDS.leads_to.register
def _dying(event: BeganDying, game: Game) -> Sequence[Button]:
    return [_stabilise(event.character)] if game[DYING][event.character.id] else []


@CARDS.leads_to.register
def _healing(roll: Rolled, game: Game) -> Sequence[Button]:
    if roll.skill != HEALING:
        return []
    dying = the_dying(game)
    return [_stabilise(dying[0] if len(dying) == 1 else None)] if dying else []


def _stabilise(who: Named | None) -> Button:
    return opens("Stabilise", Stabilise, Style.PRIMARY, character=who)


@CARDS.leads_to.register
def _resolved(event: EchoResolved, game: Game) -> Sequence[Button]:
    return [opens("Shift a Fortune", SetFortune, Style.PRIMARY)] if event.fortune_is_due else []


@CARDS.foresee.register
def _foresee_resolving(command: ResolveEcho, context: Context) -> Sequence[Block]:
    fortunes = ", ".join(f"{each} {context.game[FORTUNES][each]}" for each in Fortune)
    is_pivotal = context.game[ECHOES][command.echo.id].weight == PIVOTAL
    return [*foresee(command, context), *([Fact("Fortunes now", fortunes)] if is_pivotal else [])]


@CARDS.leads_to.register
def _stabilised(event: Stabilised, game: Game) -> Sequence[Button]:
    return [opens("Heal", Heal, character=event.character)]


@CARDS.leads_to.register
def _died(event: Died, game: Game) -> Sequence[Button]:
    legacies = carried(game, event.character) if event.character.id in game[CHARACTERS] else []
    successor = opens("Create a successor", Create)
    if not legacies:
        return [successor]
    return [successor, opens("Take up a Legacy", ShareEcho, echo=legacies[0].named if len(legacies) == 1 else None)]


@CARDS.leads_to.register
def _rested(event: Rested, game: Game) -> Sequence[Button]:
    return [opens("Heal someone", Heal)]


@CARDS.leads_to.register
def _tide_over(event: TideClosed, game: Game) -> Sequence[Button]:
    return [opens("Rest", Rest)]


@CARDS.leads_to.register
def _echo(event: EchoBegun, game: Game) -> Sequence[Button]:
    if event.echo.id not in game[ECHOES]:
        return []
    shared = [opens("Carry it too", ShareEcho, echo=event.echo)] if event.weight > INDIVIDUAL else []
    return [*shared, opens("Veto", VetoEcho, echo=event.echo)]


@CARDS.leads_to.register
def _myth(event: MythCrafted, game: Game) -> Sequence[Button]:
    return [opens("Add an effect", CompoundMyth, myth=event.myth)]


@CARDS.leads_to.register
def _effect(event: EffectSet, game: Game) -> Sequence[Button]:
    return [
        opens("Add an effect", CompoundMyth, myth=event.myth),
        opens("Switch one", ToggleEffect, myth=event.myth),
    ]


@CARDS.decorate_card.register
def _harm(event: HarmReckoned, card: Card, game: Game) -> Card:
    return replace(card, reply_to=event.rolls[-1], tone=Tone.GRAVE if event.points else Tone.PLAIN)


@CARDS.decorate_card.register
def _foe_harmed(event: FoeHarmed, card: Card, game: Game) -> Card:
    return replace(card, reply_to=max(event.rolls, default=None), tone=Tone.GRAVE if event.falls else Tone.PLAIN)


@CARDS.decorate_card.register
def _death(event: Died, card: Card, game: Game) -> Card:
    return replace(card, tone=Tone.GRAVE)
