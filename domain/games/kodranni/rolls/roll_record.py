"""A roll as the record keeps it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from domain.core.cast import CHARACTERS, players_of
from domain.core.engine import Collection, Context, Events, Frozen, Game, MemberId, Named, Refusal, numbered
from domain.core.engine.state import REPLY_REACH
from domain.core.engine.values import stored_by_name
from domain.core.revert import REVERTED
from domain.core.roll_secrecy import CharactersThrow
from domain.core.wording import Option, counted
from domain.games.kodranni.rolls.older_rolls import from_version_1
from domain.games.kodranni.rolls.omens import OMEN_SIDES, Consequence, OmenFired, scene_omens
from domain.games.kodranni.rolls.pool import LEAST_MARK, Pool
from domain.games.kodranni.rolls.tide import Side
from domain.games.kodranni.sheet.foundations import Foundation
from domain.games.kodranni.sheet.practice import Boon, opposed_award, practise, unopposed_award
from domain.games.kodranni.sheet.skills import Skill
from domain.tools.world.entries import Met, note_met

RECENT = 10


@stored_by_name
class Opposed(NamedTuple):
    number: int
    name: str
    marks: int


class Link(Frozen):
    """What a roll replies to."""

    to: int | None = None
    opposed: Opposed | None = None
    tide: int | None = None
    side: Side | None = None


@stored_by_name
class NpcNumbers(NamedTuple):
    foundation: int
    skill: int
    exertion: int


class Rolled(CharactersThrow, topic="kodranni.rolled.2", replaces={"kodranni.rolled.1": from_version_1}):
    name: str
    pool: Pool
    faces: tuple[int, ...]
    omen: int
    consequence: Consequence | None
    meanings: tuple[str, ...]
    """What the scene and the tagged Myths say that the Omen's face means, in the Storyteller's words."""
    faces_by_hand: bool
    omen_by_hand: bool
    link: Link
    note: str
    npc: NpcNumbers | None = None
    character: Named | None = None
    foe: Named | None = None
    foundation: Foundation | None = None
    skill: Skill | None = None
    echo: Named | None = None
    myths: tuple[Named, ...] = ()
    exerted: bool = False
    boon: Boon = Boon()
    withheld: tuple[str, ...] = ()
    """Hidden scene Omens that came up on a private roll. Its roller learns of them when the table does."""

    @property
    def flags(self) -> tuple[str, ...]:
        return (self.consequence.wording, *self.meanings) if self.consequence else self.meanings

    @property
    def marks(self) -> int:
        return sum(face >= LEAST_MARK for face in self.faces)

    @property
    def failures(self) -> int:
        return len(self.faces) - self.marks

    @property
    def margin(self) -> int | None:
        return self.marks - self.link.opposed.marks if self.link.opposed else None

    @property
    def attempt(self) -> str:
        """Such as "Strength + Slash". An NPC's roll has none."""
        return f"{self.foundation} + {self.skill}" if self.skill else f"{self.foundation or ''}"

    def award(self, margin: int | None) -> int:
        """The Practice that this roll earns, when scored at `margin` or as unopposed."""
        if margin is None:
            return self.boon.on(unopposed_award(marks=self.marks, failures=self.failures, exerted=self.exerted))
        return self.boon.on(opposed_award(margin=margin, exerted=self.exerted))

    @property
    def who(self) -> Named | None:
        """The character or the foe. An NPC with no sheet has only a name."""
        return self.character or self.foe

    def thrown(self) -> Iterable[tuple[int, int]]:
        pool = [] if self.faces_by_hand else [(self.pool.tier.sides, face) for face in self.faces]
        return pool if self.omen_by_hand else [*pool, (OMEN_SIDES, self.omen)]

    def evolve_in_the_open(self, game: Game) -> None:
        game[ROLLS][game.number] = self
        if self.character is None:
            # Several of a kind are numbered, and share an entry.
            note_met(game, Met(name=re.sub(r" \d+$", "", self.name), is_a_foe=True))

    def in_full(self) -> Self:
        return self.model_copy(update={"meanings": (*self.meanings, *self.withheld), "withheld": ()})

    def on_reveal(self, game: Game) -> Events:
        fired = self.in_full().meanings
        yield from (OmenFired(meaning=o.meaning) for o in scene_omens(game, self.omen) if o.meaning.name in fired)
        if self.character and self.skill:
            yield from practise(game, game[CHARACTERS][self.character.id], self.skill, self.award(self.margin))
        yield from rescore_the_opposed(game, self)

    def told(self) -> str:
        return f"{self.name} rolls {counted(self.marks, 'Mark')}{self.attempt and ' on ' + self.attempt}."

    def follows(self) -> Iterable[int]:
        return filter(None, (self.link.to, self.link.tide))

    def concerns(self, game: Game) -> Iterable[MemberId]:
        opposed = game[ROLLS].get(self.link.opposed.number) if self.link.opposed else None
        return players_of(game, [opposed.character]) if opposed and opposed.character else ()


ROLLS = Collection("rolls", int, Rolled, fleeting=lambda roll: True)


def standing_roll(game: Game, number: int) -> Rolled:
    if roll := game[ROLLS].get(number):
        return roll
    name = numbered(number)
    if number < 0:
        raise Refusal(f"{name} is not in the open. Reveal it first.")
    if number in game[REVERTED]:
        raise Refusal(f"{name} was reverted.")
    if number > game.public_actions:
        raise Refusal(f"There is no action {name} yet.")
    if number < game.public_actions - REPLY_REACH:
        raise Refusal(f"{name} is too long ago. A roll can be answered for {REPLY_REACH} actions.")
    raise Refusal(f"{name} is not a roll.")


def replies_to(game: Game, number: int) -> list[int]:
    rolls = game[ROLLS]
    later = range(number + 1, game.public_actions + 1)
    return [each for each in later if each in rolls and rolls[each].link.to == number]


def rescore_the_opposed(game: Game, reply: Rolled) -> Events:
    """A roll was scored as unopposed. Its first reply adds the difference that being opposed makes."""
    if reply.link.opposed is None or (first := game[ROLLS].get(number := reply.link.opposed.number)) is None:
        return
    if first.character and first.skill and first.margin is None and len(replies_to(game, number)) == 1:
        difference = first.award(first.marks - reply.marks) - first.award(None)
        yield from practise(game, first.character, first.skill, difference)


def recent_rolls(context: Context) -> Sequence[Option[int]]:
    rolls = context.game[ROLLS]
    return [Option(n, f"{numbered(n)} {rolls[n].told()}") for n in reversed(list(rolls)[-RECENT:])]
