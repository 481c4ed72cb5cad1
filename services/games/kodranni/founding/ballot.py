"""The seeds as a player ranks them, a tap at a time, and as the Storyteller sees their tally."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from domain.core.engine import Context, Frozen, Game, Named, RawCommand, order
from domain.core.premise import PREMISES, Premise
from domain.core.wording import clipped, counted
from domain.games.kodranni.founding.seeds import (
    CONSTRAINTS,
    POINTS,
    RANKINGS,
    SEEDS,
    AddExampleSeeds,
    AddSeed,
    ChooseSeed,
    PremiseSet,
    RankSeeds,
    RemoveSeed,
    SeedSown,
    SeedsRanked,
    seeds_of,
    tally,
)
from services.cards.action_cards import with_members_named
from services.cards.card_set import CardSet
from services.cards.model import (
    LONGEST_LABEL,
    Block,
    Button,
    Card,
    Fact,
    Members,
    Style,
    Subtitle,
    Tone,
    facts,
    opens,
    runs,
)
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign

CARDS = CardSet()
_PLACES = ("First", "Second", "Third")


def facts_of(premise: Premise) -> list[Fact]:
    return list(facts({"Who": premise.who, "Pressure": premise.pressure, "Choose": premise.choose}))


def _set_out(seed: Premise) -> list[Block]:
    return [Subtitle(seed.title), *facts_of(seed)]


class SeedLine(Premise):
    points: int | None = Field(None, exclude_if=lambda points: points is None)
    """For the Storyteller alone."""


class Ballot(Frozen):
    constraints: str
    seeds: tuple[SeedLine, ...]
    """For the Storyteller, best first."""
    own_ranking: tuple[str, ...]


def _own_ranking(context: Context) -> list[Named]:
    seeds = context.game[SEEDS]
    return [Named(each, seeds[each].title) for each in context.game[RANKINGS][context.actor.member] if each in seeds]


def _bare(*seeds: Named) -> tuple[Named, ...]:
    """Titles would not fit in a button."""
    return tuple(Named(each.id, "") for each in seeds)


def tally_buttons(game: Game) -> list[Button]:
    choices = (runs(clipped(f"Choose {each}", LONGEST_LABEL), ChooseSeed, title=_bare(each)) for each, _ in tally(game))
    more = [opens("Remove one", RemoveSeed)] if game[SEEDS] else [runs(AddExampleSeeds.button, AddExampleSeeds)]
    return [*choices, opens("Write a seed", AddSeed), *more]


class ListSeeds(Query[Ballot], command="seed list", aliases=("seeds",)):
    """Read the campaign seeds and rank them. The Storyteller sees the tally."""

    button = "The seeds"
    screened = is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Ballot:
        game = context.game
        scored = tally(game) if context.actor.storyteller else [(each, None) for each in seeds_of(game)]
        seeds = (SeedLine(**vars(game[SEEDS][each.id]), points=points) for each, points in scored)
        return Ballot(constraints=CONSTRAINTS, seeds=tuple(seeds), own_ranking=tuple(map(str, _own_ranking(context))))

    def card(self, result: Ballot, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game, own = context.game, _own_ranking(context)
        if context.actor.storyteller:
            ranked = Members("Ranked by", tuple(member for member, ranking in game[RANKINGS].items() if ranking))
            points = (Fact(each.title, counted(each.points or 0, "point")) for each in result.seeds)
            return with_members_named(Card("The seeds", (*points, ranked), buttons=tuple(tally_buttons(game))), context)
        if not result.seeds:
            return Card("The Storyteller has offered no seeds.")
        left = [each for each in seeds_of(game) if each not in own and len(own) < len(POINTS)]
        told = [block for each in left for block in _set_out(game[SEEDS][each.id])]
        picks = (
            runs(clipped(each.name, LONGEST_LABEL), RankSeeds, Style.PRIMARY, seeds=_bare(*own, each)) for each in left
        )
        again = [runs("Start again", RankSeeds, seeds="none")] if own else []
        title = f"Which would you play {_PLACES[len(own)].lower()}?" if left else "Your ranking"
        so_far: list[Block] = [*map(Fact, _PLACES, result.own_ranking)] if own else [CONSTRAINTS]
        return Card(title, (*so_far, *told), buttons=(*picks, *again))


_RANK = runs("Read and rank the seeds", ListSeeds, Style.PRIMARY)


@CARDS.leads_to.register
def _sown(event: SeedSown, game: Game) -> Sequence[Button]:
    return [] if game[PREMISES] else [_RANK]


@CARDS.decorate_card.register
def _chosen(event: PremiseSet, card: Card, game: Game) -> Card:
    return replace(card, body=tuple(facts_of(event.premise)))


@CARDS.next_step.register
def _ranked(event: SeedsRanked, context: Context) -> RawCommand:
    return order(ListSeeds.name)


def unranked_seeds(context: Context) -> list[Card]:
    game, actor = context.game, context.actor
    if not game[SEEDS] or game[PREMISES] or actor.storyteller or game[RANKINGS][actor.member]:
        return []
    return [
        Card("Which campaign would you play?", buttons=(_RANK._replace(label="Rank the seeds"),), tone=Tone.WAITING)
    ]
