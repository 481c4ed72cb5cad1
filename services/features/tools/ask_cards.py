"""The card that asks for a roll, and the shortcut that its button runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.absence import present
from domain.core.asks import (
    ASKS,
    MOST_ASKED,
    WITHDRAWN_ASKS,
    Asked,
    awaited,
    one_of_the_asked,
    open_asks,
    responses,
    standing_ask,
    still_to_roll,
)
from domain.core.cast import Presence, acting, characters, players_of, plays, reader_for
from domain.core.engine import Context, Game, MissingField, Named, RawCommand, numbered
from domain.core.engine.values import token
from domain.core.fields import ActionNumber, Pick, never, on_or_off
from domain.core.reminders import Reminded
from domain.core.requests import waiting
from domain.core.roll_secrecy import Sight
from domain.core.wording import Option, listed
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, facts, runs
from services.cards.request_cards import decision_buttons
from services.commands.intents import Ordered
from services.commands.queries import Shortcut
from services.runtime.campaign import Campaign

CARDS = CardSet()


def _character_awaited(context: Context) -> Named | None:
    rollers = awaited(context, context.given.get("ask", 0))
    return next((who for who in rollers if plays(context.game, context.actor, who)), None)


def _characters_awaited(context: Context) -> Sequence[Option[Named]]:
    rollers = awaited(context, context.given.get("ask", 0))
    return [each.offered_if(each.value in rollers) for each in characters(Presence.PLAYING)(context)]


def _latest_ask(context: Context) -> int | None:
    return next((option.value for option in open_asks(context)), None)


class AnswerAsk(Shortcut, command="answer", example="answer 7"):
    """Make a roll that the Storyteller has asked you for."""

    verb = "Roll"
    sign = "🎲"
    ask: Annotated[int, ActionNumber("request for a roll", open_asks, bare=True, key="id", suggest=_latest_ask)]
    character: Annotated[
        Named | None, replace(acting(Presence.PLAYING), options=_characters_awaited, suggest=_character_awaited)
    ] = None
    adjust: Annotated[bool, Pick("See the roll’s menu first", on_or_off, when=never)] = False

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        ask = standing_ask(context.game, self.ask)
        who = one_of_the_asked(context.game, self.ask, self.character or self._whoever_has_rolled(context, ask))
        spec, is_hidden = campaign.system.catalogue[ask.wanted.command], ask.sight is not Sight.PUBLIC
        context.confide(is_hidden)
        note = " · ".join(filter(None, [ask.label, ask.stakes if is_hidden else ""]))
        values = {**ask.wanted.values, "asked": str(self.ask), "as": token(who), "note": note}
        values = {key: text for key, text in values.items() if text}
        # A hidden request's card does not say what the roll is for, so the player sees its menu before rolling.
        shows_first = self.adjust or is_hidden or spec.is_perilous(values, context)
        return Ordered(RawCommand(spec.name, values), opens=shows_first and who in awaited(context, self.ask))

    def _whoever_has_rolled(self, context: Context, ask: Asked) -> Named | None:
        """Finds the character even after they have rolled, so that a second press is told that they already have."""
        if context.actor.storyteller and awaited(context, self.ask):
            raise MissingField("as", "The players roll for themselves. To roll for one of them, choose the character.")
        return next(
            (who for who in ask.who if context.actor.storyteller or plays(context.game, context.actor, who)), None
        )


@CARDS.decorate_card.register
def ask_card(ask: Asked, card: Card, game: Game) -> Card:
    is_open = ask.sight is Sight.PUBLIC
    stated = {"For": ask.label, "At stake": ask.stakes} if is_open else {}
    stated["In reply to"] = numbered(to) if (to := ask.replies_to()) else ""
    card = replace(card, body=tuple(facts(stated)), reply_to=to)
    if card.number is None or card.number not in game[ASKS]:
        return card
    done = responses(game, card.number)
    results = [done[who.id] for who in ask.who if who.id in done and is_open]
    rolled = listed((who for who in ask.who if who.id in done and not is_open), most=MOST_ASKED)
    body: list[Block] = [*card.body, *(Fact(numbered(number), str(result)) for number, result in results)]
    body += [Fact("Rolled", rolled)] if rolled else []
    if not (rollers := still_to_roll(game, card.number)):
        ending = "The call is withdrawn." if game[WITHDRAWN_ASKS][card.number] else "Nobody else can roll."
        return replace(card, body=(*body, "Everyone has rolled." if len(done) == len(ask.who) else ending))
    here = present(game, rollers)
    away = [each for each in rollers if each not in here]
    adjust = runs("Roll with options", AnswerAsk, id=card.number, adjust=True)._replace(sign="🎛️")
    buttons = (runs("Roll", AnswerAsk, Style.PRIMARY, id=card.number), *([adjust] if is_open else []))
    return replace(
        card,
        body=(*body, *facts({"Waiting for": listed(here, most=MOST_ASKED), "Away": listed(away, most=MOST_ASKED)})),
        buttons=tuple(_for_the_rollers(each, game, rollers) for each in buttons),
        tone=Tone.WAITING,
        calls_on=players_of(game, rollers),
    )


@CARDS.decorate_card.register
def _reminder(event: Reminded, card: Card, game: Game) -> Card:
    asked = waiting(game).get(event.of) or (game[ASKS][event.of] if still_to_roll(game, event.of) else None)
    if asked is None:
        return replace(card, reply_to=event.of)
    roll = _for_the_rollers(runs("Roll", AnswerAsk, Style.PRIMARY, id=event.of), game, event.rollers)
    buttons = (roll,) if event.rollers else decision_buttons(event.of)
    return replace(card, body=(asked.told(),), buttons=buttons, reply_to=event.of, tone=Tone.WAITING)


def _for_the_rollers(button: Button, game: Game, rollers: Sequence[Named]) -> Button:
    return button._replace(meant_for=tuple(reader_for(game, who) for who in rollers))
