"""Resolving an Echo. The Storyteller may combine or skip its rewards."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from domain.core.cast import PRESENCE, Presence, plays
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Event, Events, Game, MissingField, Named, Refusal
from domain.core.fields import Number, Pick, Several, Text, among, on_or_off
from domain.core.wording import Option
from domain.games.kodranni.community.diagram import Rung, axes
from domain.games.kodranni.community.fortunes import FORTUNES, Fortune, set_fortune
from domain.games.kodranni.community.myths import craft
from domain.games.kodranni.community.standing import place, rungs
from domain.games.kodranni.sheet.echoes import ECHOES, OPEN_ECHO, PIVOTAL, bearers
from domain.games.kodranni.sheet.traits import TRAIT, gain_trait


class EchoResolved(Event, topic="kodranni.echo-resolved.1"):
    echo: Named
    fact: str = ""
    fortune_is_due: bool = False
    """It was Pivotal, and no Fortune was shifted with it."""

    def evolve(self, game: Game) -> None:
        echo = game[ECHOES][self.echo.id]
        game[ECHOES][self.echo.id] = echo.model_copy(update={"resolved": True, "fact": self.fact})

    def told(self) -> str:
        due = "It was Pivotal: which Fortune does it shift?" if self.fortune_is_due else ""
        return " ".join(filter(None, [f"The Echo “{self.echo}” is resolved.", self.fact, due]))


def _is_pivotal(context: Context) -> bool:
    return "echo" in context.given and context.game[ECHOES][context.given["echo"].id].weight == PIVOTAL


def _living_bearers(game: Game, echo: Named) -> list[Named]:
    return [who for who in bearers(game, echo) if game[PRESENCE][who.id] is Presence.PLAYING]


def _bearers(context: Context) -> Sequence[Option[Named]]:
    living = _living_bearers(context.game, context.given["echo"]) if "echo" in context.given else []
    return [Option(who, who.name) for who in living]


class ResolveEcho(
    Command,
    command="echo resolve",
    who=Who.BY_REQUEST,
    example="echo resolve “Hold the spring” trait:Steadfast",
):
    """Resolve an Echo into a Trait, standing or a fact. A Pivotal one shifts a Fortune and becomes a Myth."""

    button = "Resolve an Echo"
    verb = "Resolve"
    echo: Annotated[Named, OPEN_ECHO]
    trait: Annotated[str, TRAIT] = ""
    fact: Annotated[str, Text("A fact for the record")] = ""
    axis: Annotated[Named | None, Pick("axis to move on", axes, seldom=True)] = None
    rung: Annotated[Rung | None, Pick("tier", rungs, key="tier", when=lambda t: "axis" in t.given)] = None
    only: Annotated[
        tuple[Named, ...],
        Several("carrier to reward", _bearers, key="for", when=lambda t: len(_bearers(t)) > 1, seldom=True),
    ] = ()
    fortune: Annotated[Fortune | None, Pick("Fortune to shift", among(Fortune), when=_is_pivotal)] = None
    shift: Annotated[int, Number("Shift", -3, 3, usual=lambda t: (1, -1), when=lambda t: "fortune" in t.given)] = 1
    myth: Annotated[bool, Pick("Becomes a Myth", on_or_off, when=_is_pivotal, suggest=_is_pivotal)] = False

    @classmethod
    def asks_first(cls, values: Mapping[str, str], context: Context) -> bool:
        return _is_pivotal(cls.glance(values, context)) and "fortune" not in values

    def decide(self, context: Context) -> Events:
        game = context.game
        self._check(context)
        is_due = game[ECHOES][self.echo.id].weight == PIVOTAL and not self.fortune
        yield EchoResolved(echo=self.echo, fact=self.fact, fortune_is_due=is_due)
        for who in self.only or _living_bearers(game, self.echo):
            yield from gain_trait(game, who, self.trait)
            if self.axis and self.rung:
                yield from place(game, who, self.axis, self.rung)
        if self.fortune:
            yield set_fortune(game, self.fortune, game[FORTUNES][self.fortune] + self.shift)
        if self.myth:
            yield craft(game, self.echo.name, self.fact, game[ECHOES][self.echo.id].note)

    def _check(self, context: Context) -> None:
        game = context.game
        carriers = [who for who in bearers(game, self.echo) if game[PRESENCE][who.id] is not Presence.DRAFT]
        if not carriers:
            raise Refusal(f"Only a draft carries “{self.echo}”. Finalise the character first.")
        if not (context.actor.storyteller or any(plays(game, context.actor, who) for who in carriers)):
            raise Refusal(f"You do not carry “{self.echo}”, so it is not yours to resolve.", code=Code.FORBIDDEN)
        if (self.fortune or self.myth) and game[ECHOES][self.echo.id].weight != PIVOTAL:
            raise Refusal("Only a Pivotal Echo shifts a Fortune or becomes a Myth.")
        if bool(self.axis) != bool(self.rung):
            raise MissingField("tier" if self.axis else "axis", "A change of standing takes both an axis and a tier.")
        if (self.trait or self.axis) and not _living_bearers(game, self.echo):
            raise Refusal(f"Nobody in play carries “{self.echo}”, so nobody can take that reward.")
