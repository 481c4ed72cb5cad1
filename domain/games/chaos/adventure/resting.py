"""Getting Health back: a short rest, a long one, or something that heals."""

from enum import StrEnum
from typing import Annotated

from domain.core.engine import Events, Game, Named, Refusal
from domain.core.fields import Pick, among
from domain.games.chaos.adventure.encounters import require_peace
from domain.games.chaos.adventure.watches import WATCH_MINUTES, take_time
from domain.games.chaos.adventure.wounds import Healed, is_hurt, recover
from domain.games.chaos.core.chance import FACES, Chance
from domain.games.chaos.core.clock import after, next_morning
from domain.games.chaos.core.gear import GEAR, GearLost, own_gear
from domain.games.chaos.core.scenes import SCENE
from domain.games.chaos.core.sheets import HEALTH, Health
from domain.games.chaos.core.turns import Deed, Doing


class Length(StrEnum):
    SHORT = "short"
    LONG = "long"


def _require_hurt(game: Game, who: Named) -> None:
    if not is_hurt(game, who):
        raise Refusal(f"{who} has all their Health already.")


class Rest(Deed, command="rest", example="rest short"):
    """A short rest gives 1d6 Health. A long one, in a safe place, gives all of it and ends being shaken."""

    verb = "Rest"
    length: Annotated[Length, Pick("length", among(Length), bare=True)]
    faces: Annotated[tuple[int, ...], FACES] = ()

    def play(self, chance: Chance) -> Events:
        game, who = chance.game, self.character
        require_peace(game)
        if self.length is Length.SHORT:
            yield self.doing(Doing.SHORT_REST)
            yield recover(chance, who)
            yield from [after(game, WATCH_MINUTES)] if game[SCENE].is_safe else take_time(chance, who)
            return
        if not game[SCENE].is_safe:
            raise Refusal("A long rest needs a safe place. Head “home”, or take a short rest.")
        most = game[HEALTH][who.id].most
        yield self.doing(Doing.LONG_REST)
        yield next_morning(game)
        yield Healed(character=who, health=Health(current=most, most=most))


_REMEDY = own_gear("remedy", lambda item: "1d6 Health" if item.heals else "", "You carry nothing that heals.")


class UseGear(Deed, command="gear use", example="gear use Bandages", aliases=("use",)):
    """Use up something that heals, for 1d6 Health. It takes no time, even in a fight."""

    button = "Use a remedy"
    verb = "Use it"
    thing: Annotated[Named, _REMEDY]
    faces: Annotated[tuple[int, ...], FACES] = ()

    def play(self, chance: Chance) -> Events:
        who = self.character
        if not chance.game[GEAR.of(who)][self.thing.id].heals:
            raise Refusal(f"{self.thing} does not heal. Other gear counts by itself, while it is carried.")
        _require_hurt(chance.game, who)
        yield self.doing(Doing.USE)
        yield recover(chance, who)
        yield GearLost(character=who, thing=self.thing)
