"""What the Storyteller is shown in private as a game session begins, and as it ends."""

from collections.abc import Sequence
from itertools import islice, starmap

from domain.core.campaign import SESSION, SessionTurned
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Named, RawCommand, order
from domain.core.loose_ends import ClearTable, still_open
from domain.core.wording import clipped
from domain.core.wording.prose import SmallPrint
from domain.tools import journal
from domain.tools.journal import writings
from domain.tools.world.entries import Kind
from domain.tools.world.knowing import Known, World
from domain.tools.world.moving import (
    STRAIN,
    AdvanceThread,
    ThreadMoved,
    labelled,
    next_step_of,
    place_of_next_step,
    threads_that_can_worsen,
)
from services.cards.card_set import CardSet
from services.cards.model import LONGEST_LABEL, Block, Button, Card, Fact, Style, Subtitle, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.features.tools.story_cards import last_lines
from services.features.world.reading import reading_of
from services.features.world.searching import appearances_of
from services.runtime.campaign import Campaign

MOST_OF_A_KIND = 8
CARDS = CardSet()


@CARDS.next_step.register
def _session(event: SessionTurned, context: Context) -> RawCommand | None:
    return order(Prepare.name if event.session.open else Review.name) if context.actor.storyteller else None


@CARDS.next_step.register
def _moved(event: ThreadMoved, context: Context) -> RawCommand:
    return order(Review.name)


class Preparation(Frozen):
    left_off: tuple[str, ...]
    strains: dict[str, str]
    promises: tuple[str, ...]
    untouched_threads: dict[str, str]
    """Each with its next step, if it has one."""
    characters: dict[str, tuple[str, ...]]
    """What the game would have the Storyteller keep in mind, such as each character's Echoes."""


def _is_untouched(thread: Known, campaign: Campaign, context: Context) -> bool:
    """Whether it has not come up since the last game session that has ended began."""
    session = context.game[SESSION]
    last = session.number - session.open
    since = campaign.chronicle().span_of(last)[0] if last else 0
    return not any(each.position > since for each in appearances_of(thread, campaign, context.actor, 1))


class Prepare(Query[Preparation], command="session prepare", who=Who.STORYTELLER, aliases=("prepare",)):
    """See where you left off, the strains, open promises, and the threads that nobody has touched."""

    button = "Prepare"
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Preparation:
        game, world = context.game, reading_of(campaign, context.actor).world
        threads = (each for each in world.of_kind(Kind.THREAD) if each.ending is None)
        untouched = islice((each for each in threads if _is_untouched(each, campaign, context)), MOST_OF_A_KIND)
        with_whom = {quest.id: each.name for each in world.entries.values() for quest in world.promises_of(each)}
        quests = (each for each in writings(game, journal.Kind.QUEST) if each.outcome is None)
        return Preparation(
            left_off=last_lines(campaign, 0, campaign.ledger.view.position),
            strains={each.name: strain for each in world.entries.values() if (strain := labelled(each.secret, STRAIN))},
            promises=tuple(
                each.named.name + (f" ({with_whom[each.id]})" if each.id in with_whom else "") for each in quests
            ),
            untouched_threads={each.name: next_step_of(each) for each in untouched},
            characters={
                each.title: tuple(map(str, each.body))
                for each in campaign.system.screen.at_the_elbow(game)
                if each.body
            },
        )

    def is_worth_showing(self, result: Preparation) -> bool:
        return any(vars(result).values())

    def card(self, result: Preparation, context: Context, campaign: Campaign, caller: Caller) -> Card:
        parts: dict[str, Sequence[Block]] = {
            "Where we left off": [SmallPrint(each) for each in result.left_off],
            "Strains": list(starmap(Fact, result.strains.items()))[:MOST_OF_A_KIND],
            "Open promises": result.promises[-MOST_OF_A_KIND:],
            "Threads that nobody has touched": [
                Fact(name, f"Next: {step}") if step else name for name, step in result.untouched_threads.items()
            ],
            **result.characters,
        }
        body = [block for title, blocks in parts.items() if blocks for block in (Subtitle(title), *blocks)]
        return Card("Before you begin", tuple(body) or ("Nothing is prepared, and nothing is left over.",))


class Aftermath(Frozen):
    still_open: dict[str, str]
    threads: dict[str, str]
    """Those that can worsen, each with its next step."""


class Review(Query[Aftermath], command="session review", who=Who.STORYTELLER):
    """See what is left open, and choose which threads advance. Nothing advances by itself."""

    button = "Which threads advance?"
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Aftermath:
        threads = threads_that_can_worsen(World(context.game, context.actor))
        left = {each.label: each.note for each in still_open(context) if each.note}
        return Aftermath(still_open=left, threads={each.name: next_step_of(each) for each in threads})

    def is_worth_showing(self, result: Aftermath) -> bool:
        return bool(result.still_open or result.threads)

    def card(self, result: Aftermath, context: Context, campaign: Campaign, caller: Caller) -> Card:
        body, buttons = list[Block](starmap(Fact, result.still_open.items())), list[Button]()
        if any(each.offered for each in still_open(context)):
            body.append("It stays until you clear it, with “session clear”.")
            buttons += [runs("Clear it all", ClearTable, Style.PRIMARY), opens("Choose what to clear", ClearTable)]
        threads = threads_that_can_worsen(World(context.game, context.actor))
        body += [Subtitle(self.button)] if body and threads else []
        for each in threads[:MOST_OF_A_KIND]:
            body.append(Fact(each.name, next_step_of(each)))
            buttons.append(
                runs(
                    clipped(f"Advance {each.name}", LONGEST_LABEL),
                    AdvanceThread,
                    thread=Named(each.id, ""),
                    step=place_of_next_step(each),
                )
            )
        buttons += [opens("Another", AdvanceThread)] if threads[MOST_OF_A_KIND:] else []
        return Card(
            "Still open" if result.still_open else self.button,
            tuple(body) or ("No thread has a step left.",),
            buttons=tuple(buttons),
        )
