"""Other campaigns' ghosts. Their names stay in this record, so a strike in their own campaign is recorded here too."""

from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Events, Frozen, Game, RevertPolicy
from domain.core.publicity.publication import THE_STORY, WITHDRAWALS
from domain.core.publicity.striking import BlackedOut

VISITORS = Collection("crawler-visiting-ghosts", str, tuple[str, ...], (), is_prose=False)
"""By each name that has fought here, the slugs of the campaigns that have sent a ghost of that name."""
STRUCK_AT_HOME = Collection("crawler-ghosts-struck-at-home", str, str, is_prose=False)
"""How such a name reads since it was struck."""


def welcome(game: Game, name: str, home: str) -> None:
    game[VISITORS][name] = tuple(sorted({*game[VISITORS][name], home}))
    if game[VISITORS][name] == (home,) and name in game[STRUCK_AT_HOME]:
        # The ghost comes under its name again, so the strike has been reverted.
        del game[STRUCK_AT_HOME][name]


class StruckName(Frozen):
    name: str
    reads: str


class VisitorsStruck(BlackedOut, topic="crawler.visitors-struck.1"):
    revert_policy = RevertPolicy.PERMANENT

    names: tuple[StruckName, ...]

    def evolve(self, game: Game) -> None:
        game[STRUCK_AT_HOME].update((each.name, each.reads) for each in self.names)
        game[WITHDRAWALS].add(THE_STORY, 1)

    def texts(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.names)

    def told(self) -> str:
        return "A visiting ghost’s name has been struck in its own campaign, and so from the duels fought here."


class StrikeVisitors(Command, command="strike visitors", who=Who.STORYTELLER):
    """No catalogue lists it, since only Kodranni knows what other campaigns have struck."""

    names: tuple[StruckName, ...]

    def decide(self, context: Context) -> Events:
        yield VisitorsStruck(names=self.names)
