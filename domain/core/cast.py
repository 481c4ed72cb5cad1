"""The cast: who the characters are, who plays them, and how commands name them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, ClassVar

from domain.core.engine import (
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Game,
    MemberId,
    Named,
    Offer,
    Principal,
    Refusal,
    Slot,
    order,
)
from domain.core.fields import Options, Pick
from domain.core.wording import Option, fold, listed

MOST_CHARACTERS = 500
LINKING = "If you play here from another account or the site, “link” joins the two."


class Presence(StrEnum):
    DRAFT = "draft"
    PLAYING = "playing"
    RETIRED = "retired"
    DEAD = "dead"


_HINDRANCES = {
    Presence.DRAFT: "is still a draft, until the Storyteller finalises it.",
    Presence.PLAYING: "is already in play.",
    Presence.RETIRED: "is retired. The Storyteller can use “character return”.",
    Presence.DEAD: "is dead.",
}
STORYTELLER_NAMES = ("st", "gm", "storyteller", "the storyteller")
"""What people may type for the Storyteller, in folded form. No character can have one of these names."""

CHARACTERS = Collection("characters", int, Named)
# Kept apart from CHARACTERS so that revert sees two claims on one name as touching the same thing.
TAKEN_NAMES = Collection("taken-names", str, bool)
PRESENCE = Collection("presence", int, Presence)
NPCS = Collection("npcs", int, bool, False)
UNREVEALED = Collection("unrevealed", int, bool, False)
"""The NPCs whose sheets are the Storyteller's alone. The table knows only their names."""
ADDRESSED_IN_LATIN = Collection("addressed-in-latin", int, bool, False)
NICKNAMES = Collection("nicknames", int, str, "")
PLAYERS = Collection("players", int, MemberId, is_prose=False)
CHOSEN = Collection("chosen", MemberId, int)
REMOVED = Collection("removed", MemberId, bool, False)
MOST_TO_A_MEMBER = Slot("most-characters-to-a-member", int, MOST_CHARACTERS)

IN_STORY = (Presence.PLAYING, Presence.DRAFT)


def cast(game: Game, *presence: Presence) -> list[Named]:
    return [who for who in game[CHARACTERS].values() if game[PRESENCE][who.id] in presence]


def party(game: Game) -> list[Named]:
    return [who for who in cast(game, Presence.PLAYING) if not game[NPCS][who.id]]


def is_a_draft(game: Game, character: Named | None) -> bool:
    return character is not None and game[PRESENCE].get(character.id) is Presence.DRAFT


def player_of(game: Game, character: Named) -> MemberId | None:
    member = game[PLAYERS].get(character.id)
    return None if member is None or game[REMOVED][member] else member


def is_abandoned(game: Game, character: Named) -> bool:
    """Whether its player has been removed, so that nobody is there to answer for it."""
    return character.id in game[PLAYERS] and player_of(game, character) is None


def seat_of(character: Named) -> MemberId:
    """A stand-in member id for a character whom nobody has claimed, used at the console and on their letters."""
    return MemberId(f"seat{character.id}")


def reader_for(game: Game, character: Named) -> MemberId:
    return player_of(game, character) or seat_of(character)


def own_characters(game: Game, member: MemberId) -> list[Named]:
    return [game[CHARACTERS][each] for each, player in game[PLAYERS].items() if player == member]


def check_room(game: Game, member: MemberId) -> None:
    own = [who for who in own_characters(game, member) if game[PRESENCE][who.id] in IN_STORY]
    if len(own) >= game[MOST_TO_A_MEMBER]:
        raise Refusal(
            f"One account plays at most {len(own)} characters. The Storyteller can retire {listed(own, 'or')}.",
            code=Code.LIMIT,
        )


def players_of(game: Game, characters: Iterable[Named]) -> tuple[MemberId, ...]:
    return tuple(dict.fromkeys(filter(None, (player_of(game, who) for who in characters))))


