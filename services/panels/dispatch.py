"""The one path from a tap or a typed line to an answer, whichever adapter brought it."""

from contextlib import suppress
from dataclasses import replace

from domain.table.actions import Action
from domain.table.commands import Command, Form
from domain.table.context import Context, Discretion
from domain.table.events import Events
from domain.table.refusal import MissingField, Refusal
from domain.table.requests import decide_or_ask
from domain.table.state import Game
from domain.table.values import Order
from services.cards.action_cards import next_step
from services.cards.controls import Move, PanelControl, read_control
from services.cards.model import Card, Tone, offered, that_fit
from services.commands import grammar
from services.commands.intents import Answer, Caller, Intent, Ordered, Pressed, Typed
from services.panels import drawing, state
from services.panels.fields import Fields
from services.panels.previews import stakes_now
from services.panels.state import PANELS, Panel
from services.runtime.campaign import Campaign, Query
from services.store.vault import digest
from services.systems.catalogue import reply_key


def take(campaign: Campaign, caller: Caller, intent: Intent) -> Answer:
    claim = claim_for(caller, intent)
    earlier = campaign.ledger.prepare(claim)
    context = campaign.context(caller.actor)
    try:
        dispatch = _Dispatch(campaign, caller, context, claim)
        answer = dispatch.stored(earlier) if earlier else dispatch.take(intent)
    except Refusal as refusal:
        runnable = [offer for offer in refusal.offers if offer.order.values]
        hints = [f"{o.label}: {grammar.spell(o.order, campaign.system.catalogue, context)}" for o in runnable]
        answer = replace(refused(refusal), objection="\n".join([refusal.text, *hints]))
    # All that follows a stored action in private is a secret action's card or a draft's.
    return replace(answer, confidential=bool(answer.action) or context.discretion.needed) if answer.card else answer


def refused(refusal: Refusal) -> Answer:
    card = Card("", (refusal.text,), buttons=that_fit(map(offered, refusal.offers)), tone=Tone.GRAVE)
    return Answer(card, objection=refusal.text)


def claim_for(caller: Caller, intent: Intent) -> str:
    """A double tap is two interactions, so a panel claims its own id and submits once."""
    source = caller.delivery
    with suppress(Refusal):
        if isinstance(intent, Pressed) and isinstance(control := read_control(intent.control), PanelControl):
            source = control.panel
    return digest(f"{caller.actor.member} {source}")


class _Shifted(Exception):
    """What a panel would do is no longer what it showed."""


def _progress(game: Game) -> int:
    return game.public_actions + game.secret_actions


def _has_shifted(panel: Panel, form: type[Form], context: Context) -> bool:
    return panel.position != _progress(context.game) and panel.foreseen != stakes_now(form, panel.values, context)


class _Dispatch:
    def __init__(self, campaign: Campaign, caller: Caller, context: Context, claim: str) -> None:
        self.campaign, self.caller, self.context, self.claim = campaign, caller, context, claim
        self.catalogue = campaign.system.catalogue

    def take(self, intent: Intent) -> Answer:
        match intent:
            case Typed(line, reply_to):
                return self._order(Ordered(grammar.parse(line, self.catalogue, self.context), reply_to))
            case Ordered():
                return self._order(intent)
            case Pressed():
                control = read_control(intent.control)
                if isinstance(control, PanelControl):
                    return self._tap(control, intent)
                return self._order(Ordered(control.order, opens=control.opens or self._is_perilous(control.order)))

    def _is_perilous(self, order: Order) -> bool:
        """A button was drawn for the game as it stood, and one tap must not kill unseen."""
        form = self.catalogue.form(order.command)
        return form.is_perilous(form.glance(order.values, replace(self.context, discretion=Discretion())))

    def _order(self, ordered: Ordered) -> Answer:
        form, values = self.catalogue.form(ordered.order.command), dict(ordered.order.values)
        form.admit(self.context)
        if ordered.reply_to and (key := reply_key(form)):
            values.setdefault(key, str(ordered.reply_to))
        try:
            if not ordered.opens:
                return self._run(form, values)
        except MissingField:
            pass
        return self._show(state.opened(self.claim[:12], form, values, self.context), form)

    def _show(self, panel: Panel, form: type[Form], problem: Refusal | None = None, *, warns: bool = False) -> Answer:
        answer, stakes = drawing.show(panel, form, self.context, self.caller.surface, problem, warns=warns)
        seen = {"foreseen": stakes, "position": _progress(self.context.game)}
        self.campaign.vault.put(PANELS, panel.id, panel.model_copy(update=seen))
        return answer

    def _tap(self, control: PanelControl, press: Pressed) -> Answer:
        vault, surface = self.campaign.vault, self.caller.surface
        before = vault.get(PANELS, control.panel)
        if before is None:
            raise Refusal("That menu was closed, or has lapsed. Open it again.")
        if before.owner != self.caller.actor.member:
            raise Refusal("That menu is someone else’s. Open your own.")
        if control.move is Move.CANCEL:
            vault.take(PANELS, before.id)
            return Answer(Card("", ("Cancelled. Nothing changed.",)))
        form = self.catalogue.form(before.command)
        form.admit(self.context)
        before = before.revised() if _has_shifted(before, form, self.context) else before
        panel = state.moved(before, form, control, press, self.context, surface)
        filled = (
            control.move is Move.FILL and not surface.stepwise and Fields(panel, form, self.context, "").are_all_text
        )
        if not (filled or control.move is Move.SUBMIT):
            return replace(self._show(panel, form), wants_text=control.move is Move.WRITE)
        if not panel.was_seen_by(control):
            return self._show(panel, form, warns=True)
        try:
            return self._run(form, panel.values, before)
        except _Shifted:
            self.context = replace(self.context, game=self.campaign.game)
            return self._show(panel.revised(), form, warns=True)
        except Refusal as refusal:
            return replace(self._show(panel, form, refusal), wants_text=False)

    def _run(self, form: type[Form], values: dict[str, str], seen: Panel | None = None) -> Answer:
        if issubclass(form, Query):
            result = form.read(values, self.context).answer(self.context, self.campaign, self.caller)
            return self._order(result) if isinstance(result, Ordered) else Answer(result)
        assert issubclass(form, Command)

        def decide(game: Game) -> Events:
            context = replace(self.context, game=game)
            # Another process may have moved the game on since the tap arrived.
            if seen and _progress(game) != _progress(self.context.game) and _has_shifted(seen, form, context):
                raise _Shifted
            context = replace(context, dice=self.campaign.dice)
            return decide_or_ask(form.read(values, context), context)

        return self.stored(self.campaign.ledger.append(self.claim, self.caller.actor.member, decide))

    def stored(self, action: Action) -> Answer:
        game = self.campaign.game
        if not self.caller.actor.sees(action.audience):
            return Answer(Card(action.events[0].receipt), action)
        card, step = self.campaign.card_for(action, game), next_step(action.events[0], replace(self.context, game=game))
        if action.audience is None:
            return Answer(step, action, posted=card)
        return Answer(replace(step, body=(card.title, *step.body), data=card.data) if step else card, action)
