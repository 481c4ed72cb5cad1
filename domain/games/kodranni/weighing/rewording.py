"""An Echo lives: its words and its weight can change with the story."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from domain.core.cast import (
    IN_STORY,
    PRESENCE,
    CharacterEvent,
    Presence,
    audience_of,
    is_a_draft,
    plays,
    require,
)
from domain.core.commands import Command, Who
from domain.core.engine import Audience, Code, Context, Event, Events, Game, MissingField, Named, Refusal
from domain.core.fields import TITLE_LENGTH, Pick, Text
from domain.core.wording import fold, listed
from domain.games.kodranni.sheet.echoes import (
    BORNE,
    ECHOES,
    INDIVIDUAL,
    INVOKED_WHEN,
    OPEN_ECHO,
    WEIGHT,
    WEIGHTS,
    Echo,
    bearers,
    carried,
    is_public,
    own_echoes,
    shared_namesake,
)
from domain.games.kodranni.weighing.drafts import OWN_DRAFT


class EchoReworded(Event, topic="kodranni.echo-reworded.1"):
    echo: Named
    carriers: tuple[Named, ...]
    title: str = ""
    """Empty if it stays as it was, as `weight` and `note` are None."""
    weight: int | None = None
    note: str | None = None

    def evolve(self, game: Game) -> None:
        was = game[ECHOES][self.echo.id]
        game[ECHOES][self.echo.id] = Echo(
            named=Named(self.echo.id, self.title or was.named.name),
            weight=self.weight or was.weight,
            note=was.note if self.note is None else self.note,
        )

    def told(self) -> str:
        changes = [self.title and f"“{self.title}”", self.weight and WEIGHTS[self.weight]]
        now = f"is now {listed(filter(None, changes))}" if any(changes) else "is reworded"
        return f"The Echo “{self.echo}” {now}.{f' It may be invoked: {self.note}' if self.note else ''}"

    def audience(self, game: Game) -> Audience:
        return None if is_public(game, self.echo) else audience_of(game, self.carriers[0])


class EchoDropped(CharacterEvent, topic="kodranni.echo-dropped.1"):
    echo: Named

    def evolve(self, game: Game) -> None:
        del game[BORNE.of(self.character)][self.echo.id]
        if not bearers(game, self.echo):
            del game[ECHOES][self.echo.id]

    def told(self) -> str:
        return f"{self.character} no longer takes on “{self.echo}”."


def _as_it_is(part: Callable[[Echo], object]) -> Callable[[Context], object]:
    return lambda context: part(context.game[ECHOES][context.given["echo"].id]) if "echo" in context.given else None


class EditEcho(Command, command="echo edit", who=Who.BY_REQUEST, example="echo edit “Hold the spring” weight:2"):
    """Reword an Echo, change its weight, or say when it may be invoked."""

    button = "Reword an Echo"
    subjects = ("echo",)
    echo: Annotated[Named, OPEN_ECHO]
    title: Annotated[str, Text("Title", TITLE_LENGTH, suggest=_as_it_is(lambda echo: echo.named.name))]
    weight: Annotated[int, replace(WEIGHT, suggest=_as_it_is(lambda echo: echo.weight))]
    note: Annotated[str, replace(INVOKED_WHEN, suggest=_as_it_is(lambda echo: echo.note))] = ""

    def needs_no_approval(self, context: Context) -> bool:
        return not is_public(context.game, self.echo)

    def decide(self, context: Context) -> Events:
        game, was = context.game, context.game[ECHOES][self.echo.id]
        self._check(context, bearers(game, self.echo))
        if (self.title, self.weight, self.note) == (was.named.name, was.weight, was.note):
            raise MissingField("title", "Give it a new title or weight, or say when it may be invoked.")
        secret = not is_public(game, self.echo)
        yield EchoReworded(
            echo=self.echo,
            carriers=tuple(who for who in bearers(game, self.echo) if secret or not is_a_draft(game, who)),
            title="" if self.title == was.named.name else self.title,
            weight=None if self.weight == was.weight else self.weight,
            note=None if self.note == was.note else self.note,
        )

    def _check(self, context: Context, carriers: list[Named]) -> None:
        game = context.game
        if not (context.actor.storyteller or any(plays(game, context.actor, who) for who in carriers)):
            raise Refusal(f"You do not carry “{self.echo}”, so it is not yours to change.", code=Code.FORBIDDEN)
        if self.weight == INDIVIDUAL and sum(game[PRESENCE][who.id] in IN_STORY for who in carriers) > 1:
            raise Refusal(f"“{self.echo}” has several carriers, so it cannot be Individual.")
        others = [
            echo.named for who in carriers for echo in carried(game, who) if fold(echo.named.name) == fold(self.title)
        ]
        shared = shared_namesake(context, self.title) if self.weight > INDIVIDUAL else None
        if any(each and each.id != self.echo.id for each in (*others, shared)):
            raise Refusal(f"There is already an Echo called “{self.title}”. Choose another title.")


class DropEcho(Command, command="echo drop", example="echo drop Hold the spring"):
    """Take an Echo off your draft."""

    button = "Drop an Echo"
    verb = "Drop it"
    screened = True
    character: Annotated[Named, OWN_DRAFT]
    echo: Annotated[Named, Pick("carried Echo", own_echoes, bare=True)]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        yield EchoDropped(character=self.character, echo=self.echo)
