"""The Weighing at the table: a draft's card, which always shows what is next, and the cards of claims."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from domain.kodranni.claims import (
    CLAIMS,
    AcceptClaim,
    ClaimAdvanced,
    ClaimSpoken,
    MarkTarget,
    RefuseClaim,
    SecondClaim,
    SpeakClaim,
    Stage,
)
from domain.kodranni.drafts import OWN_DRAFT, Budget, DraftFoundation, DraftSkill
from domain.kodranni.echoes import AddEcho, ShareEcho
from domain.kodranni.inventory import AddItem
from domain.kodranni.wanting import Want
from domain.kodranni.weighing import (
    BirthOmen,
    Describe,
    Finalise,
    Gift,
    GuidingHand,
    RejectDraft,
)
from domain.table.cast import CHARACTERS, PRESENCE, CharacterEvent, Entered, Presence, players_of, plays, require
from domain.table.context import Context
from domain.table.prose import counted, listed
from domain.table.state import Game
from domain.table.values import Frozen, Named, Principal
from projections.kodranni.sheet import Sheet, sheet_of
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Fact, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.kodranni.sheet_facts import abilities, belongings
from services.kodranni.weighing_steps import Step, Weighing, unspent_of, weighing_of
from services.panels.previews import heading_by_default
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
    return Fact("Next", f"{_ADVICE[weighing.due[0]]}." if weighing.due else "the Storyteller finalises.")


def draft_buttons(weighing: Weighing, actor: Principal, without: Collection[Step] = ()) -> tuple[Button, ...]:
    who = weighing.character
    describe = opens("Describe", Describe, as_=who)
    button_for = {
        Step.CONCEPT: describe,
        Step.BIRTH_OMEN: runs(Gift.BIRTH_OMEN, BirthOmen, as_=who),
        Step.GUIDING_HAND: runs(Gift.GUIDING_HAND, GuidingHand, as_=who),
        Step.FOUNDATIONS: opens("Foundations", DraftFoundation, as_=who),
        Step.SEEN: describe,
        Step.WORD: opens("Spend a Word", Want, as_=who),
        Step.SKILLS: opens("Skills", DraftSkill, as_=who),
        Step.ECHOES: opens("Add an Echo", AddEcho, as_=who),
    }
    first_due = button_for[weighing.due[0]] if weighing.due else None
    steps = dict.fromkeys(button_for[step] for step in weighing.possible if step not in without)
    buttons = [each._replace(style=Style.PRIMARY) if each == first_due else each for each in steps]
    buttons += [opens("Add an item", AddItem, as_=who), opens("Make a claim", SpeakClaim, as_=who)]
    if weighing.can_take_legacy:
        buttons.append(opens("Take up a Legacy", ShareEcho, with_=who))
    if actor.storyteller:
        buttons += [opens("Mark", MarkTarget, character=who), opens("Finalise", Finalise, character=who)]
    return tuple(buttons)


def draft_card(sheet: Sheet, weighing: Weighing, actor: Principal) -> Card:
    written = [Fact(passage, text) for passage, text in weighing.passages.items()]
    body = (next_advice(weighing), _budgets(weighing.unspent), *abilities(sheet), *belongings(sheet), *written)
    return Card(
        f"The Weighing of {weighing.character}", body, buttons=draft_buttons(weighing, actor), tone=Tone.WAITING
    )


class Draft(Frozen):
    sheet: Sheet
    weighing: Weighing


class ShowDraft(Query[Draft], command="draft show", example="draft", aliases=("draft",)):
    """See your draft, its budgets and what is next."""

    character: Annotated[Named, replace(OWN_DRAFT, bare=True)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Draft:
        require(context.game, self.character, Presence.DRAFT)
        return Draft(sheet=sheet_of(context.game, self.character), weighing=weighing_of(context.game, self.character))

    def card(self, result: Draft, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return draft_card(result.sheet, result.weighing, context.actor)


def _is_draft(game: Game, who: Named) -> bool:
    return game[PRESENCE].get(who.id) is Presence.DRAFT


@CARDS.next_step.register
def _after_a_step(event: CharacterEvent | Entered, context: Context) -> Card | None:
    who = context.game[CHARACTERS].get(event.character.id)
    if who and _is_draft(context.game, who) and (context.actor.storyteller or plays(context.game, context.actor, who)):
        return draft_card(sheet_of(context.game, who), weighing_of(context.game, who), context.actor)
    return None


@CARDS.heads(DraftFoundation)
def _foundation_heading(context: Context) -> Card:
    return _with_budgets(heading_by_default(DraftFoundation, context), context, "1→2 costs 1, and 2→3 costs 2.")


@CARDS.heads(DraftSkill)
def _skill_heading(context: Context) -> Card:
    return _with_budgets(
        heading_by_default(DraftSkill, context), context, "Ranks 1, 2 and 3 cost 1, 3 and 6 points in all."
    )


def _with_budgets(card: Card, context: Context, costs: str) -> Card:
    who = context.given.get("character")
    if who is None or not _is_draft(context.game, who):
        return card
    return replace(card, body=(costs, _budgets(unspent_of(context.game, who)), *abilities(sheet_of(context.game, who))))


@CARDS.decorate_card.register
def _concept(event: Entered, card: Card, game: Game) -> Card:
    if not _is_draft(game, event.character):
        return card
    who = event.character
    buttons = (
        runs("Open the draft", ShowDraft, as_=who)._replace(meant_for=players_of(game, [who])),
        opens("Make a claim", SpeakClaim, about=who),
        opens("Reject", RejectDraft, character=who),
    )
    return replace(card, buttons=buttons)


@CARDS.decorate_card.register
def _claim(event: ClaimSpoken, card: Card, game: Game) -> Card:
    if card.number is None or (claim := game[CLAIMS].get(card.number)) is None:
        return card
    number, refuse = card.number, runs("Refuse", RefuseClaim, Style.DANGER, id=card.number)
    buttons = {
        Stage.SPOKEN: (runs("Second it", SecondClaim, Style.PRIMARY, id=number), refuse),
        Stage.SECONDED: (runs("Accept", AcceptClaim, Style.PRIMARY, id=number), refuse),
    }.get(claim.stage, ())
    title, body = (
        f"{event.speaker} speaks of {event.about}",
        (f"“{event.text}”", f"The claim is {claim.stage}."),
    )
    return replace(card, title=title, body=body, buttons=buttons, tone=Tone.WAITING if buttons else Tone.PLAIN)


@CARDS.leads_to.register
def _accepted(event: ClaimAdvanced, game: Game) -> Sequence[Button]:
    if event.stage is not Stage.ACCEPTED:
        return []
    spend = [opens("Spend the Word", Want, as_=event.word_for)] if event.word_for else []
    return [opens("Mark the target", MarkTarget, Style.PRIMARY, character=event.about), *spend]
