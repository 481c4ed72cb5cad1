"""Forms that leave the record alone: a query gives a typed result, and a shortcut stands for another order."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from pydantic import BaseModel

from domain.table.commands import Form
from domain.table.context import Context
from services.cards.model import Card
from services.commands.intents import Caller, Ordered
from services.runtime.campaign import Campaign

R = TypeVar("R", bound=BaseModel)


class Query(Form, ABC, Generic[R]):
    """Its result is for the asker alone. Some also change the vault, as one that makes a sign-in link does."""

    verb = "Show"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> R:
        """The facts, as a program would want them. It holds nothing that the asker may not see."""
        return None  # type: ignore[return-value]  # BRIDGE

    def card(self, result: R, context: Context, campaign: Campaign, caller: Caller) -> Card:
        """The same facts for a person, with buttons and links for what may come next."""
        return self.answer(context, campaign, caller)  # type: ignore[attr-defined,no-any-return]  # BRIDGE


class Shortcut(Form, ABC):
    verb = "Show"

    @abstractmethod
    def resolve(self, context: Context, campaign: Campaign) -> Ordered: ...
