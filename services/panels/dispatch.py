"""From a tap or a typed line to an answer, whichever adapter brought it. An unfinished order becomes a panel."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from domain.core.actions import Action
from domain.core.asides import Aside
from domain.core.commands import Command, CommandSpec
from domain.core.engine import Code, Context, MissingField, RawCommand, Refusal
from domain.core.engine.context import Discretion
from domain.core.engine.words import words_in
from domain.core.fields import takes_a_file
from domain.core.letters import Letter, readers_for
from domain.core.requests import Deny, still_waiting
from services.cards.controls import CommandControl, Move, PanelControl, read_control
from services.cards.model import Card, Tone, offered, that_fit
from services.commands import gateway, grammar
from services.commands.gateway import Answered, Gateway, Missing, Outcome, Precondition, Refused, Stored
from services.commands.intents import Answer, Caller, Intent, Ordered, Pressed, Typed
from services.commands.prose_or_command import parse_or_do, parse_or_say
from services.commands.queries import Query
from services.panels import drawing, long_cards, state
from services.panels.fields import Fields
from services.panels.previews import stakes_now
from services.panels.state import PANELS, Panel, open_fields
from services.runtime.campaign import Campaign
from services.store.private_store import digest
from services.systems.catalogue import reply_key


def take(campaign: Campaign, caller: Caller, intent: Intent) -> Answer:
    dispatch = _Dispatch(campaign, caller, _key_for(caller, intent))
    try:
        answer = dispatch.take(intent)
    except Refusal as refusal:
        runnable = [offer for offer in refusal.offers if offer.order.values]
        hints = [f"{o.label}: {grammar.spell(o.order, campaign.system.catalogue, dispatch.context)}" for o in runnable]
        answer = replace(refused(refusal), objection="\n".join([refusal.text, *hints]))
    # All that follows a stored action in private is a secret action's card or a draft's.
    answer = replace(answer, confidential=bool(answer.card and (answer.action or dispatch.discretion.needed)))
    if caller.actor.storyteller and answer.confidential and not answer.posted:
        # The Storyteller must be able to tell one strike from another.
        return answer
    return replace(campaign.censored(replace(answer, action=None)), action=answer.action)


def refused(refusal: Refusal) -> Answer:
    card = Card("", (refusal.text,), buttons=that_fit(map(offered, refusal.offers)), tone=Tone.GRAVE)
    return Answer(card, objection=refusal.text, code=refusal.code)


def idempotency_key_for(caller: Caller, intent: Intent) -> str:
    return gateway.idempotency_key_for(caller.actor, _key_for(caller, intent))


def _key_for(caller: Caller, intent: Intent) -> str:
    """A double tap is two interactions, so a panel goes by its own id and submits once."""
    with suppress(Refusal):
        if isinstance(intent, Pressed) and isinstance(control := read_control(intent.control), PanelControl):
            return control.panel
    return caller.delivery


def _leads_of(action: Action, card: Card) -> Card | None:
    """An action that gets no card of its own must still offer its actor what comes next."""
    leads = (
        tuple(each for each in card.all_buttons if not each.is_seldom)
        if action.folds_into and action.lead.leads_on
        else ()
    )
    return Card("What next?", card.body, buttons=leads) if leads else None


class _Unseen(Exception):
    """The command would do something that the person has not been shown."""


class _Dispatch:
    def __init__(self, campaign: Campaign, caller: Caller, key: str) -> None:
        self.campaign, self.caller, self.key = campaign, caller, key
        self.catalogue, self.cards = campaign.system.catalogue, campaign.system.cards
        self.is_late = False
        self.idempotency_key, self.discretion = gateway.idempotency_key_for(caller.actor, key), Discretion()

    @property
    def context(self) -> Context:
        return self.campaign.context(self.caller.actor, discretion=self.discretion)

    def take(self, intent: Intent) -> Answer:
        control = read_control(intent.control) if isinstance(intent, Pressed) else None
        goes_straight_on = isinstance(intent, Ordered) and not intent.opens
        if not goes_straight_on and (earlier := self.campaign.ledger.prepare(self.idempotency_key)):
            return self._stored(earlier)
        self.is_late = not isinstance(intent, Ordered) and intent.is_late
        match intent, control:
            case Typed() as typed, _:
                return self._order(Ordered(self._read(typed), typed.reply_to))
            case Ordered() as ordered, _:
                return self._order(ordered)
            case Pressed() as press, PanelControl() as control:
                return self._tap(control, press)
            case _, CommandControl(order, opens):
                return self._order(Ordered(order, opens=opens or self._is_perilous(order)))
        raise TypeError(intent)

    def _read(self, typed: Typed) -> RawCommand:
        if typed.is_to_be_said:
            return parse_or_say(typed.line, self.catalogue, self.context)
        takes_deeds = self.caller.surface.takes_deeds and self.campaign.system.screen.is_solo(self.campaign.game)
        return (parse_or_do if takes_deeds else grammar.parse)(typed.line, self.catalogue, self.context)

    def _is_perilous(self, order: RawCommand) -> bool:
        """A button was drawn for the game as it stood, and one tap must not kill unseen."""
        return self.catalogue.spec(order.command).is_perilous(order.values, self.campaign.context(self.caller.actor))

    def _order(self, ordered: Ordered) -> Answer:
        spec, values = self.catalogue.spec(ordered.order.command), dict(ordered.order.values)
        page = values.pop(long_cards.PAGE, "")
        if ordered.reply_to and (key := reply_key(spec)):
            values.setdefault(key, str(ordered.reply_to))
        order = RawCommand(spec.name, values)
        asks_first = self.caller.surface.has_controls and spec.asks_first(values, self.context)
        opens = ordered.opens or asks_first or self.is_late
        return self._answer(Missing(order) if opens else self._execute(order), page)

    def _execute(self, order: RawCommand, precondition: Precondition | None = None) -> Outcome:
        return Gateway(self.campaign, self.caller, self.discretion, precondition).execute(
            self.caller.actor, order, self.key
        )

    def _answer(self, outcome: Outcome, page: str = "") -> Answer:
        match outcome:
            case Stored(action):
                return self._stored(action)
            case Answered(query, result):
                card = query.card(result, self.context, self.campaign, self.caller)
                again = str(CommandControl(query.order())) if query.is_live else ""
                return Answer(
                    long_cards.page_of(card, query.order(), page, self.caller.surface), again=again, result=result
                )
            case Refused(code, text, offers):
                raise Refusal(text, *offers, code=code)
            case Missing(order, text=lack, supersedes=supersedes, would_be_public=would_be_public):
                spec, values = self.catalogue.spec(order.command), dict(order.values)
                spec.admit(context := self.context)
                panel = state.opened(self.idempotency_key[:12], spec, values, context)
                panel = panel.model_copy(update={"supersedes": supersedes, "is_late": self.is_late})
                answer = self._show(panel.for_the_table() if would_be_public else panel, spec)
                return (
                    answer if answer.objection or self.caller.surface.has_controls else replace(answer, objection=lack)
                )

    def _show(
        self, panel: Panel, spec: type[CommandSpec], problem: Refusal | None = None, *, warns: bool = False
    ) -> Answer:
        self._sit_at(panel)
        context = self.context
        answer, stakes = drawing.show(panel, spec, context, self.caller.surface, self.cards, problem, warns=warns)
        seen = {"foreseen": stakes, "position": context.game.actions}
        self.campaign.store.put(PANELS, panel.id, panel.model_copy(update=seen))
        return answer

    def _sit_at(self, panel: Panel) -> None:
        self.caller = replace(self.caller, actor=replace(self.caller.actor, venue=panel.venue))

    def _tap(self, control: PanelControl, press: Pressed) -> Answer:
        self._sit_at(before := self._own_panel(control))
        surface, context = self.caller.surface, self.context
        if control.move is Move.CANCEL:
            self.campaign.store.take(PANELS, before.id)
            # On a page the form just closes. A message in chat stays, and must say something.
            return Answer(None if surface.is_a_page else Card("", ("Cancelled. Nothing changed.",)))
        spec, values = self.catalogue.spec(before.command), before.values
        spec.admit(context)
        before = before.revised() if self._has_shifted(before, spec, context) else before
        panel = state.moved(before, spec, control, press, context, surface)
        if open_fields(spec, spec.glance(panel.values, context)) != open_fields(spec, spec.glance(values, context)):
            # A subject gets a panel of its own, so nothing that is written there can be sent for another.
            own_id = digest(f"{panel.id} {self.caller.delivery}")[:12]
            return self._show(state.opened(own_id, spec, panel.values, context), spec)
        is_one_form = spec.is_one_form or (not surface.stepwise and Fields(panel, spec, context, "").are_all_text)
        filled = control.move is Move.FILL and is_one_form
        if not (filled or control.move is Move.SUBMIT):
            return replace(self._show(panel, spec), wants_text=control.move is Move.WRITE)
        if spec.is_proofread and (filled or self._reads_anew(before, panel, spec, context)):
            return self._show(panel, spec)
        if not panel.was_seen_by(control):
            return self._show(panel, spec, warns=True)
        try:
            outcome = self._execute(RawCommand(spec.name, panel.values), partial(self._check_seen, before, context))
        except _Unseen:
            return self._show(panel.revised(), spec, warns=True)
        if isinstance(outcome, Stored) and any(words_in(outcome.action)):
            # The panel may hold a copy of words that can be taken back.
            self.campaign.store.discard(PANELS, panel.id)
        match outcome:
            case Stored() if panel.supersedes:
                close = RawCommand(Deny.name, {"id": str(panel.supersedes), "note": "An edited one took its place."})
                Gateway(self.campaign).execute(self.caller.actor, close, f"{self.key} superseded")
            case Refused(code, text, offers):
                return replace(self._show(panel, spec, Refusal(text, *offers, code=code)), wants_text=False)
            case Missing(would_be_public=True):
                return self._show(panel.for_the_table(), spec)
            case Missing(order, key, text) if order.command == spec.name:
                return replace(self._show(panel, spec, MissingField(key, text)), wants_text=False)
        return self._answer(outcome)

    def _own_panel(self, control: PanelControl) -> Panel:
        panel = self.campaign.store.get(PANELS, control.panel)
        if panel is None:
            raise Refusal("That menu was closed, or has lapsed. Open it again.", code=Code.STALE)
        if panel.owner != self.caller.actor.member:
            raise Refusal("That menu is someone else’s. Open your own.", code=Code.FORBIDDEN)
        return panel

    def _has_shifted(self, panel: Panel, spec: type[CommandSpec], context: Context) -> bool:
        has_moved_on = panel.position != context.game.actions
        return has_moved_on and panel.foreseen != stakes_now(spec, panel.values, context, self.cards)

    def _reads_anew(self, before: Panel, panel: Panel, spec: type[CommandSpec], context: Context) -> bool:
        """A page sends its boxes with the submit button, so the file or its name may not have been shown yet."""
        files = [each for each in spec.parameters if takes_a_file(each.field)]
        was, now = (spec.glance(each.values, context).given for each in (before, panel))
        is_another_file = any(was.get(each.attribute) != now.get(each.attribute) for each in files)
        return is_another_file or before.foreseen != stakes_now(spec, panel.values, context, self.cards)

    def _check_seen(self, panel: Panel, on_arrival: Context, command: Command, context: Context) -> None:
        """Another process may have moved the game on since the tap arrived."""
        if panel.supersedes:
            still_waiting(context, panel.supersedes)
        if context.game.actions != on_arrival.game.actions and self._has_shifted(panel, type(command), context):
            raise _Unseen

    def _stored(self, action: Action) -> Answer:
        if not self.caller.actor.sees(action.audience):
            return Answer(Card(action.lead.receipt), action)
        card = self.campaign.new_card(action, self.campaign.game)
        step = self._next_step(action) or self._own_aside(action) or _leads_of(action, card)
        if action.audience is None:
            return Answer(step, action, posted=card)
        return Answer(
            replace(step, body=(card.title, *card.body, *step.body), data=card.data) if step else card, action
        )

    def _next_step(self, action: Action) -> Card | None:
        context = self.context
        step = self.cards.next_step(action.lead, context)
        if not isinstance(step, RawCommand):
            return step
        query = self.catalogue.spec(step.command).read(step.values, context)
        assert isinstance(query, Query)
        result = query.result(context, self.campaign, self.caller)
        return query.card(result, context, self.campaign, self.caller) if query.is_worth_showing(result) else None

    def _own_aside(self, action: Action) -> Card | None:
        for aside in (event for event in action.events if isinstance(event, Aside)):
            if set(aside.to) & set(readers_for(self.campaign.game, self.caller.actor)):
                return self.campaign.letter_card(Letter(to=self.caller.actor.member, number=action.number, event=aside))
        return None
