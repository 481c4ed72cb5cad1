"""A panel's card: what would happen or what is wrong, above the controls for its fields."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from domain.core.cast import is_a_draft
from domain.core.commands import Command, CommandSpec, Who
from domain.core.engine import Code, Context, MissingField, Named, Refusal
from domain.core.requests import must_ask
from domain.core.wording import listed
from services.cards.card_set import CardSet
from services.cards.controls import Move
from services.cards.model import Block, Button, Card, Fact, Objection, Style, Tone, offered, that_fit
from services.commands.intents import Answer, Surface
from services.panels.fields import Fields
from services.panels.forms import as_a_form
from services.panels.layout import all_at_once
from services.panels.previews import foreseen_for, heading, stakes, worded
from services.panels.state import Panel
from services.panels.steps import step_by_step
from services.panels.widgets import BUTTONS_TO_A_ROW

CHANGED = "Nothing was done yet, as this has changed since you last saw it. Look again, then press once more."


CAME_LATE, RUN_NOW = "This came while I was away, so it has not run.", "Run it now"
NOT_PRIVATE = "You are in private here, but the whole table will see this. Nothing is done until you say so."


ASK = "Ask the Storyteller"


def _may_have_to_ask(spec: type[CommandSpec], context: Context) -> bool:
    """For a form that is unfinished. A draft's player changes it freely."""
    who = context.given.get("character")
    is_own_draft = isinstance(who, Named) and is_a_draft(context.game, who)
    return spec.who is Who.BY_REQUEST and not (context.actor.storyteller or is_own_draft)


def _less_the_values(top: Card, fields: Fields) -> Card:
    """A page has each of them in its field."""
    repeated = {Fact(each.name, worded(each, fields.context)) for each in fields.asked}
    return replace(top, body=tuple(each for each in top.body if each not in repeated))


class Shown(NamedTuple):
    answer: Answer
    stakes: str


def show(
    panel: Panel,
    spec: type[CommandSpec],
    context: Context,
    surface: Surface,
    cards: CardSet,
    problem: Refusal | None = None,
    *,
    warns: bool = False,
) -> Shown:
    verb, was_tried = RUN_NOW if panel.is_late else spec.verb, problem is not None
    foreseen: Sequence[Block] = ()
    try:
        command = spec.read(panel.values, context)
        if isinstance(command, Command) and must_ask(command, context):
            verb = ASK
        foreseen = foreseen_for(command, context, cards)
    except Refusal as refusal:
        problem = problem or refusal
        verb = ASK if _may_have_to_ask(spec, spec.glance(panel.values, context)) else verb
    verb = "Show the table" if panel.leaves_a_private_place else verb
    fields = Fields(panel, spec, context, missing=problem.key if isinstance(problem, MissingField) else "")
    arranged = (step_by_step if surface.stepwise else as_a_form if surface.is_a_page else all_at_once)(fields, surface)
    top = heading(spec, fields.context, cards)
    top = _less_the_values(top, fields) if surface.is_a_page else top
    # A form that is merely unfinished is not yet wrong.
    is_wrong = was_tried or not isinstance(problem, MissingField)
    submit = Button(verb, panel.control(Move.SUBMIT), Style.PLAIN if problem else Style.PRIMARY)
    # With the submit button, Cancel and the way to any text boxes, they must fit one row.
    room = BUTTONS_TO_A_ROW - 2 - bool(arranged.prompt) - len(arranged.doors)
    extras = (*that_fit(map(offered, problem.offers if problem else ())), *top.buttons)[: min(2, room)]
    # If the refusal offers this same command with a confirmation, that button replaces the submit button.
    is_confirming = problem and any(offer.order.command == spec.name and not offer.opens for offer in problem.offers)
    row = extras if is_confirming and extras else (submit, *extras)
    is_brief = surface.is_a_page and (spec.is_brief or spec.usual_keys(fields.context) is not None)
    card = replace(
        top,
        body=(
            *([CHANGED] if warns else [CAME_LATE] if panel.is_late else []),
            *([NOT_PRIVATE] if panel.leaves_a_private_place else []),
            *(() if is_brief else top.body),
            *([(Objection if is_wrong else str)(problem.text)] if problem else foreseen),
        ),
        small_print=top.body if is_brief else (),
        choices=tuple(arranged.widgets),
        prompt=arranged.prompt,
        buttons=(*(arranged.paging or (*row, *arranged.doors)), Button("Cancel", panel.control(Move.CANCEL))),
        tone=Tone.GRAVE if warns else Tone.WAITING,
    )
    unanswered = {
        each.key: options for each, options in fields.chosen.items() if each.attribute not in fields.context.given
    }
    choices = unanswered.get(fields.missing, ())
    advice = f" Choose from {listed((option.label.rstrip('.') for option in choices), 'or')}." if choices else ""
    objection = problem.text + advice if problem else CHANGED if warns else ""
    code = problem.code if problem else Code.STALE if warns else None
    answer = Answer(
        card,
        panel=panel.id,
        is_brief=is_brief,
        again="" if warns else panel.control(Move.SHOW),
        objection=objection,
        code=code,
        wants_text=fields.wait_on_text,
    )
    return Shown(answer, stakes(foreseen, spec, panel.values, context))
