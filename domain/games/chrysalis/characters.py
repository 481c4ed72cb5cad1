"""Registering a character: six points over six stats, a role, and the GM's approval."""

from dataclasses import replace
from typing import Annotated

from domain.core.cast import CharacterEvent, Entered, Presence, check_room, is_storyteller, newcomer, target
from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Events, Game, MemberId, MissingField, Named, Refusal
from domain.core.fields import NAME, Number, Pick, among, on_or_off
from domain.core.members import Registrant, members, oneself
from domain.core.wording import counted, fold
from domain.games.chrysalis.handbook import ROLES, Stat, named_in

POINTS = 6
HIGHEST_STAT = 20
"""Only the GM goes past six."""

STATS = Collection("chrysalis-stats", Stat, int, 0)
ROLE_OF = Collection("chrysalis-role-of", int, str, "", is_prose=False)


class StatsSet(CharacterEvent, topic="chrysalis.stats-set.1"):
    points: dict[Stat, int]

    def evolve(self, game: Game) -> None:
        game[STATS.of(self.character)].update(self.points)

    def told(self) -> str:
        return f"{self.character} has {', '.join(f'{stat} {n}' for stat, n in self.points.items()) or 'no points'}."


class RoleSet(CharacterEvent, topic="chrysalis.role-set.1"):
    role: Named | None

    def evolve(self, game: Game) -> None:
        game[ROLE_OF][self.character.id] = self.role.name if self.role else ""

    def told(self) -> str:
        return f"{self.character} has {f'the role {self.role}' if self.role else 'no role'}."


def _role_set(game: Game, character: Named, role: str) -> RoleSet:
    return RoleSet(character=character, role=game[ROLES][fold(role)].named if role else None)


def _points(stat: Stat) -> Number:
    return Number(stat, 0, HIGHEST_STAT, usual=lambda context: range(POINTS + 1))


_ROLE = Pick("role", named_in(ROLES))


class Register(
    Command,
    command="create",
    who=Who.BY_REQUEST,
    example="create Mara strength:3 agility:1 endurance:2",
    aliases=("register",),
):
    """Register a character, with 6 points spread over the stats."""

    verb = "Register"
    called: Annotated[str, NAME]
    strength: Annotated[int, _points(Stat.STRENGTH)] = 0
    agility: Annotated[int, _points(Stat.AGILITY)] = 0
    endurance: Annotated[int, _points(Stat.ENDURANCE)] = 0
    knowledge: Annotated[int, _points(Stat.KNOWLEDGE)] = 0
    charm: Annotated[int, _points(Stat.CHARM)] = 0
    essence: Annotated[int, _points(Stat.ESSENCE)] = 0
    role: Annotated[str, _ROLE] = ""
    player: Annotated[MemberId | None, Registrant("player", members(), suggest=oneself, when=is_storyteller)] = None
    npc: Annotated[bool, Pick("An NPC, with any number of points", on_or_off, when=is_storyteller)] = False

    def decide(self, context: Context) -> Events:
        points = {stat: n for stat in Stat if (n := getattr(self, stat.lower()))}
        who = newcomer(context.game, self.called)
        if self.npc and self.player:
            raise Refusal("An NPC has no player, and only the Storyteller registers one.")
        if self.player:
            check_room(context.game, self.player)
        if not self.npc and (left := POINTS - sum(points.values())):
            gap = f"{counted(left, 'is', 'are')} left" if left > 0 else f"this is {-left} too many"
            raise MissingField("", f"A character has {POINTS} points to spread over the stats, and {gap}.")
        yield Entered(
            character=who, presence=Presence.PLAYING, npc=self.npc, is_unrevealed=self.npc, player=self.player
        )
        yield StatsSet(character=who, points=points)
        if self.role:
            yield _role_set(context.game, who, self.role)


class AssignRole(Command, command="role", who=Who.STORYTELLER, example="role Mara Technician"):
    """Give a character a role. With none, take theirs away."""

    character: Annotated[Named, target(Presence.PLAYING)]
    role: Annotated[str, replace(_ROLE, bare=True)] = ""

    def decide(self, context: Context) -> Events:
        if self.role == context.game[ROLE_OF][self.character.id]:
            raise MissingField("role", _role_set(context.game, self.character, self.role).told())
        yield _role_set(context.game, self.character, self.role)


class CorrectStat(Command, command="stat", who=Who.STORYTELLER, example="stat Mara Agility 2"):
    """Correct a stat. Players cannot raise theirs after registering."""

    character: Annotated[Named, target(Presence.PLAYING)]
    stat: Annotated[Stat, Pick("stat", among(Stat), bare=True)]
    points: Annotated[int, Number("Points", 0, HIGHEST_STAT, bare=True, usual=lambda context: range(POINTS + 1))]

    def decide(self, context: Context) -> Events:
        if self.points != context.game[STATS.of(self.character)][self.stat]:
            yield StatsSet(character=self.character, points={self.stat: self.points})
