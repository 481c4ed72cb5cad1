"""The founding, a step at a time: as a private card in chat, and as a page."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from domain.core.campaign import SESSION
from domain.core.commands import CommandSpec, Parameter, Who
from domain.core.engine import Context, Frozen, Named, RawCommand, Refusal, order
from domain.core.fields import Number, never
from domain.core.wording.prose import SmallPrint
from domain.games.kodranni.community.hidden_places import PlaceHidden
from domain.games.kodranni.founding.groundwork import (
    DescribeLife,
    GroundworkLaid,
    LockSpectrum,
    NamePerson,
    SetStrain,
    entries_with,
)
from domain.tools.world.moving import STRAIN, labelled
from projections.site import Page
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Fact, Style, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.games.kodranni.desk_cards import fortune_levels
from services.games.kodranni.founding.steps import (
    INVITING_STEP,
    MOST_SHOWN,
    SEEDS_STEP,
    STEPS,
    caption_of,
    step_to_resume,
)
from services.runtime.campaign import Campaign
from services.systems.system import MemberPage

CARDS = CardSet()


class Progress(Frozen):
    step: int
    question: str
    written: tuple[str, ...]


class ShowFounding(Query[Progress], command="founding show", who=Who.STORYTELLER, aliases=("founding",)):
    """Found the community in nine private steps. It resumes where you left it, and any step can be skipped."""

    button = "Found the community"
    screened = True
    step: Annotated[
        int, Number("Step", SEEDS_STEP, INVITING_STEP, bare=True, suggest=lambda t: step_to_resume(t.game), when=never)
    ]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Progress:
        step = STEPS[self.step]
        return Progress(
            step=self.step, question=step.question, written=tuple(each.name for each in step.written(context.game))
        )

    def card(self, result: Progress, context: Context, campaign: Campaign, caller: Caller) -> Card:
        step, game = STEPS[self.step], context.game
        written = (
            Fact(each.name, " · ".join(map(str, each.lines))) if each.lines else each.name
            for each in step.written(game)[-MOST_SHOWN:]
        )
        add = [opens(step.form.button, step.form, Style.PRIMARY)] if step.form else []
        turns = (
            runs(label, ShowFounding, step=self.step + by)
            for label, by in (("Back", -1), ("Next", 1))
            if self.step + by in range(len(STEPS))
        )
        body = (SmallPrint(caption_of(self.step)), step.hint, *written)
        return Card(step.question, body, buttons=(*add, *step.buttons(game), *turns))


@CARDS.next_step.register
def _laid(event: GroundworkLaid, context: Context) -> RawCommand | None:
    is_one_answer = event.step in (LockSpectrum.step, DescribeLife.step)
    return _during_the_founding(event.step + is_one_answer, context)


@CARDS.next_step.register
def _hidden(event: PlaceHidden, context: Context) -> RawCommand | None:
    return _during_the_founding(NamePerson.step + 1, context)


def _during_the_founding(step: int, context: Context) -> RawCommand | None:
    return None if context.game[SESSION].number else order(ShowFounding.name, step=step)


class Form(NamedTuple):
    """A command's text fields, set in the page itself."""

    title: str
    button: Button
    boxes: Sequence[Parameter]
    texts: Mapping[str, str]


def _form(spec: type[CommandSpec], context: Context, title: str = "", **given: object) -> Form:
    boxes = [each for each in spec.parameters if each.key not in given]
    texts = {each.key: each.suggestion(context) or "" for each in boxes}
    return Form(title, runs(spec.verb, spec, Style.PRIMARY, **given), boxes, texts)


def _draw(context: Context, query: Mapping[str, str]) -> Page:
    if not context.actor.storyteller:
        raise Refusal("This is for the Storyteller alone.")
    game = context.game
    number = {str(n): n for n in range(len(STEPS))}.get(query.get("step", ""), step_to_resume(game))
    step = STEPS[number]
    forms, buttons, written = [_form(step.form, context)] if step.form else [], step.buttons(game), step.written(game)
    if number == SetStrain.step:
        lifelines = (each for each in entries_with(game, STRAIN) if not labelled(each.secret, STRAIN))
        forms, buttons = [_form(SetStrain, context, each.name, name=Named(each.id, "")) for each in lifelines], []
    is_fortunes = number == INVITING_STEP - 1
    shown = {
        "actor": context.actor,
        "way": [(each.name, bool(each.written(game))) for each in STEPS],
        "number": number,
        "caption": caption_of(number),
        "step": step,
        "forms": forms,
        "offers": [] if is_fortunes else buttons,
        "written": [] if is_fortunes else written,
        "levels": fortune_levels(game) if is_fortunes else (),
    }
    return Page("Founding", "kodranni/founding.html", shown)


FOUNDING_PAGE = MemberPage(
    "Founding", _draw, lambda game, actor: actor.storyteller and not game[SESSION].number, [ShowFounding]
)