def plays(game: Game, actor: Principal, character: Named) -> bool:
    return actor.seat == character.id or player_of(game, character) == actor.member


def unclaimed(game: Game) -> list[Named]:
    return [who for who in party(game) if player_of(game, who) is None]


def current(game: Game, actor: Principal) -> Named | None:
    """The one whom the actor last chose. Failing that: their newest in play, a draft, or one who is gone."""
    if actor.seat is not None:
        return game[CHARACTERS].get(actor.seat)
    chosen = game[CHOSEN].get(actor.member)

    def precedence(who: Named) -> tuple[bool, bool, bool, int]:
        return game[PRESENCE][who.id] in IN_STORY, who.id == chosen, not is_a_draft(game, who), who.id

    return max(own_characters(game, actor.member), key=precedence, default=None)


def persona(context: Context) -> Named | None:
    """The player's current character, unless it is a draft, for commands that also work without one."""
    who = None if context.actor.storyteller else current(context.game, context.actor)
    return who if who and context.game[PRESENCE][who.id] is not Presence.DRAFT else None


def name_of(context: Context, character: Named | None) -> str:
    return character.name if character else "The Storyteller" if context.actor.storyteller else "A player"


def require(game: Game, character: Named, *presence: Presence) -> None:
    if (actual := game[PRESENCE][character.id]) not in presence:
        if presence == (Presence.DRAFT,):
            raise Refusal(f"{character} is no longer a draft.")
        successor = [Offer("Create a successor", order("create"))] if actual is Presence.DEAD else []
        raise Refusal(f"{character} {_HINDRANCES[actual]}", *successor)


def require_own(context: Context, character: Named) -> None:
    if not (context.actor.storyteller or plays(context.game, context.actor, character)):
        raise Refusal(
            f"{character} is not your character. Only the Storyteller can act for another.", code=Code.FORBIDDEN
        )


def characters(*offered: Presence) -> Options:
    """Every character, by name, nickname or player's name. Menus show those whose presence is `offered`."""

    def options(context: Context) -> Sequence[Option[Named]]:
        game = context.game
        played = {current(game, Principal(member)): member for member in set(game[PLAYERS].values())}
        return [
            Option(
                who,
                who.name,
                note="NPC" if game[NPCS][who.id] else "",
                aliases=tuple(_aliases(context, who, played.get(who))),
                offered=game[PRESENCE][who.id] in offered,
            )
            for who in sorted(game[CHARACTERS].values(), key=lambda c: (game[NPCS][c.id], c.name.casefold()))
        ]

    return options


def party_first(context: Context) -> Sequence[Option[Named]]:
    """Menus, and "all", mean the party. Anyone else can still be named."""
    members = [who for who in party(context.game) if not is_abandoned(context.game, who)]
    return [each.offered_if(each.value in members) for each in characters(Presence.PLAYING)(context)]


def _aliases(context: Context, character: Named, player: MemberId | None) -> Iterator[str]:
    if nickname := context.game[NICKNAMES][character.id]:
        yield nickname
    if player is not None:
        yield player
        yield context.people.get(player, "")


class Own(Pick):
    """The character who acts: the actor's own, or anyone for the Storyteller."""

    def read(self, text: str, context: Context) -> Named:
        character: Named = super().read(text, context)
        require_own(context, character)
        return character

    def offers(self, context: Context) -> Sequence[Option[Named]]:
        options = super().offers(context)
        return [o for o in options if context.actor.storyteller or plays(context.game, context.actor, o.value)]


def own_character(context: Context) -> Named | None:
    character = current(context.game, context.actor)
    if character is None and not context.actor.storyteller:
        raise unmapped(context.game)
    return character


