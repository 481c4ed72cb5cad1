"""Echoes: what a character carries. A Legacy is an ordinary Echo that a successor takes up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import (
    CHARACTERS,
    IN_STORY,
    NPCS,
    PRESENCE,
    CharacterEvent,
    Presence,
    acting,
    audience_of,
    characters,
    is_a_draft,
    own_character,
    plays,
    require,
)
from domain.core.commands import Command, Who
from domain.core.engine import (
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    Named,
    Offer,
    Refusal,
    order,
)
from domain.core.fields import TITLE_LENGTH, Pick, Text
from domain.core.wording import Option, fold, listed
from domain.games.kodranni.sheet.foundations import echo_capacity

INDIVIDUAL, GROUP, PIVOTAL = 1, 2, 3
WEIGHTS = {INDIVIDUAL: "Individual", GROUP: "Group", PIVOTAL: "Pivotal"}
MOST_CARRIED = 50
MOST_IN_A_DRAFT = 2


class Echo(Frozen):
    named: Named
    weight: int
    note: str = ""
    resolved: bool = False
    fact: str = ""


ECHOES = Collection("echoes", int, Echo)
BORNE = Collection("borne-echoes", int, bool)
APART = Collection("apart", int, bool, False)
"""NPCs who are no part of the community, and so know no Decadence."""


def on_sheet(game: Game, character: Named) -> list[Echo]:
    return [game[ECHOES][echo] for echo in game[BORNE.of(character)]]


def carried(game: Game, character: Named) -> list[Echo]:
    return [echo for echo in on_sheet(game, character) if not echo.resolved]


def bearers(game: Game, echo: Named) -> list[Named]:
    return [who for who in game[CHARACTERS].values() if echo.id in game[BORNE.of(who)]]


def load(game: Game, character: Named) -> int:
    return sum(echo.weight for echo in carried(game, character))


def is_overburdened(game: Game, character: Named) -> bool:
    return load(game, character) > echo_capacity(game, character)


def is_decadent(game: Game, character: Named) -> bool:
    is_hollow = all(game[ECHOES][echo].resolved for echo in game[BORNE.of(character)].snapshot())
    return is_hollow and not (game[APART][character.id] and game[NPCS][character.id])


def legacies_of(game: Game, character: Named) -> tuple[Named, ...]:
    gone = (Presence.DEAD, Presence.RETIRED)
    echoes = (echo.named for echo in carried(game, character))
    return tuple(echo for echo in echoes if any(game[PRESENCE][who.id] in gone for who in bearers(game, echo)))


class EchoBegun(CharacterEvent, topic="kodranni.echo-begun.1"):
    echo: Named
    weight: int
    note: str = ""

    def evolve(self, game: Game) -> None:
        game[ECHOES][self.echo.id] = Echo(named=self.echo, weight=self.weight, note=self.note)
        game[BORNE.of(self.character)][self.echo.id] = True

    def told(self) -> str:
        return f"{self.character} takes on an Echo: “{self.echo}” ({WEIGHTS[self.weight]})."


class EchoShared(CharacterEvent, topic="kodranni.echo-shared.1"):
    echo: Named
    legacy_of: tuple[Named, ...] = ()

    def evolve(self, game: Game) -> None:
        game[BORNE.of(self.character)][self.echo.id] = True

    def told(self) -> str:
        legacy = f", as the Legacy of {listed(self.legacy_of)}" if self.legacy_of else ""
        return f"{self.character} takes up the Echo “{self.echo}”{legacy}."


class EchoVetoed(Event, topic="kodranni.echo-vetoed.1"):
    echo: Named
    bearers: tuple[Named, ...]
    note: str = ""

    def evolve(self, game: Game) -> None:
        del game[ECHOES][self.echo.id]
        for who in self.bearers:
            del game[BORNE.of(who)][self.echo.id]

    def told(self) -> str:
        return f"The Echo “{self.echo}” is vetoed. {self.note}".strip()

    def audience(self, game: Game) -> Audience:
        return None if is_public(game, self.echo) else audience_of(game, self.bearers[0])


def is_public(game: Game, echo: Named) -> bool:
    return any(audience_of(game, who) is None for who in bearers(game, echo))


def option(echo: Echo) -> Option[Named]:
    return Option(echo.named, echo.named.name, note=" · ".join(filter(None, [WEIGHTS[echo.weight], echo.note])))


def own_echoes(context: Context) -> Sequence[Option[Named]]:
    character = context.given.get("character")
    return [option(echo) for echo in carried(context.game, character)] if character else []


def open_echoes(context: Context) -> Sequence[Option[Named]]:
    """Every unresolved Echo, except those that only another player's draft carries."""
    known: dict[Echo, list[Named]] = defaultdict(list)
    for who in context.game[CHARACTERS].values():
        if context.actor.sees(audience := audience_of(context.game, who)):
            for echo in carried(context.game, who):
                context.confide(audience is not None)
                known[echo].append(who)
    titles = Counter(fold(echo.named.name) for echo in known)
    return [
        option(echo) if titles[fold(echo.named.name)] == 1 else _told_apart(context, echo, carriers)
        for echo, carriers in known.items()
    ]


