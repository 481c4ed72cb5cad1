"""Orders that are not commands: a query gives a typed result, and a shortcut stands for another order."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from domain.core.commands import Command, CommandSpec
from domain.core.engine import Context
from services.cards.model import Card
from services.commands.intents import Caller, Ordered
from services.runtime.campaign import Campaign

R = TypeVar("R", bound=BaseModel)


class Query(CommandSpec, ABC, Generic[R]):
    """Its result is for the asker alone. Some also change the private store, as one that makes a sign-in link does."""

    verb = "Show"
    is_live: ClassVar[bool] = False
    """Asking again is cheap and changes nothing, so a page keeps its card current."""

    @abstractmethod
    def result(self, context: Context, campaign: Campaign, caller: Caller) -> R:
        """The facts, with nothing that the asker may not see. Every refusal and every change happens here."""

    @abstractmethod
    def card(self, result: R, context: Context, campaign: Campaign, caller: Caller) -> Card:
        """The same facts for a person, with buttons and links. A program that wants only the result never calls it."""

    def is_worth_showing(self, result: R) -> bool:
        """Whether it should follow an action unasked."""
        return True


class Errand(Query[R]):
    """A query that may first need a command to be stored. The gateway stores it, under the same key."""

    @abstractmethod
    def command(self, context: Context, campaign: Campaign, caller: Caller) -> Command | None:
        """Makes every check. `result` then gets the same context, whose game is from before the command."""


class Shortcut(CommandSpec, ABC):
    verb = "Show"

    @abstractmethod
    def resolve(self, context: Context, campaign: Campaign) -> Ordered: ...
