"""The cards of checks, attacks, lies and hacks, and the log of them all."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.actions import Action
from domain.core.cast import players_of, reader_for
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Game, numbered
from domain.core.revert import REVERTED
from domain.core.roll_secrecy import Throw
from domain.core.wording import clipped, signed
from domain.games.chrysalis.attacks import Attack, Attacked
from domain.games.chrysalis.checks import Check, Checked
from domain.games.chrysalis.d20 import D20, SIDES, bonuses_on
from domain.games.chrysalis.deception import Deceive, Lied, Suspected
from domain.games.chrysalis.handbook import number_of
from domain.games.chrysalis.overruling import OVERRULED, Overrule, Overruled
from domain.games.chrysalis.pools import Healed, PoolChanged
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, opens
from services.commands.intents import Caller
from services.commands.links import issue_sign_in, sign_in_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign

LINES_LOGGED = 20

CARDS = CardSet()


def sums(die: D20) -> str:
    """Such as "14 +3 Strength = 17"."""
    face = f"natural {die.face}" if die.face in (1, SIDES) else str(die.face)
    bonuses = "".join(f" {signed(amount)} {source}" for source, amount in die.bonuses)
    return face + (bonuses and f"{bonuses} = {die.total}") + (" (entered by hand)" if die.by_hand else "")


def _data(die: D20) -> dict[str, object]:
    return {"face": die.face, "modifier": die.total - die.face, "total": die.total}


def _ending(card: Card, note: str, game: Game) -> tuple[list[Block], tuple[Button, ...]]:
    ruling = game[OVERRULED].get(card.number or 0)
    facts = {"Note": note, "Overruled": str(ruling or "")}
    # The damage of an overruled attack is left off. The ruling's own card shows the corrected damage.
    rest = () if ruling and isinstance(ruling.rolled, Attacked) else card.body
    body = [*(Fact(label, text) for label, text in facts.items() if text), *rest]
    return body, () if ruling else (opens("Overrule", Overrule, id=card.number),)


@CARDS.decorate_card.register
def _check(check: Checked, card: Card, game: Game) -> Card:
    ruling = game[OVERRULED].get(card.number or 0)
    succeeds = ruling.succeeds if ruling else check.succeeds
    verdict = {None: "", True: "Success · ", False: "Failure · "}[succeeds]
    against = f" against {check.difficulty}" if check.difficulty else ""
    body, buttons = _ending(card, check.note, game)
    return replace(
        card,
        title=f"{verdict}{check.die.total}{against} · {check.name}{check.die.rolled and ', ' + check.die.rolled}",
        body=(Fact("d20", sums(check.die)), *body),
        buttons=buttons,
        tone={None: Tone.PLAIN, True: Tone.GOOD, False: Tone.GRAVE}[succeeds],
        data={"roll": _data(check.die) | {"difficulty": check.difficulty, "success": check.succeeds}},
    )


@CARDS.foresee.register
def _foresee_check(command: Check, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    bonuses = bonuses_on(context.game, command.character, command.skill) if command.character else ()
    blocks = [Fact("Rolls", "d20" + "".join(f" {signed(amount)} {source}" for source, amount in bonuses))]
    if command.difficulty:
        difficulty = number_of(context.game, command.difficulty)
        faces = sum(D20(face, "", bonuses, by_hand=False).meets(difficulty) for face in range(1, SIDES + 1))
        blocks.append(Fact(f"Odds against {difficulty}", f"{faces / SIDES:.0%}"))
    return blocks


@CARDS.decorate_card.register
def _attack(event: Attacked, card: Card, game: Game) -> Card:
    body, buttons = _ending(card, event.note, game)
    sides = ((event.attacker, event.attack), (event.defender, event.defence))
    outcome = {"hit": bool(event.damage), "damage": event.damage, "pool": event.pool.lower()}
    ruling = game[OVERRULED].get(card.number or 0)
    reply = opens("Strike back", Attack, Style.PRIMARY, as_=event.defender, target=event.attacker)
    return replace(
        card,
        title=ruling.ruled.told() if ruling else card.title,
        body=(*(Fact(f"{who}, {die.rolled}", sums(die)) for who, die in sides), *body),
        buttons=(reply._replace(meant_for=(reader_for(game, event.defender),)), *buttons),
        tone=Tone.GRAVE if (ruling.succeeds if ruling else event.damage) else Tone.PLAIN,
        calls_on=players_of(game, [event.defender]),
        data={"roll": _data(event.attack) | {"defence": _data(event.defence), **outcome}},
    )


@CARDS.decorate_card.register
def _overruled(event: Overruled, card: Card, game: Game) -> Card:
    rolled = [Fact("As rolled", ruling.rolled.told())] if (ruling := game[OVERRULED].get(event.roll)) else []
    return replace(card, body=(*rolled, *card.body), reply_to=event.roll)


@CARDS.decorate_card.register
def _pool(event: PoolChanged, card: Card, game: Game) -> Card:
    return replace(card, body=(Fact("Note", event.note),) if event.note else ())


@CARDS.decorate_card.register
def _lie(event: Lied, card: Card, game: Game) -> Card:
    sides = ((event.liar, event.lie), (event.target, event.insight))
    return replace(card, body=tuple(Fact(f"{who}, {die.rolled}", sums(die)) for who, die in sides))


@CARDS.foresee.register
def _foresee_lie(command: Deceive, context: Context) -> Sequence[Block]:
    return ["Roll in good faith, at the moment of the lie. Only if it fails is the target told."]


@CARDS.decorate_card.register
def _suspicion(event: Suspected, card: Card, game: Game) -> Card:
    return replace(card, body=(Fact("As", event.target.name),))


class LoggedRoll(Frozen):
    number: int
    told: str
    ruling: str | None
    """What the GM ruled instead, if they overruled it."""
    is_reverted: bool


class RollLog(Frozen):
    rolls: tuple[LoggedRoll, ...]
    """Newest first."""
    sign_in: str | None
    """A one-time link to the audit trail, for a person who asked in chat."""


def _logged(action: Action, game: Game) -> LoggedRoll:
    ruling = game[OVERRULED].get(action.number)
    return LoggedRoll(
        number=action.number,
        told=action.lead.told(),
        ruling=str(ruling) if ruling else None,
        is_reverted=action.number in game[REVERTED],
    )


def _log_line(roll: LoggedRoll) -> Fact:
    told = roll.told + (f" Overruled: {roll.ruling}." if roll.ruling else "")
    return Fact(numbered(roll.number) + (" reverted" if roll.is_reverted else ""), clipped(told, 180))


class ShowLog(Query[RollLog], command="log", who=Who.STORYTELLER):
    """See the latest rolls and heals, hidden rolls included. The site's audit trail has them all."""

    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> RollLog:
        logged = [each for each in campaign.ledger.view.recent if isinstance(each.lead, Throw | Healed)]
        rolls = tuple(_logged(each, context.game) for each in reversed(logged[-LINES_LOGGED:]))
        return RollLog(rolls=rolls, sign_in=issue_sign_in("audit", campaign, caller))

    def card(self, result: RollLog, context: Context, campaign: Campaign, caller: Caller) -> Card:
        lines: list[Block] = [_log_line(each) for each in result.rolls]
        return Card("The roll log", (*(lines or ["Nothing has been rolled of late."]), *sign_in_links(result.sign_in)))
