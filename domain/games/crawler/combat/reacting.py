"""A crawler's one reaction, in phase 3. It lasts for the round."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.cast import CharacterEvent
from domain.core.commands import Command
from domain.core.engine import Collection, Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import Pick
from domain.core.wording import Option
from domain.games.crawler.core.bands import Band, Phase, band_attended
from domain.games.crawler.core.rounds import REACTIONS, Reaction, Stance, attacks_to_come, waited_for
from domain.games.crawler.core.sheets import require_standing
from domain.games.crawler.core.turns import Deed
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.solo import HERO

_ALIASES = {Stance.BRACE: ("block",), Stance.INTERRUPT: ("guard", "cover", "protect")}
_STANCES = [Option(each, each.title(), each.wording, _ALIASES.get(each, ())) for each in Stance]

HABITS = Collection("crawler-habits", int, Stance)


class Reacted(CharacterEvent, topic="crawler.reacted.1"):
    reaction: Reaction
    is_habit: bool = False

    def evolve(self, game: Game) -> None:
        game[REACTIONS][self.character.id] = self.reaction

    def told(self) -> str:
        if ward := self.reaction.ward:
            return f"{self.character} steps in front of {ward}."
        verb = {Stance.DODGE: "dodges", Stance.BRACE: "braces", Stance.PARRY: "parries"}[self.reaction.stance]
        return "" if self.is_habit else f"{self.character} {verb}: {self.reaction.stance.wording}."


class HabitSet(CharacterEvent, topic="crawler.habit-set.1"):
    stance: Stance | None

    def evolve(self, game: Game) -> None:
        if self.stance:
            game[HABITS][self.character.id] = self.stance
        else:
            del game[HABITS][self.character.id]

    def told(self) -> str:
        return f"{self.character} will {f'always {self.stance}' if self.stance else 'choose each reaction'}."


def by_habit(band: Band) -> Events:
    for who in waited_for(band):
        if stance := band.game[HABITS].get(who.id):
            yield Reacted(character=who, reaction=Reaction(stance=stance), is_habit=True)


def allies_in_danger(band: Band, who: Named | None) -> list[Named]:
    return [each for each in band.standing if each != who and each in attacks_to_come(band).values()]


def _wards(context: Context) -> Sequence[Option[Named]]:
    band = band_attended(context)
    wards = allies_in_danger(band, context.given.get("character"))
    return [Option(each, each.name, offered=each in wards) for each in band.crawlers]


def _only_ward(context: Context) -> Named | None:
    wards = allies_in_danger(band_attended(context), context.given.get("character"))
    return wards[0] if len(wards) == 1 and context.given.get("stance") is Stance.INTERRUPT else None


_WARD = Pick(
    "ally", _wards, bare=True, key="for", suggest=_only_ward, when=lambda t: t.given.get("stance") is Stance.INTERRUPT
)


class React(Deed, command="react", example="react dodge"):
    """Use your reaction: dodge, brace, parry, or interrupt the attacks on an ally."""

    verb = "React"
    is_brief = True
    stance: Annotated[Stance, Pick("reaction", lambda context: _STANCES, bare=True, buttons=True, key="how")]
    ward: Annotated[Named | None, _WARD] = None

    def play(self, band: Band, dice: OwnDice) -> Events:
        who, fight = self.character, band.the_fight()
        require_standing(band.game, who)
        if fight.phase is not Phase.REACTION:
            raise Refusal(f"Reactions are for phase 3, and it is phase {fight.phase.value}.")
        if who.id in band.game[REACTIONS]:
            raise Refusal(f"{who} has already reacted in this round.")
        yield Reacted(character=who, reaction=Reaction(stance=self.stance, ward=self._ward(band)))

    def _ward(self, band: Band) -> Named | None:
        if self.stance is not Stance.INTERRUPT:
            return None
        wards = [each for each in allies_in_danger(band, self.character) if self.ward in (None, each)]
        if not wards:
            raise Refusal("An interrupt is for an ally whom a mob has declared an attack on.")
        if len(wards) > 1:
            raise MissingField("for", "Choose the ally.")
        return wards[0]


_HABITS = [
    *(each for each in _STANCES if each.value is not Stance.INTERRUPT),
    Option("ask", "Ask me", aliases=("off",)),
]


class SetHabit(Command, command="habit", example="habit dodge"):
    """Always react in one way, so that no round waits for you to choose."""

    button = "Always react so"
    character: Annotated[Named, HERO]
    stance: Annotated[Stance | str, Pick("reaction", lambda context: _HABITS, bare=True, buttons=True, key="how")]

    def decide(self, context: Context) -> Events:
        stance = self.stance if isinstance(self.stance, Stance) else None
        if stance is not context.game[HABITS].get(self.character.id):
            yield HabitSet(character=self.character, stance=stance)
