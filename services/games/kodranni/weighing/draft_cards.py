"""The Weighing at the table: a draft's card, which always shows what is next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import (
    CHARACTERS,
    CharacterEvent,
    Entered,
    Presence,
    is_a_draft,
    players_of,
    plays,
    require,
)
from domain.core.engine import Context, Frozen, Game, Named, Offer, Principal, order, tell
from domain.core.wording import counted, listed
from domain.games.kodranni.sheet.echoes import INDIVIDUAL, AddEcho, ShareEcho
from domain.games.kodranni.sheet.inventory import AddItem
from domain.games.kodranni.weighing.claims import (
    SpeakClaim,
)
from domain.games.kodranni.weighing.drafts import (
    OWN_DRAFT,
    Budget,
    BudgetChanged,
    DraftFoundation,
    DraftFoundations,
    DraftSkill,
    DraftSkills,
)
from domain.games.kodranni.weighing.marks import MarkTarget
from domain.games.kodranni.weighing.stages import (
    Create,
    Describe,
    DiscardDraft,
    DraftRejected,
    Finalise,
    Finalised,
    Passage,
    PassageWritten,
    Readied,
    RejectDraft,
    RollGifts,
    SayReady,
)
from domain.games.kodranni.weighing.wanting import Want
from projections.games.kodranni.sheet import Sheet, sheet_of
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, offered, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.games.kodranni.sheet_facts import abilities, belongings
from services.games.kodranni.weighing.steps import Step, Weighing, unspent_of, weighing_of
from services.runtime.campaign import Campaign

CARDS = CardSet()

_ADVICE = {
    Step.CONCEPT: "write your Concept and your tie",
    Step.BIRTH_OMEN: "roll your Birth Omen",
    Step.GUIDING_HAND: "roll your Guiding Hand",
    Step.FOUNDATIONS: "raise Foundations",
    Step.SEEN: "say who we see, and hear the others’ claims",
    Step.WORD: "spend your Word, before your Skill points",
    Step.SKILLS: "choose Skills (a Word’s bargain can cost 3 or 5)",
    Step.ECHOES: "take on an Echo or two",
}


def _budgets(unspent: Mapping[Budget, int]) -> Fact:
    return Fact("Unspent", listed(counted(left, budget) for budget, left in unspent.items()))


def next_advice(weighing: Weighing) -> Fact:
    if weighing.is_ready:
        return Fact("Next", "the Storyteller has been told that you are ready, and finalises.")
    return Fact("Next", f"{_ADVICE[weighing.due[0]]}." if weighing.due else "say that you are ready.")


def draft_buttons(weighing: Weighing, actor: Principal, without: Sequence[Step] = ()) -> tuple[Button, ...]:
    who = weighing.character
    describe, gifts = opens("Describe", Describe, as_=who), runs("Roll your d20s", RollGifts, as_=who)
    button_for = {
        Step.CONCEPT: describe,
        Step.BIRTH_OMEN: gifts,
        Step.GUIDING_HAND: gifts,
        Step.FOUNDATIONS: opens("Foundations", DraftFoundations, as_=who),
        Step.SEEN: describe,
        Step.WORD: opens("Spend a Word", Want, as_=who),
        Step.SKILLS: opens("Skills", DraftSkills, as_=who),
        Step.ECHOES: opens("Add an Echo", AddEcho, as_=who, weight=INDIVIDUAL),
    }
    first_due = button_for[weighing.due[0]] if weighing.due else None
    steps = dict.fromkeys(button_for[step] for step in weighing.possible if step not in without)
    buttons = [each._replace(style=Style.PRIMARY) if each == first_due else each for each in steps]
    buttons.append(opens("Add an item", AddItem, as_=who))
    if weighing.can_take_legacy:
        buttons.append(opens("Take up a Legacy", ShareEcho, with_=who))
    if actor.storyteller:
        buttons += [opens("Mark", MarkTarget, character=who), opens("Finalise", Finalise, character=who)]
    else:
        ready = runs(SayReady.button, SayReady, Style.PLAIN if weighing.due else Style.PRIMARY, as_=who)
        buttons += [] if weighing.is_ready else [ready]
        buttons += [opens("Make a claim", SpeakClaim, as_=who), opens("Discard", DiscardDraft, Style.DANGER, as_=who)]
    return tuple(buttons)


def draft_card(sheet: Sheet, weighing: Weighing, actor: Principal) -> Card:
    written = [Fact(label, str(text)) for label, text in (*weighing.gifts.items(), *weighing.passages.items())]
    body = (next_advice(weighing), _budgets(weighing.unspent), *abilities(sheet), *belongings(sheet), *written)
    return Card(
        f"The Weighing of {weighing.character}", body, buttons=draft_buttons(weighing, actor), tone=Tone.WAITING
    )


class Draft(Frozen):
    sheet: Sheet
    weighing: Weighing


class ShowDraft(Query[Draft], command="draft show", example="draft", aliases=("draft",)):
    """See your draft, its budgets and what is next."""

    is_live = True
    character: Annotated[Named, replace(OWN_DRAFT, bare=True)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Draft:
        require(context.game, self.character, Presence.DRAFT)
        return Draft(sheet=sheet_of(context.game, self.character), weighing=weighing_of(context.game, self.character))

    def card(self, result: Draft, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return draft_card(result.sheet, result.weighing, context.actor)


@CARDS.next_step.register
def _after_a_step(event: CharacterEvent | Entered, context: Context) -> Card | None:
    who = context.game[CHARACTERS].get(event.character.id)
    if who and is_a_draft(context.game, who) and (context.actor.storyteller or plays(context.game, context.actor, who)):
        return draft_card(sheet_of(context.game, who), weighing_of(context.game, who), context.actor)
    return None


@CARDS.heads(DraftFoundation)
@CARDS.heads(DraftFoundations)
def _foundation_heading(context: Context) -> Card:
    return _with_budgets(Card("Foundations"), context, "1→2 costs 1, and 2→3 costs 2.")


@CARDS.heads(DraftSkill)
@CARDS.heads(DraftSkills)
def _skill_heading(context: Context) -> Card:
    return _with_budgets(Card("Skills"), context, "Ranks 1, 2 and 3 cost 1, 3 and 6 points in all.")


@CARDS.foresee.register
def _foresee_spending(command: DraftFoundations | DraftSkills, context: Context) -> Sequence[Block]:
    events = command.rehearse(context).events
    left = [Fact("Leaving", counted(each.after, each.budget)) for each in events if isinstance(each, BudgetChanged)]
    return [Fact("Then", " ".join(tell(events)) or "nothing changes."), *left]


def _with_budgets(card: Card, context: Context, costs: str) -> Card:
    who = context.given.get("character")
    if who is None or not is_a_draft(context.game, who):
        return card
    return replace(card, body=(costs, _budgets(unspent_of(context.game, who)), *abilities(sheet_of(context.game, who))))


@CARDS.decorate_card.register
def _concept(event: Entered, card: Card, game: Game) -> Card:
    if not is_a_draft(game, event.character):
        return card
    who = event.character
    buttons = (
        runs("Open the draft", ShowDraft, as_=who)._replace(meant_for=players_of(game, [who])),
        opens("Reject", RejectDraft, character=who),
    )
    return replace(card, buttons=buttons)


@CARDS.decorate_letter.register
def _concept_letter(event: PassageWritten, card: Card, game: Game) -> Card:
    who = event.character
    buttons = (runs("Open the draft", ShowDraft, as_=who), opens("Reject", RejectDraft, character=who))
    body = (card.title, *card.body)
    return replace(card, title=f"The Concept for {who}", body=body, buttons=buttons if is_a_draft(game, who) else ())


@CARDS.decorate_letter.register
def _ready(event: Readied, card: Card, game: Game) -> Card:
    who = event.character
    buttons = (runs("Finalise", Finalise, Style.PRIMARY, character=who), runs("Open the draft", ShowDraft, as_=who))
    return replace(card, buttons=buttons if is_a_draft(game, who) else ())


@CARDS.decorate_card.register
def _seen(event: PassageWritten, card: Card, game: Game) -> Card:
    if event.passage is not Passage.SEEN or not is_a_draft(game, event.character):
        return card
    claim = opens("Make a claim", SpeakClaim, Style.PRIMARY, about=event.character)
    return replace(card, title=f"{Passage.SEEN} {event.character}", body=(event.text,), buttons=(claim,))


@CARDS.decorate_letter.register
def _finalised(event: Finalised, card: Card, game: Game) -> Card:
    body = ("The draft is now your sheet, with all that you gave it. You can roll.",)
    return replace(card, body=body, buttons=(offered(Offer("See the sheet", order("sheet", as_=event.character))),))


@CARDS.decorate_letter.register
def _rejected(event: DraftRejected, card: Card, game: Game) -> Card:
    body = ("That draft is closed. Talk it over with the Storyteller, and begin again.",)
    return replace(card, body=body, buttons=(opens("Begin again", Create, Style.PRIMARY),))
