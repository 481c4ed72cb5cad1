"""The Keep: finding work, hearing rumours, and coming home to be paid."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Context, Event, Events, Game, Named, Offer, Refusal, Slot, order
from domain.core.fields import Pick
from domain.core.wording import Option
from domain.core.wording.prose import capitalised, the
from domain.games.chaos.adventure.encounters import creature_on, require_peace
from domain.games.chaos.adventure.jobs import (
    LEADS,
    Danger,
    Job,
    JobChanged,
    LeadEnded,
    Offered,
    Site,
    end_the_job,
    job_changed,
    job_in,
)
from domain.games.chaos.adventure.watches import WATCHES, WatchMarked
from domain.games.chaos.core.cards import Card, Tag
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.clock import HOUR, after
from domain.games.chaos.core.scenes import SCENE, Mood, Narrated, Scene, SceneSet
from domain.games.chaos.core.sheets import silver_changed
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Deed, Doing, ForTheDecks
from domain.games.chaos.core.world import Lore, Region, close_thread, note
from domain.tools.journal import Kind as Writing
from domain.tools.journal import Written, with_its_words_sealed, write
from domain.tools.solo import WHAT_NOW
from domain.tools.world.entries import Kind

MOST_LEADS = 4

_DANGERS = {1: Danger.SLIGHT, 2: Danger.SLIGHT, 3: Danger.SLIGHT, 4: Danger.REAL, 5: Danger.REAL, 6: Danger.DEADLY}

KEEP = Slot("chaos-keep", str, "")


class KeepNamed(Event, topic="chaos.keep-named.1"):
    name: str

    def evolve(self, game: Game) -> None:
        game[KEEP] = self.name


def arrive(game: Game, text: str, mood: Mood = Mood.TAVERN) -> Events:
    yield SceneSet(scene=Scene(place=game[KEEP] or Scene().place, text=text, mood=mood))
    if game[WATCHES]:
        yield WatchMarked(count=0)


def come_home(chance: Chance, who: Named) -> Events:
    game = chance.game
    yield from arrive(game, chance.draw(Table.STREETS).whole)
    if (job := job_in(game)) is None or not job.is_won:
        return
    paid = job.silver
    if job.patron:
        twist = chance.draw(Table.TWISTS)
        paid = max(1, job.silver + twist.tags.get(Tag.SILVER, 0))
        yield Narrated(text=f"You report to {job.patron}. {twist.whole}")
        yield silver_changed(game, who, paid)
        if Tag.THREAD in twist.tags:
            yield from note(game, Lore(kind=Kind.THREAD, name=f"What came of {job.patron}’s job", note=twist.whole))
    yield from close_thread(game, job.title, "It was true.")
    yield from end_the_job(game, job, f"{who} did it, for {paid} silver.")


def require_the_keep(game: Game) -> None:
    require_peace(game)
    if not game[SCENE].is_safe:
        raise Refusal("That can be done only in a safe place, such as the Keep.", WHAT_NOW)


def _job_on(card: Card, chance: Chance, patron: str) -> Job:
    site, danger = chance.draw(Table.SITES), _DANGERS[chance.behind_the_screen()]
    return Job(
        title=card.name,
        text=card.text.replace("{site}", the(site.name)) or f"The place is {the(site.name)}.",
        prize=next(iter(card.more), "You have what you came for."),
        patron=patron,
        site=Site(name=site.name, text=site.text, is_dark=Tag.DARK in site.tags),
        danger=danger,
        silver=5 * chance.behind_the_screen(2 + 2 * danger) + 10 * (1 + danger),
        guardian=creature_on(chance.draw(Table.GUARDIANS if danger else Table.CREATURES)),
    )


def _offer(game: Game, job: Job) -> Events:
    yield Narrated(text=f"“{job.title}.” {job.text}" if job.patron else job.text)
    yield Offered(lead=game.new(job.title), job=job)
    if len(game[LEADS]) > MOST_LEADS:
        oldest, cold = next(iter(game[LEADS].items()))
        yield LeadEnded(lead=Named(oldest, cold.title))
        yield from close_thread(game, cold.title, "The trail went cold.")
    yield after(game, HOUR)


def _require_no_job(game: Game) -> None:
    if job := job_in(game):
        give_up = Offer("Give it up", order(GiveUp.name), opens=True)
        raise Refusal(f"There is a job in hand already: {job.title}.", give_up)


class FindWork(ForTheDecks, Deed, command="job find", who=Who.BY_REQUEST, aliases=("work",)):
    """Look for work in the Keep."""

    button = "Look for work"

    def play(self, chance: Chance) -> Events:
        require_the_keep(chance.game)
        _require_no_job(chance.game)
        yield self.doing(Doing.WORK)
        patron = chance.draw(Table.PATRONS)
        yield Narrated(text=f"There is work from {patron.name}. {patron.text}".strip())
        yield from _offer(chance.game, _job_on(chance.draw(Table.JOBS), chance, patron.name))
        yield from note(chance.game, Lore(kind=Kind.PERSON, name=patron.name, note=patron.text))


class HearRumours(ForTheDecks, Deed, command="rumours", who=Who.BY_REQUEST, aliases=("rumors", "rumour", "rumor")):
    """Listen for talk of treasure. With a job in hand, learn what guards it, for +1 against that."""

    button = "Listen for rumours"

    def play(self, chance: Chance) -> Events:
        game, job = chance.game, job_in(chance.game)
        require_the_keep(game)
        yield self.doing(Doing.RUMOURS)
        if job and not job.is_guardian_known:
            warning = f"Those who have come back from {the(job.site.name)} all speak of {the(job.guardian.name)}."
            yield Narrated(text=f"{warning} You listen well, and will have +1 against it.")
            yield job_changed(job, is_guardian_known=True)
            yield after(game, HOUR)
            return
        yield from _offer(game, rumour := _job_on(chance.draw(Table.RUMOURS), chance, patron=""))
        yield from note(game, Lore(kind=Kind.THREAD, name=rumour.title, note=rumour.text, region=Region.REALM))


def leads(game: Game) -> dict[Named, Job]:
    """Newest first."""
    return {Named(key, job.title): job for key, job in reversed(list(game[LEADS].items()))}


def _lead_options(context: Context) -> Sequence[Option[Named]]:
    return [
        Option(lead, lead.name, f"{capitalised(str(job.danger))} danger") for lead, job in leads(context.game).items()
    ]


_LEAD = Pick(
    "job on offer",
    _lead_options,
    bare=True,
    key="job",
    suggest=lambda context: next(iter(leads(context.game)), None),
    if_no_options="No job is on offer. Look for one with “work”, or listen for “rumours”.",
)


class JobTaken(Written, topic="chaos.job-taken.2", replaces={"chaos.job-taken.1": with_its_words_sealed}):
    """Its task is done by doing the job, and not by a button."""

    def told(self) -> str:
        return f"A new task: {self.writing.named}."


class TakeJob(ForTheDecks, Deed, command="job take", who=Who.BY_REQUEST, aliases=("accept",)):
    """Take the latest job on offer, or an earlier one by name. It becomes a task."""

    button = "Take a job"
    verb = "Take it"
    lead: Annotated[Named, _LEAD]

    def play(self, chance: Chance) -> Events:
        game, job = chance.game, chance.game[LEADS][self.lead.id]
        require_the_keep(game)
        _require_no_job(game)
        yield self.doing(Doing.TAKE)
        fee = f" {job.patron} pays {job.silver} silver." if job.patron else ""
        yield (task := JobTaken(writing=write(chance.context, Writing.QUEST, job.title, job.text + fee).writing))
        yield LeadEnded(lead=self.lead)
        yield JobChanged(job=job.model_copy(update={"quest": Named(task.writing.id, job.title)}))


class GiveUp(ForTheDecks, Deed, command="job drop", who=Who.BY_REQUEST):
    """Give up the job in hand."""

    button = "Give up the job"
    verb = "Give it up"

    def play(self, chance: Chance) -> Events:
        require_the_keep(chance.game)
        if (job := job_in(chance.game)) is None:
            raise Refusal("There is no job in hand.")
        yield self.doing(Doing.GIVE_UP)
        yield from close_thread(chance.game, job.title, "It was given up.")
        yield from end_the_job(chance.game, job, "It was given up.")
