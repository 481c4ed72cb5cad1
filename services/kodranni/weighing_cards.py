"""The Weighing at the table: a draft's card, which always shows what is next, and the cards of claims."""

from collections.abc import Sequence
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
from domain.kodranni.drafts import OWN_DRAFT, UNSPENT, Budget, DraftFoundation, DraftSkill, foundation_cost
from domain.kodranni.echoes import MOST_IN_A_DRAFT, AddEcho, ShareEcho, carried
from domain.kodranni.foundations import RATINGS, Foundation
from domain.kodranni.inventory import AddItem
from domain.kodranni.wanting import Want
from domain.kodranni.weighing import (
    GIFTS,
    PASSAGES,
    BirthOmen,
    Describe,
    Finalise,
    Gift,
    GuidingHand,
    Passage,
    RejectDraft,
)
from domain.table.cast import CHARACTERS, PRESENCE, CharacterEvent, Entered, Presence, cast, players_of, plays, require
from domain.table.context import Context
from domain.table.prose import counted, listed
from domain.table.state import Game
from domain.table.values import Named
from projections.kodranni.sheet import sheet_of
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Fact, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.kodranni.sheet_facts import abilities, belongings
from services.panels.previews import heading_by_default
from services.runtime.campaign import Campaign

CARDS = CardSet()


def _budgets(game: Game, who: Named) -> Fact:
    return Fact("Unspent", listed(counted(game[UNSPENT.of(who)][budget], budget) for budget in Budget))


def _steps(game: Game, who: Named) -> list[tuple[Button, str]]:
    """Every step still open, in the order of the Weighing, with its advice if it is still to be done."""
    unspent, passages, gifts = game[UNSPENT.of(who)], game[PASSAGES.of(who)], game[GIFTS.of(who)]
    ratings = [game[RATINGS.of(who)][each] for each in Foundation]
    cheapest = min((foundation_cost(r + 1) - foundation_cost(r) for r in ratings if r < 3), default=99)
    words = opens("Describe", Describe, as_=who)
    steps = [
        (words, not (passages[Passage.CONCEPT] and passages[Passage.TIE]), "write your Concept and your tie"),
        (runs(Gift.BIRTH_OMEN, BirthOmen, as_=who), Gift.BIRTH_OMEN not in gifts, "roll your Birth Omen"),
        (
            runs(Gift.GUIDING_HAND, GuidingHand, as_=who),
            Gift.GUIDING_HAND not in gifts,
            "roll your Guiding Hand",
        ),
        (
            opens("Foundations", DraftFoundation, as_=who),
            unspent[Budget.FOUNDATION] >= cheapest,
            "raise Foundations",
        ),
        (words, not passages[Passage.SEEN], "say who we see, and hear the others’ claims"),
        (
            opens("Spend a Word", Want, as_=who),
            unspent[Budget.WORD],
            "spend your Word, before your Skill points",
        ),
        (
            opens("Skills", DraftSkill, as_=who),
            unspent[Budget.SKILL],
            "choose Skills (a Word’s bargain can cost 3 or 5)",
        ),
        (opens("Add an Echo", AddEcho, as_=who), not carried(game, who), "take on an Echo or two"),
    ]
    spent = {Gift.BIRTH_OMEN, Gift.GUIDING_HAND, "Spend a Word"}
    if len(carried(game, who)) >= MOST_IN_A_DRAFT:
        spent.add("Add an Echo")
    return [(button, advice if due else "") for button, due, advice in steps if due or button.label not in spent]


def draft_card(context: Context, who: Named) -> Card:
    game, steps = context.game, _steps(context.game, who)
    first, advice = next((step for step in steps if step[1]), (None, "the Storyteller finalises"))
    buttons = [button._replace(style=Style.PRIMARY) if button == first else button for button, _ in steps]
    buttons += [opens("Add an item", AddItem, as_=who), opens("Make a claim", SpeakClaim, as_=who)]
    if any(carried(game, gone) for gone in cast(game, Presence.DEAD, Presence.RETIRED)):
        buttons.append(opens("Take up a Legacy", ShareEcho, with_=who))
    if context.actor.storyteller:
        buttons += [opens("Mark", MarkTarget, character=who), opens("Finalise", Finalise, character=who)]
    sheet = sheet_of(game, who)
    written = [Fact(passage, text) for passage, text in game[PASSAGES.of(who)].items()]
    body = (Fact("Next", f"{advice}."), _budgets(game, who), *abilities(sheet), *belongings(sheet), *written)
    return Card(f"The Weighing of {who}", body, buttons=tuple(dict.fromkeys(buttons)), tone=Tone.WAITING)


class ShowDraft(Query, command="draft show", example="draft", aliases=("draft",)):
    """See your draft, its budgets and what is next."""

    character: Annotated[Named, replace(OWN_DRAFT, bare=True)]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        require(context.game, self.character, Presence.DRAFT)
        return draft_card(context, self.character)


def _is_draft(game: Game, who: Named) -> bool:
    return game[PRESENCE].get(who.id) is Presence.DRAFT


@CARDS.next_step.register
def _after_a_step(event: CharacterEvent | Entered, context: Context) -> Card | None:
    who = context.game[CHARACTERS].get(event.character.id)
    if who and _is_draft(context.game, who) and (context.actor.storyteller or plays(context.game, context.actor, who)):
        return draft_card(context, who)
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
    return replace(card, body=(costs, _budgets(context.game, who), *abilities(sheet_of(context.game, who))))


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
