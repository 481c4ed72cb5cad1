"""A feature is something that a table switches on. While it is off, nobody is shown its commands or its buttons."""

from typing import NamedTuple

from domain.core.engine.refusal import Offer, Refusal
from domain.core.engine.state import Collection, Game
from domain.core.engine.values import Principal, order

SWITCH = "feature"

SWITCHED = Collection("features", str, bool)


class Feature(NamedTuple):
    name: str
    gist: str
    changes_rules: bool = False
    starts_on: bool = False

    def is_on(self, game: Game) -> bool:
        return game[SWITCHED].get(self.name, self.starts_on)

    def require(self, game: Game, actor: Principal) -> None:
        if not self.is_on(game):
            switch = [Offer("Switch it on", order(SWITCH, name=self.name, on=True))] if actor.storyteller else []
            how = f"The Storyteller switches it on with “{SWITCH} {self.name} on”."
            raise Refusal(f"“{self.name.capitalize()}” is off at this table. {how}", *switch)
