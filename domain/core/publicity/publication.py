"""When the archive is due, and what the table is told of publishing it. Only the host says where it goes."""

from domain.core.campaign import PREFERENCES, SESSION
from domain.core.commands import Command, Who
from domain.core.engine import Backstage, Collection, Context, Event, Events, Game, Inert, RevertPolicy, Slot
from domain.core.publicity.striking import STRUCK_PICTURES, STRUCK_TEXTS

PUBLISHINGS_ASKED = Slot("publishing-asked", int, 0)
WITHDRAWALS = Collection("withdrawals", int, int, 0)
"""By a thing's id, how often its public text was changed or taken back. Each time, the archive is rebuilt at once."""
THE_STORY = 0
"""Stands in WITHDRAWALS for the story's lines, which have no ids."""
ARCHIVE_ADDRESS = Slot("archive-address", str, "", is_prose=False)


def announcement(game: Game) -> tuple[int, int]:
    """Changes whenever the table is to be told of a new archive: a game session has ended, or one was asked for."""
    session = game[SESSION]
    return session.number - 1 if session.open else session.number, game[PUBLISHINGS_ASKED]


def occasion(game: Game) -> str:
    """Changes whenever the archive must be built at once, if there is one yet."""
    withheld = [*game[STRUCK_TEXTS], *game[STRUCK_PICTURES], *game[WITHDRAWALS].items()]
    return repr([*announcement(game), game[PREFERENCES].indexed, game[PREFERENCES].story, *withheld])


class PublishingAsked(Backstage, topic="table.publishing-asked.1"):
    revert_policy = RevertPolicy.PERMANENT

    def evolve(self, game: Game) -> None:
        game[PUBLISHINGS_ASKED] += 1

    def told(self) -> str:
        return "The archive is being built. The desk shows how it went."


class Published(Event, topic="table.published.1"):
    revert_policy = RevertPolicy.PERMANENT

    address: str

    def evolve(self, game: Game) -> None:
        game[ARCHIVE_ADDRESS] = self.address

    def told(self) -> str:
        return "The archive is published."


class PublishingFailed(Inert, topic="table.publishing-failed.1"):
    """The cause is not recorded, since it may name paths on the host's machine."""

    revert_policy = RevertPolicy.PERMANENT

    def told(self) -> str:
        return "The archive could not be published. Nothing is lost, and the Storyteller’s desk says why."


class Publish(Command, command="publish", who=Who.STORYTELLER):
    """Build and publish the archive now, as the end of a game session does."""

    for_people_only = True
    verb = "Publish"

    def decide(self, context: Context) -> Events:
        yield PublishingAsked()


class ReportPublishing(Command, command="report publishing", who=Who.STORYTELLER):
    """No catalogue lists it, since only the job that publishes knows how it went."""

    address: str | None
    """None if it failed."""

    def decide(self, context: Context) -> Events:
        yield PublishingFailed() if self.address is None else Published(address=self.address)