def unmapped(game: Game) -> Refusal:
    create = Offer("Create a character", order("create"))
    if not unclaimed(game):
        return Refusal(
            f"You have no character yet. Make one with “create”, or ask the Storyteller for one. {LINKING}", create
        )
    return Refusal(
        f"You have no character yet. Claim a ready-made one with “character”, or make one with “create”. {LINKING}",
        Offer("Claim a character", order("character play")),
        create,
    )


def is_storyteller(context: Context) -> bool:
    return context.actor.storyteller


def acting(*offered: Presence) -> Own:
    return Own("character", characters(*offered), key="as", suggest=own_character, when=is_storyteller)


def target(*offered: Presence) -> Pick:
    return Pick("character", characters(*offered), bare=True)


def audience_of(game: Game, character: Named) -> Audience:
    """The sheet of a draft or an unrevealed NPC is for its player and the Storyteller. Any other is for the table."""
    if not (is_a_draft(game, character) or game[UNREVEALED][character.id]):
        return None
    player = player_of(game, character)
    return (player,) if player else ()


def require_to_see(context: Context, character: Named) -> None:
    if not context.actor.sees(audience_of(context.game, character)):
        raise Refusal(
            f"{character} is still a draft, which only its player and the Storyteller see."
            if is_a_draft(context.game, character)
            else f"The Storyteller has not revealed {character}’s sheet."
        )


class CharacterEvent(Event):
    is_plain_to_see: ClassVar[bool] = False
    """Anyone present would notice it, so it is told even of an NPC whose sheet is not revealed."""

    character: Named

    def is_withheld(self, game: Game) -> bool:
        return game[UNREVEALED][self.character.id] and not self.is_plain_to_see

    def audience(self, game: Game) -> Audience:
        if self.is_plain_to_see and game[UNREVEALED][self.character.id]:
            return None
        return audience_of(game, self.character)


class CharacterDied(CharacterEvent):
    def evolve(self, game: Game) -> None:
        game[PRESENCE][self.character.id] = Presence.DEAD

    def told(self) -> str:
        return f"{self.character} is dead."

    def transforms(self) -> Iterable[Named]:
        return (self.character,)


def _with_its_old_address(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {"is_addressed_in_latin": False}


class Entered(Event, topic="table.character-entered.2", replaces={"table.character-entered.1": _with_its_old_address}):
    character: Named
    presence: Presence
    npc: bool = False
    player: MemberId | None = None
    is_spare: bool = False
    """Its player has a living character, and goes on playing that one."""
    is_addressed_in_latin: bool = True
    is_unrevealed: bool = False

    def evolve(self, game: Game) -> None:
        who = self.character
        game[CHARACTERS][who.id] = who
        game[TAKEN_NAMES][who.name] = True
        game[PRESENCE][who.id] = self.presence
        game[NPCS][who.id] = self.npc
        if self.is_unrevealed:
            game[UNREVEALED][who.id] = True
        if self.is_addressed_in_latin and not who.name.isascii():
            game[ADDRESSED_IN_LATIN][who.id] = True
        if self.player:
            game[PLAYERS][who.id] = self.player
        if self.player and not self.is_spare:
            game[CHOSEN][self.player] = who.id

    def told(self) -> str:
        if self.presence is Presence.DRAFT:
            return f"{self.character} begins to take shape."
        if self.is_unrevealed:
            return (
                f"{self.character} enters the story as an NPC, whose sheet is the Storyteller’s until it is revealed."
            )
        return f"{self.character} enters the story{' as an NPC' if self.npc else ''}."


def check_name(game: Game, name: str) -> None:
    if fold(name) in STORYTELLER_NAMES:
        raise Refusal(f"“{name}” means the Storyteller, so it cannot be a character’s name.")
    if name in game[TAKEN_NAMES]:
        raise Refusal(f"There is already a character called {name}. Add a surname or an epithet to tell them apart.")


def newcomer(game: Game, name: str) -> Named:
    check_name(game, name)
    if len(game[CHARACTERS]) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters.", code=Code.LIMIT)
    return game.new(name)
