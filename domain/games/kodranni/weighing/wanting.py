"""The Wanting: each Word buys one bargain on the speaker's own sheet, with the Storyteller's approval."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from domain.core.cast import Presence, require
from domain.core.commands import Command, Who
from domain.core.engine import Context, Event, Events, Game, MissingField, Named, Refusal
from domain.core.fields import NAME_LENGTH, Pick, Several, Text
from domain.core.wording import Option, counted, fold, listed
from domain.games.kodranni.sheet.foundations import RATINGS, USUAL_RATINGS, Foundation, foundations
from domain.games.kodranni.sheet.skills import TRAINING, Skill, Training
from domain.games.kodranni.sheet.traits import TRAITS, gain_trait
from domain.games.kodranni.weighing.drafts import OWN_DRAFT, UNSPENT, Budget, shift_budget, trained_skills


class Bargain(StrEnum):
    RANK = "rank"
    TWO_RANKS = "two-ranks"
    FLAW = "flaw"
    POINTS = "points"
    TRAIT = "trait"


class Terms(NamedTuple):
    label: str
    raises: int = 0
    lowers: int = 0
    points: int = 0


TERMS = {
    Bargain.RANK: Terms("+1 in one Foundation, for 3 Skill points", raises=1, points=-3),
    Bargain.TWO_RANKS: Terms("+1 in two Foundations, for 5 Skill points", raises=2, points=-5),
    Bargain.FLAW: Terms("+1 in two Foundations, for a negative Trait", raises=2),
    Bargain.POINTS: Terms("5 Skill points, for −1 in one Foundation", lowers=1, points=5),
    Bargain.TRAIT: Terms("A positive Trait, for 3 Skill points", points=-3),
}


class WordSpent(Event, topic="kodranni.word-spent.1"):
    """It holds the changes and not the new values, since the event is public and a draft's numbers are private."""

    character: Named
    bargain: Bargain
    raised: tuple[Foundation, ...]
    lowered: tuple[Foundation, ...]
    paid: tuple[Skill, ...] = ()
    """A Skill for each rank that was given up to pay."""

    def evolve(self, game: Game) -> None:
        ratings = game[RATINGS.of(self.character)]
        for foundation in (*self.raised, *self.lowered):
            ratings[foundation] += 1 if foundation in self.raised else -1
        for skill in self.paid:
            game[TRAINING.of(self.character)][skill] = Training(game[TRAINING.of(self.character)][skill].rank - 1)

    def told(self) -> str:
        which = listed((*self.raised, *self.lowered))
        paid = f", paid from {listed(dict.fromkeys(self.paid))}" if self.paid else ""
        return f"{self.character} spends a Word: {TERMS[self.bargain].label}{which and f' ({which})'}{paid}."


_BARGAINS = [Option(bargain, terms.label, aliases=(bargain,)) for bargain, terms in TERMS.items()]


def _shifts_foundations(context: Context) -> bool:
    return context.given.get("bargain") not in (None, Bargain.TRAIT)


def _costs_points(context: Context) -> bool:
    return "bargain" in context.given and TERMS[context.given["bargain"]].points < 0


def _names_the_trait(context: Context, bargain: Bargain | None) -> bool:
    return bargain is Bargain.TRAIT or (bargain is Bargain.FLAW and context.actor.storyteller)


class Want(Command, command="want", who=Who.BY_REQUEST, example="want two-ranks str,dex"):
    """Spend a Word on a bargain, which gives you something at a price."""

    details = (("Bargains", " · ".join(f"{name}: {terms.label}" for name, terms in TERMS.items())),)
    button = "Spend a Word"
    sign = "🗝️"
    character: Annotated[Named, OWN_DRAFT]
    bargain: Annotated[Bargain, Pick("bargain", lambda context: _BARGAINS, bare=True)]
    shifted: Annotated[
        tuple[Foundation, ...],
        Several("Foundation", foundations, bare=True, key="foundation", when=_shifts_foundations),
    ] = ()
    pay: Annotated[tuple[Skill, ...], Several("Skill to pay with", trained_skills, when=_costs_points)] = ()
    trait: Annotated[str, Text("Trait", NAME_LENGTH, when=lambda t: _names_the_trait(t, t.given.get("bargain")))] = ""

    def decide(self, context: Context) -> Events:
        game, who, terms = context.game, self.character, TERMS[self.bargain]
        require(game, who, Presence.DRAFT)
        if not game[UNSPENT.of(who)][Budget.WORD]:
            raise Refusal(f"{who} has no Word to spend. One is earned when a claim of theirs is accepted.")
        self._check_foundations(game, terms)
        self._check_trait(context)
        raised, lowered = (self.shifted, ()) if terms.raises else ((), self.shifted)
        paid, refund = self._payment(context, -terms.points)
        yield WordSpent(character=who, bargain=self.bargain, raised=raised, lowered=lowered, paid=paid)
        yield shift_budget(game, who, Budget.WORD, -1)
        yield shift_budget(game, who, Budget.SKILL, terms.points + refund)
        yield from gain_trait(game, who, self.trait)

    def _payment(self, context: Context, price: int) -> tuple[tuple[Skill, ...], int]:
        """The named Skills give up a rank each in turn, until the price is met. Unspent points make up any rest."""
        game, who = context.game, self.character
        if self.pay and price <= 0:
            raise Refusal("That bargain costs no Skill points.")
        ranks = {skill: game[TRAINING.of(who)][skill].rank for skill in self.pay}
        paid, refund = list[Skill](), 0
        while refund < price and (skill := min(filter(ranks.get, ranks), key=paid.count, default=None)):
            refund += ranks[skill]
            ranks[skill] -= 1
            paid.append(skill)
        if (short := price - refund - game[UNSPENT.of(who)][Budget.SKILL]) > 0:
            context.confide()
            raise Refusal(f"That needs {counted(short, Budget.SKILL)} more. Choose the Skills that pay.")
        return tuple(paid), refund

    def _check_foundations(self, game: Game, terms: Terms) -> None:
        if len(self.shifted) != (needed := terms.raises + terms.lowers):
            raise MissingField("foundation", f"That bargain takes {counted(needed, 'Foundation')}.")
        for foundation in self.shifted:
            if game[RATINGS.of(self.character)][foundation] + (1 if terms.raises else -1) not in USUAL_RATINGS:
                raise Refusal(f"{self.character}’s {foundation} must stay within 1 and 3.")

    def _check_trait(self, context: Context) -> None:
        is_theirs_to_name = _names_the_trait(context, self.bargain)
        if is_theirs_to_name and not self.trait:
            kind = "positive" if self.bargain is Bargain.TRAIT else "negative"
            raise MissingField("trait", f"Name the {kind} Trait that {self.character} takes.")
        if self.trait and not is_theirs_to_name:
            flaw = self.bargain is Bargain.FLAW
            raise Refusal("The Storyteller chooses the negative Trait." if flaw else "That bargain takes no Trait.")
        if self.trait and fold(self.trait) in context.game[TRAITS.of(self.character)]:
            raise Refusal(f"{self.character} already has the Trait “{self.trait}”.")
