"""Campaign seeds. Players rank their top three in private, and the Storyteller's choice becomes the premise."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from domain.core.cast import REMOVED
from domain.core.commands import Command, Who
from domain.core.engine import (
    Code,
    Collection,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    Named,
    Personal,
    Refusal,
    RevertPolicy,
)
from domain.core.fields import TITLE_LENGTH, Pick, Several, Text
from domain.core.premise import PREMISES, Premise
from domain.core.wording import Option, fold

MOST_SEEDS = 12
POINTS = (3, 2, 1)
CONSTRAINTS = (
    "There is no magic, and nothing that a people before industry would not have or know. You play ordinary people. "
    "The story is the community’s, and ends if the community does. The dead stay dead."
)
EXAMPLES = (
    Premise(
        title="Saltmarrow, the year the bar moved",
        who="Forty salt-boiling households on a tidal island.",
        pressure="A storm has closed the channel, so no buyer’s ship can land. "
        "The abbey that owns the pans still wants its tithe by midsummer.",
        choose="Dig the channel and miss the boiling season, sell to smugglers, or give up the pans and the island.",
    ),
    Premise(
        title="The high pasture of Orrest",
        who="Three herding families who share one pass.",
        pressure="A beaten army is retreating towards it with its wounded, and the victors are nine days behind. "
        "There is hay for one winter.",
        choose="Guide the beaten over, sell them to the victors, or bring down the bridge and live cut off.",
    ),
    Premise(
        title="Kutná Hora, 1420",
        who="A street of silver miners, half of them German and half Czech.",
        pressure="The mint pays a bounty for every Hussite handed over, and neighbours have begun to collect it. "
        "A Hussite army is a week’s march off.",
        choose="Name your own, hide them in the old shafts, or open the town to an army that may not tell you apart.",
    ),
)

SEEDS = Collection("seeds", int, Premise)
RANKINGS = Collection("seed-rankings", MemberId, tuple[int, ...], (), is_prose=False)


def tally(game: Game) -> list[tuple[Named, int]]:
    """Best first. A seed that was removed gives up its place in each ranking."""
    points = Counter[int]()
    for member, ranking in game[RANKINGS].items():
        if not game[REMOVED][member]:
            points.update(dict(zip((each for each in ranking if each in game[SEEDS]), POINTS, strict=False)))
    return sorted(((each, points[each.id]) for each in seeds_of(game)), key=lambda each: -each[1])


def seeds_of(game: Game) -> list[Named]:
    return [Named(number, seed.title) for number, seed in game[SEEDS].items()]


class SeedSown(Event, topic="kodranni.seed-sown.1"):
    seed: Named
    premise: Premise

    def evolve(self, game: Game) -> None:
        game[SEEDS][self.seed.id] = self.premise

    def told(self) -> str:
        return f"A seed: {self.seed}."


class SeedRemoved(Event, topic="kodranni.seed-removed.1"):
    seed: Named

    def evolve(self, game: Game) -> None:
        del game[SEEDS][self.seed.id]

    def told(self) -> str:
        return f"No longer a seed: {self.seed}."


class SeedsRanked(Personal, topic="kodranni.seeds-ranked.1"):
    revert_policy = RevertPolicy.PAPERWORK
    ranking: tuple[Named, ...]

    def evolve(self, game: Game) -> None:
        game[RANKINGS][self.member] = tuple(each.id for each in self.ranking)

    def told(self) -> str:
        return "Your ranking is kept, and no other player sees it." if self.ranking else "Your ranking is cleared."


class PremiseSet(Event, topic="kodranni.premise-set.1"):
    premise: Premise

    def evolve(self, game: Game) -> None:
        game[PREMISES][0] = self.premise

    def told(self) -> str:
        return f"It is chosen: {self.premise.title}."


def _seeds(context: Context) -> Sequence[Option[Named]]:
    return [Option(each, each.name) for each in seeds_of(context.game)]


_SEED = Pick("seed", _seeds, bare=True, key="title", if_no_options="There are no seeds yet.")


@dataclass(frozen=True)
class _Ranking(Several):
    """A seed's title often has a comma, as in “Iceland, 1255”, so whole titles are picked out first."""

    def read(self, text: str, context: Context) -> tuple[Any, ...]:
        for title in (each.label for each in self.options(context) if "," in each.label):
            text = re.sub(re.escape(title), lambda found: found[0].replace(",", ""), text, flags=re.IGNORECASE)
        return super().read(text, context)


def _sown(game: Game, premise: Premise) -> SeedSown:
    before = next((each for each in seeds_of(game) if fold(each.name) == fold(premise.title)), None)
    if not before and len(game[SEEDS]) >= MOST_SEEDS:
        raise Refusal(f"A campaign has at most {MOST_SEEDS} seeds. Use “seed remove”.", code=Code.LIMIT)
    return SeedSown(seed=before or game.new(premise.title), premise=premise)


class AddSeed(
    Command,
    command="seed add",
    who=Who.STORYTELLER,
    example="seed add Orrest who:Herders pressure:An army comes choose:Help, or hide",
):
    """Offer the players a campaign seed. One with the same title is rewritten."""

    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True, example="A place, and a time")]
    people: Annotated[str, Text("Who they are", key="who", is_long=True)]
    pressure: Annotated[str, Text("What presses on them", is_long=True)]
    choose: Annotated[str, Text("What they must choose", is_long=True)]

    def decide(self, context: Context) -> Events:
        yield _sown(
            context.game, Premise(title=self.title, who=self.people, pressure=self.pressure, choose=self.choose)
        )


class AddExampleSeeds(Command, command="seed examples", who=Who.STORYTELLER):
    """Offer the players three ready-made seeds."""

    button = "Use three examples"

    def decide(self, context: Context) -> Events:
        yield from (_sown(context.game, each) for each in EXAMPLES if each not in context.game[SEEDS].values())


class RemoveSeed(Command, command="seed remove", who=Who.STORYTELLER, example="seed remove Orrest"):
    """Take a seed off the ballot."""

    seed: Annotated[Named, _SEED]

    def decide(self, context: Context) -> Events:
        yield SeedRemoved(seed=self.seed)


class RankSeeds(Command, command="seed rank", example="seed rank Orrest, Saltmarrow"):
    """Rank up to three seeds, best first. It replaces your earlier ranking, and no other player sees it."""

    button = "Rank the seeds"
    verb = "Rank them"
    screened = for_people_only = True
    ranking: Annotated[
        tuple[Named, ...], _Ranking("seed", _seeds, bare=True, key="seeds", if_no_options="There are no seeds yet.")
    ]

    def decide(self, context: Context) -> Events:
        if len(self.ranking) > len(POINTS):
            raise Refusal("Rank at most three seeds.")
        yield SeedsRanked(member=context.actor.member, ranking=self.ranking)


class ChooseSeed(Command, command="seed choose", who=Who.STORYTELLER, example="seed choose Orrest"):
    """Make a seed the campaign's premise, which its front page shows."""

    button = "Choose a seed"
    verb = "Choose it"
    seed: Annotated[Named, _SEED]

    def decide(self, context: Context) -> Events:
        if (premise := context.game[SEEDS][self.seed.id]) != context.game[PREMISES].get(0):
            yield PremiseSet(premise=premise)
