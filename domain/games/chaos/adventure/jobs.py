"""A job: a site in the Realm, so many rooms deep, with a prize at the end and something that guards it."""

from enum import IntEnum
from typing import Any

from domain.core.engine import Collection, Event, Events, Frozen, Game, Named
from domain.games.chaos.adventure.encounters import Creature
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.gear import gain, item_on
from domain.games.chaos.core.scenes import SCENE, Ground, Mood, Narrated, SceneSet, scene_changed
from domain.games.chaos.core.sheets import silver_changed
from domain.games.chaos.core.tables import Table
from domain.tools.journal import JOURNAL, turned


class Danger(IntEnum):
    SLIGHT = 0
    REAL = 1
    DEADLY = 2

    @property
    def rooms(self) -> int:
        """Before the last."""
        return 3 + self

    def __str__(self) -> str:
        return self.name.lower()


class Site(Frozen):
    name: str
    text: str
    is_dark: bool


class Job(Frozen):
    title: str
    text: str
    prize: str
    """What is found at the end."""
    patron: str
    """Empty for a rumour, whose silver lies at the site."""
    site: Site
    danger: Danger
    silver: int
    guardian: Creature
    quest: Named | None = None
    rooms_passed: int = 0
    is_guardian_known: bool = False
    is_won: bool = False


LEADS = Collection("chaos-leads", int, Job)
"""Jobs on offer."""
_JOB = Collection("chaos-job", int, Job)


def job_in(game: Game) -> Job | None:
    return game[_JOB].get(0)


class Offered(Event, topic="chaos.job-offered.1"):
    lead: Named
    job: Job

    def evolve(self, game: Game) -> None:
        game[LEADS][self.lead.id] = self.job

    def told(self) -> str:
        job = self.job
        reward = f"It pays {job.silver} silver" if job.patron else "Whatever is there is yours"
        return f"{reward}, and the danger is {job.danger}." + (" You will want a light." if job.site.is_dark else "")


class LeadEnded(Event, topic="chaos.lead-ended.1"):
    lead: Named

    def evolve(self, game: Game) -> None:
        del game[LEADS][self.lead.id]


class JobChanged(Event, topic="chaos.job-changed.1"):
    job: Job | None

    def evolve(self, game: Game) -> None:
        if self.job:
            game[_JOB][0] = self.job
        else:
            del game[_JOB][0]


def job_changed(job: Job, **changes: Any) -> JobChanged:
    return JobChanged(job=job.model_copy(update=changes))


def end_the_job(game: Game, job: Job, outcome: str) -> Events:
    """Its task may have been finished or taken out by hand."""
    yield JobChanged(job=None)
    if job.quest and (task := game[JOURNAL].get(job.quest.id)) and task.outcome is None:
        yield turned(game, job.quest, outcome)


def claim_the_prize(chance: Chance, who: Named) -> Events:
    game = chance.game
    if (job := job_in(game)) is None or job.is_won:
        return
    yield Narrated(text=job.prize)
    yield job_changed(job, is_won=True)
    yield scene_changed(game, mood=Mood.TRIUMPH, text=job.prize)
    if not job.patron:
        yield silver_changed(game, who, job.silver)
    if job.danger:
        yield from gain(game, who, item_on(chance.draw(Table.CURIOSITIES)))


def fall_back(game: Game) -> Events:
    """Whoever runs gives up the room that they were in."""
    scene, job = game[SCENE], job_in(game)
    if scene.ground is Ground.SITE and job and not job.is_won:
        yield job_changed(job, rooms_passed=max(0, job.rooms_passed - 1))
        text = "You stop for breath some way back, and will have to find another way on."
        yield SceneSet(scene=scene.model_copy(update={"text": text, "obstacle": None, "can_be_searched": False}))
