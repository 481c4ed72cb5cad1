"""How things stand, in a few words: for someone who comes back after a break, and for the AI."""

from collections.abc import Iterator

from domain.core.cast import Presence, cast, party
from domain.core.engine import Game
from domain.core.wording import counted
from domain.core.wording.prose import capitalised, the
from domain.games.chaos.adventure.encounters import Encounter, encounter_in
from domain.games.chaos.adventure.jobs import job_in
from domain.games.chaos.adventure.watches import WATCHES, WATCHES_TO_A_CHANGE
from domain.games.chaos.adventure.wounds import EPITAPHS
from domain.games.chaos.core.clock import CLOCK, when
from domain.games.chaos.core.gear import gear_of
from domain.games.chaos.core.scenes import SCENE, Ground, Mood
from domain.games.chaos.core.sheets import HEALTH, SHAKEN


def mood_of(game: Game) -> Mood:
    mood = game[SCENE].mood
    return Mood.BATTLE if encounter_in(game) and mood is not Mood.SILENCE else mood


def bearings(game: Game) -> list[str]:
    """How far in a delve has come, which matters more at each tap than the name of the place."""
    scene, job = game[SCENE], job_in(game)
    is_delving = scene.ground is Ground.SITE and job and job.rooms_passed and scene.place == job.site.name
    has_a_light = any(item.light for who in party(game) for item in gear_of(game, who))
    return [
        *([f"room {job.rooms_passed} of {job.danger.rooms + 1}"] if job and is_delving else []),
        *([] if scene.is_safe else [f"watch {game[WATCHES]} of {WATCHES_TO_A_CHANGE}"]),
        *(["dark, but for your light" if has_a_light else "dark"] if scene.is_dark else []),
    ]


def whereabouts(game: Game) -> str:
    return " · ".join([game[SCENE].place, when(game[CLOCK]), *bearings(game)])


def foe_in_brief(foe: Encounter) -> str:
    where = f"{foe.distance} metres off" if foe.distance else "within reach"
    facts = [
        f"Health {foe.health} of {foe.creature.health}",
        f"Grit {foe.grit} (it wavers if 2d6 beat that)",
        where,
        f"round {foe.round}",
    ]
    return " · ".join([*facts, "wavering"] if foe.is_wavering else facts)


def previously(game: Game) -> str:
    return " ".join(_reminders(game))


def _reminders(game: Game) -> Iterator[str]:
    living, fallen = party(game), cast(game, Presence.DEAD)
    for who in living[:3]:
        yield f"{who} has {game[HEALTH][who.id]} Health{', and is shaken' if game[SHAKEN][who.id] else ''}."
    if fallen and not living:
        cause = game[EPITAPHS][fallen[-1].id]
        yield f"{fallen[-1]} is dead{cause and f', by {cause}'}."
    if job := job_in(game):
        patron, site = f", for {job.patron}" if job.patron else "", the(job.site.name)
        rooms = counted(job.rooms_passed, "room")
        progress = "It is done, but for the way home." if job.is_won else f"You have been through {rooms} of {site}."
        yield f"The job{patron}: {job.title}. {progress if job.rooms_passed else f'The place is {site}.'}"
    if foe := encounter_in(game):
        yield f"{capitalised(foe.name)} is upon you."
