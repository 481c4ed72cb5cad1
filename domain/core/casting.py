"""Changes to the cast: claiming, switching, renaming, reassigning and retiring characters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import (
    CHARACTERS,
    CHOSEN,
    IN_STORY,
    LINKING,
    NICKNAMES,
    NPCS,
    PLAYERS,
    PRESENCE,
    REMOVED,
    TAKEN_NAMES,
    UNREVEALED,
    CharacterEvent,
    Presence,
    acting,
    characters,
    check_name,
    check_room,
    current,
    player_of,
    plays,
    require,
    target,
    unclaimed,
)
from domain.core.commands import Command, Who
from domain.core.engine import Audience, Context, Event, Events, Game, MemberId, Named, Refusal, RevertPolicy
from domain.core.fields import NAME_LENGTH, Pick, Text
from domain.core.members import MEMBER
from domain.core.publicity.page_addresses import PageAddress, fix_address, page_addresses
from domain.core.wording import Option, fold


class Assigned(CharacterEvent, topic="table.character-assigned.1"):
    is_plain_to_see = True
    player: MemberId | None

    def evolve(self, game: Game) -> None:
        if self.player is None:
            del game[PLAYERS][self.character.id]
            return
        game[PLAYERS][self.character.id] = self.player
        game[NPCS][self.character.id] = False
        if game[UNREVEALED][self.character.id]:
            del game[UNREVEALED][self.character.id]
        game[CHOSEN][self.player] = self.character.id

    def told(self) -> str:
        return f"{self.character} {'has a new player' if self.player else 'is free to claim'}."

    def member_named(self) -> MemberId | None:
        return self.player

    def told_of(self, name: str) -> str:
        return f"{name} now plays {self.character}."


class Switched(Event, topic="table.character-switched.1"):
    revert_policy = RevertPolicy.PERMANENT
    character: Named
    player: MemberId

    def evolve(self, game: Game) -> None:
        game[CHOSEN][self.player] = self.character.id

    def told(self) -> str:
        return f"You now play {self.character}."

    def audience(self, game: Game) -> Audience:
        return (self.player,)


class Renamed(CharacterEvent, topic="table.character-renamed.1"):
    is_plain_to_see = True
    name: str
    page: PageAddress | None = None

    def evolve(self, game: Game) -> None:
        fix_address(game, self.character, self.page)
        del game[TAKEN_NAMES][self.character.name]
        game[TAKEN_NAMES][self.name] = True
        game[CHARACTERS][self.character.id] = Named(self.character.id, self.name)

    def told(self) -> str:
        return f"{self.character} is now called {self.name}."


class Nicknamed(CharacterEvent, topic="table.character-nicknamed.1"):
    nickname: str

    def evolve(self, game: Game) -> None:
        game[NICKNAMES][self.character.id] = self.nickname

    def told(self) -> str:
        return f"{self.character} also answers to {self.nickname}."


class RetirementSet(CharacterEvent, topic="table.retirement-set.1"):
    is_plain_to_see = True
    retired: bool

    def evolve(self, game: Game) -> None:
        game[PRESENCE][self.character.id] = Presence.RETIRED if self.retired else Presence.PLAYING

    def told(self) -> str:
        return f"{self.character} {'retires from' if self.retired else 'returns to'} the story."


def _playable(context: Context) -> Sequence[Option[Named]]:
    game = context.game
    free, now = unclaimed(game), current(game, context.actor)
    return [
        replace(
            option,
            note="Playing now" if option.value == now else "Free to claim" if option.value in free else "Yours",
            offered=option.offered and (option.value in free or plays(game, context.actor, option.value)),
        )
        for option in characters(*IN_STORY)(context)
    ]


class PlayCharacter(Command, command="character play", example="character Mara", aliases=("character",)):
    """Switch to another of your characters, or claim a ready-made one."""

    for_people_only = True
    verb = "Play"
    character: Annotated[Named, Pick("character", _playable, bare=True)]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, *IN_STORY)
        if player_of(context.game, self.character) == context.actor.member:
            yield Switched(character=self.character, player=context.actor.member)
        elif self.character in unclaimed(context.game):
            check_room(context.game, context.actor.member)
            yield Assigned(character=self.character, player=context.actor.member)
        else:
            raise Refusal(f"{self.character} is not free to claim. The Storyteller can reassign a character. {LINKING}")


class AssignCharacter(
    Command, command="character assign", who=Who.STORYTELLER, example="character assign Mara player:Wren"
):
    """Give a character to a player. With no player, set them free to claim."""

    for_people_only = True

    character: Annotated[Named, target(*IN_STORY)]
    player: Annotated[MemberId | None, MEMBER] = None

    def decide(self, context: Context) -> Events:
        if self.player and context.game[REMOVED][self.player]:
            raise Refusal(f"{context.people[self.player]} was removed. Use “member admit” first.")
        if self.player != player_of(context.game, self.character):
            if self.player:
                check_room(context.game, self.player)
            yield Assigned(character=self.character, player=self.player)


class RenameCharacter(
    Command, command="character rename", who=Who.STORYTELLER, example="character rename Mara name:“Mara Reed”"
):
    """Change a character's name."""

    character: Annotated[Named, target(*Presence)]
    new_name: Annotated[str, Text("New name", NAME_LENGTH, bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        check_name(context.game, self.new_name)
        page = page_addresses(context.game).get(self.character.id)
        yield Renamed(character=self.character, name=self.new_name, page=page)


class Nickname(Command, command="character nickname", example="character nickname Reed"):
    """Give your character a short name that commands understand."""

    button = "Give a nickname"
    character: Annotated[Named, acting(*IN_STORY)]
    nickname: Annotated[str, Text("Nickname", NAME_LENGTH, bare=True)]

    def decide(self, context: Context) -> Events:
        for other in context.game[CHARACTERS].values():
            names = (fold(other.name), fold(context.game[NICKNAMES][other.id]))
            if other != self.character and fold(self.nickname) in filter(None, names):
                raise Refusal(f"{other} already answers to {self.nickname}.")
        yield Nicknamed(character=self.character, nickname=self.nickname)


class RetireCharacter(Command, command="character retire", who=Who.STORYTELLER, example="character retire Mara"):
    """Take a character out of play. Their sheet stays."""

    character: Annotated[Named, target(Presence.PLAYING)]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        yield RetirementSet(character=self.character, retired=True)


class ReturnCharacter(Command, command="character return", who=Who.STORYTELLER, example="character return Mara"):
    """Bring a retired character back into play."""

    character: Annotated[Named, target(Presence.RETIRED)]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.RETIRED)
        if player := player_of(context.game, self.character):
            check_room(context.game, player)
        yield RetirementSet(character=self.character, retired=False)
