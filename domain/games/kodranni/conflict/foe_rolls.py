"""A foe's roll. The table learns its Foundation, its Skill and its dice, and nothing of how the pool was made up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, Named
from domain.core.roll_secrecy import Sight, veil_for
from domain.core.wording import Option
from domain.games.kodranni.conflict.foes import FOES, NO_FOES, AnyOfAKind, Foe, foe_dice, foes
from domain.games.kodranni.rolls.dice_and_omen import FACES, NOTE, OMEN, aftermath, throw
from domain.games.kodranni.rolls.pool import TIER, Pool, Tier
from domain.games.kodranni.rolls.replies import IN_REPLY_TO, ON_TIDE, SIDE, SIGHT, Reply
from domain.games.kodranni.rolls.roll_record import Link
from domain.games.kodranni.rolls.tide import Side
from domain.games.kodranni.sheet.foundations import ROLLED_FOUNDATION, Foundation
from domain.games.kodranni.sheet.skills import RULING, SKILL, Skill, trained_first


def _foe(context: Context) -> Foe | None:
    return context.game[FOES][context.given["foe"].id] if "foe" in context.given else None


def _its_skills(context: Context) -> Sequence[Option[Skill]]:
    return trained_first(tuple(foe.skills.items()) if (foe := _foe(context)) else ())


def _its_tier(context: Context) -> Tier | None:
    return foe.tier if (foe := _foe(context)) else None


class FoeRoll(Command, command="foe roll", who=Who.STORYTELLER, example="foe roll Raider str slash to:7"):
    """Roll for a foe. With no Foundation or Skill named, it rolls what it is best at."""

    button = "Roll for a foe"
    verb = "Roll"
    is_brief = True
    to: Annotated[int | None, IN_REPLY_TO] = None
    foe: Annotated[Named, AnyOfAKind("foe", foes, bare=True, if_no_options=NO_FOES)]
    skill: Annotated[Skill | None, replace(SKILL, options=_its_skills)] = None
    foundation: Annotated[Foundation | None, ROLLED_FOUNDATION] = None
    tier: Annotated[Tier, replace(TIER, suggest=_its_tier)] = Tier.D8
    sight: Annotated[Sight, SIGHT] = Sight.PUBLIC
    on_tide: Annotated[bool | None, ON_TIDE] = None
    side: Annotated[Side | None, SIDE] = None
    note: Annotated[str, NOTE] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()
    omen: Annotated[int | None, OMEN] = None

    def attempt(self, game: Game) -> tuple[Foundation | None, Skill | None]:
        if self.skill:
            return self.foundation or RULING[self.skill], self.skill
        return (self.foundation, None) if self.foundation else game[FOES][self.foe.id].best_attempt

    def pool(self, game: Game) -> Pool:
        """With its parts, for the Storyteller."""
        reasons = foe_dice(game, game[FOES][self.foe.id], *self.attempt(game))
        return Pool(reasons=reasons, declared=self.tier, tier=self.tier)

    def link(self, game: Game) -> Link:
        return Reply(self.to, self.on_tide, self.side, self.sight).link(game, self.foe, is_npc=True)

    def decide(self, context: Context) -> Events:
        game = context.game
        (foundation, skill), link = self.attempt(game), self.link(game)
        roll = throw(
            context,
            self.pool(game).without_its_parts(),
            self.faces,
            self.omen,
            name=self.foe.name,
            foe=self.foe,
            foundation=foundation,
            skill=skill,
            link=link,
            note=self.note,
            veil=veil_for(self.sight, context, None),
        )
        yield roll
        yield from aftermath(game, roll)