def _told_apart(context: Context, echo: Echo, carriers: list[Named]) -> Option[Named]:
    """Echoes of one title go by their carriers too. The title alone means a player's own."""
    is_own = any(plays(context.game, context.actor, who) for who in carriers)
    return replace(option(echo), label=f"{echo.named} ({carriers[0]})", aliases=(echo.named.name,) if is_own else ())


def shared_namesake(context: Context, title: str) -> Named | None:
    """A Group or Pivotal Echo of this title that the table knows of."""
    game = context.game
    shared = (each for each in game[ECHOES].values() if each.weight > INDIVIDUAL and not each.resolved)
    return next((e.named for e in shared if fold(e.named.name) == fold(title) and is_public(game, e.named)), None)


def check_room(game: Game, character: Named, title: str) -> None:
    held = carried(game, character)
    if any(fold(echo.named.name) == fold(title) for echo in held):
        raise Refusal(f"{character} already carries “{title}”.")
    if game[PRESENCE][character.id] is Presence.DRAFT and len(held) >= MOST_IN_A_DRAFT:
        raise Refusal(f"A new character starts with at most {MOST_IN_A_DRAFT} Echoes.", code=Code.LIMIT)
    if len(held) >= MOST_CARRIED:
        raise Refusal(f"{character} carries {MOST_CARRIED} Echoes, the most that a sheet holds.", code=Code.LIMIT)


_WEIGHTS = [Option(weight, name) for weight, name in WEIGHTS.items()]
WEIGHT = Pick("weight", lambda context: _WEIGHTS)
INVOKED_WHEN = Text("When it may be invoked", is_long=True)
OPEN_ECHO = Pick("Echo", open_echoes, bare=True)


class AddEcho(Command, command="echo add", example="echo add Hold the spring weight:2"):
    """Take on an Echo. Its weight is 1 Individual, 2 Group or 3 Pivotal."""

    button = "Add an Echo"
    character: Annotated[Named, acting(*IN_STORY)]
    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True)]
    weight: Annotated[int, WEIGHT]
    note: Annotated[str, INVOKED_WHEN] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, *IN_STORY)
        check_room(context.game, self.character, self.title)
        if self.weight > INDIVIDUAL and (first := shared_namesake(context, self.title)):
            carriers = listed(who for who in bearers(context.game, first) if not is_a_draft(context.game, who))
            share = Offer("Share it", order(ShareEcho.name, echo=first, with_=self.character))
            raise Refusal(f"“{first}” is already an Echo of {carriers}. Share it, or choose another title.", share)
        yield EchoBegun(character=self.character, echo=context.game.new(self.title), weight=self.weight, note=self.note)


class ShareEcho(
    Command,
    command="echo share",
    who=Who.BY_REQUEST,
    example="echo share “Hold the spring” Bran",
    aliases=("echo take", "legacy"),
):
    """Add a carrier to a Group or Pivotal Echo, or take up the Legacy of one who is gone."""

    button = "Share an Echo"
    sign = "🤝"
    echo: Annotated[Named, OPEN_ECHO]
    heir: Annotated[Named, Pick("new carrier", characters(*IN_STORY), bare=True, key="with", suggest=own_character)]

    def decide(self, context: Context) -> Events:
        game = context.game
        require(game, self.heir, *IN_STORY)
        living = [who for who in bearers(game, self.echo) if game[PRESENCE][who.id] in IN_STORY]
        if not (context.actor.storyteller or plays(game, context.actor, self.heir)):
            if not any(plays(game, context.actor, who) for who in living):
                raise Refusal(f"You do not carry “{self.echo}”, so it is not yours to share.", code=Code.FORBIDDEN)
            require(game, self.heir, Presence.PLAYING)
        check_room(game, self.heir, self.echo.name)
        if living and game[ECHOES][self.echo.id].weight == INDIVIDUAL:
            raise Refusal(
                f"“{self.echo}” is an Individual Echo. Nobody else can carry it while {living[0]} is in the story."
            )
        gone = tuple(who for who in bearers(game, self.echo) if who not in living)
        yield EchoShared(character=self.heir, echo=self.echo, legacy_of=gone)


class VetoEcho(Command, command="echo veto", who=Who.STORYTELLER, example="echo veto Hold the spring"):
    """Strike out an Echo that does not fit the story."""

    button = "Veto an Echo"
    verb = "Veto"
    sign = "🚫"
    echo: Annotated[Named, OPEN_ECHO]
    note: Annotated[str, Text("Why")] = ""

    def decide(self, context: Context) -> Events:
        yield EchoVetoed(echo=self.echo, bearers=tuple(bearers(context.game, self.echo)), note=self.note)
