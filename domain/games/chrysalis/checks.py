"""A check is an open roll, against a difficulty or for the scene to judge."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from domain.core.asks import ASKED, Ask, Asked, ask_answered, asked_for, respond
from domain.core.cast import Presence, acting, name_of, persona, require, unmapped
from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Events, Game, MissingField, Named, RawCommand
from domain.core.fields import Text
from domain.core.roll_secrecy import AUDIENCE, CharactersThrow, Sight, is_unasked, veil_for
from domain.games.chrysalis.d20 import D20, FACES, SIDES, by_chance, throw
from domain.games.chrysalis.handbook import DIFFICULTY, ROLLABLE, number_of


class Checked(CharactersThrow, topic="chrysalis.checked.1"):
    name: str
    die: D20
    difficulty: int | None
    succeeds: bool | None
    """None where the scene decides."""
    note: str

    def thrown(self) -> Iterable[tuple[int, int]]:
        return by_chance([self.die])

    def evolve_in_the_open(self, game: Game) -> None:
        game[CHECKS][game.number] = self

    def told(self) -> str:
        rolled = f"{self.name} rolls {self.die.total} on {self.die.rolled or 'a d20'}"
        against = f" against {self.difficulty}" if self.difficulty else ""
        return rolled + against + {None: ".", True: ", and succeeds.", False: ", and fails."}[self.succeeds]


CHECKS = Collection("chrysalis-checks", int, Checked, fleeting=lambda check: True)


class Check(Command, command="roll", example="roll stealth difficulty:moderate", aliases=("r", "check")):
    """Roll a skill or stat, open or against a difficulty. With neither, a plain d20."""

    verb = "Roll"
    is_brief = True
    may_mean_dice = True
    asked: Annotated[int | None, ASKED] = None
    character: Annotated[Named | None, replace(acting(Presence.PLAYING), suggest=persona)] = None
    skill: Annotated[str, replace(ROLLABLE, when=is_unasked)] = ""
    difficulty: Annotated[str, replace(DIFFICULTY, when=is_unasked)] = ""
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    note: Annotated[str, Text("Note")] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        if who:
            require(game, who, Presence.PLAYING)
        elif self.skill:
            raise (
                MissingField("as", "A skill needs a character to roll it.")
                if context.actor.storyteller
                else unmapped(game)
            )
        answered = ask_answered(game, self.asked, self.order(), who)
        (die,) = throw(context, self.faces, (who, self.skill))
        difficulty = number_of(game, self.difficulty) if self.difficulty else None
        check = Checked(
            name=name_of(context, who),
            character=who,
            die=die,
            difficulty=difficulty,
            succeeds=die.meets(difficulty) if difficulty else {1: False, SIDES: True}.get(die.face),
            note=self.note,
            veil=veil_for(self.sight, context, who),
        )
        yield check
        yield from respond(context.game, answered)


class CheckAsked(Asked, topic="chrysalis.check-asked.1", replaces=asked_for(Check.name)):
    @property
    def wording(self) -> str:
        skill, difficulty = self.wanted.values["skill"], self.wanted.values["difficulty"]
        return f"{skill} against {difficulty}" if difficulty else skill


class AskCheck(Ask, command="ask roll", who=Who.STORYTELLER, example="ask roll all perception hard"):
    """Ask one player, several or all for a check, at a difficulty that you set."""

    button = "Ask for a roll"
    event = CheckAsked

    skill: Annotated[str, ROLLABLE]
    difficulty: Annotated[str, DIFFICULTY] = ""

    def wanted(self, context: Context) -> RawCommand:
        number = str(number_of(context.game, self.difficulty)) if self.difficulty else ""
        return RawCommand(Check.name, {"skill": self.skill, "difficulty": number})
