"""The book and the log of The Chaos, and its other Markdown files."""

from collections.abc import Iterable, Iterator, Sequence

from domain.core.actions import Action
from domain.core.asides import in_the_open
from domain.core.asks import AskWithdrawn
from domain.core.engine import Event, Game, tell
from domain.core.requests import Decided
from domain.core.wording.prose import Narration
from domain.games.chaos.adventure.watches import WatchMarked
from domain.games.chaos.core.clock import DAYS, time_of_day
from domain.games.chaos.core.turns import PageTurned
from domain.games.chaos.core.world import Region
from domain.tools.ai.turns import Replied, Task
from domain.tools.journal import Kind, QuestTurned, Written, writings
from domain.tools.story.talk import Said
from domain.tools.world.events import EntryEvent
from projections.games.chaos.snapshot import ChaosSheet, ChaosSnapshot, snapshot_of
from projections.story.annals import Annals, Beat, Day, Leaf
from projections.story.markdown import bullets, line


def _starts(game: Game) -> Sequence[int]:
    return [1, *game[DAYS].values()]


def _read(day: int, actions: Iterable[Action]) -> Day:
    leaves, beats, time = list[Leaf](), list[Beat](), "morning"
    for action in actions:
        events = [event for event in in_the_open(action.events) if not isinstance(event, Decided | AskWithdrawn)]
        turned = next((event for event in events if isinstance(event, PageTurned)), None)
        time = time_of_day(turned.minute) if turned else time
        match action.lead:
            case Replied() as replied if replied.turn.task is not Task.ASSIST and replied.reply.prose:
                _retell(leaves, replied, action.number, time)
            case Said() as said if leaves:
                leaves[-1] = leaves[-1]._replace(lines=(*leaves[-1].lines, Narration(said.told())))
            case Said() as said:
                leaves.append(Leaf((action.number,), time, "To begin with", (Narration(said.told()),)))
            case _ if turned:
                heading, *lines = tell(event for event in events if not isinstance(event, EntryEvent)) or [""]
                leaves.append(Leaf((action.number,), time, heading, tuple(lines)))
        beats += _beats(events, time, is_a_turn=turned is not None)
    return Day(day, leaves, beats)


def _retell(leaves: list[Leaf], replied: Replied, number: int, time: str) -> None:
    """The AI's prose joins the page that it tells of, which is then headed by the player's own words."""
    turn, about = replied.turn, {*replied.telling.about, replied.turn.retells}
    place = next((n for n in reversed(range(len(leaves))) if about & set(leaves[n].numbers)), None)
    heading = f"{turn.character}: {turn.words}"
    if place is None:
        leaves.append(Leaf((number,), time, heading if turn.words else "Meanwhile", (), replied.reply.prose))
        return
    leaf = leaves[place]
    if turn.words and leaf.heading != heading:
        leaf = leaf._replace(heading=heading, lines=(leaf.heading, *leaf.lines))
    leaves[place] = leaf._replace(numbers=(*leaf.numbers, number), prose=replied.reply.prose)


def _beats(events: Sequence[Event], time: str, *, is_a_turn: bool) -> Iterator[Beat]:
    changes = [event for event in events if isinstance(event, EntryEvent | Written | QuestTurned)]
    rest = (event for event in events if event not in changes and not isinstance(event, WatchMarked))
    if is_a_turn and (plain := [each for each in tell(rest) if not isinstance(each, Narration)]):
        yield Beat(time, " ".join(plain))
    yield from (Beat(time, each, changes_the_world=True) for each in tell(changes))


def _character(sheet: ChaosSheet) -> Iterator[str]:
    yield f"## {line(sheet.name)}" if sheet.status == "active" else f"## {line(sheet.name)} ({sheet.status})"
    figures = {
        "Archetype": sheet.archetype,
        "Failed career": sheet.career,
        "Trouble": sheet.trouble,
        **{trait: str(score) for trait, score in sheet.traits.items()},
        "Health": f"{sheet.health.current} of {sheet.health.max}{', shaken' if sheet.shaken else ''}",
        "Silver": str(sheet.silver),
        "Gear": ", ".join(str(each.item) for each in sheet.gear),
    }
    yield bullets((f"{label}:", text) for label, text in figures.items() if text)


def _world(snapshot: ChaosSnapshot) -> Iterator[str]:
    for region in Region:
        yield f"## The {region}"
        for title, lore in {"People": snapshot.people, "Places": snapshot.places}.items():
            if entries := [(each.name, each.note) for each in lore if each.region is region]:
                yield from (f"### {title}", bullets(entries))
    for title, is_closed in {"Open threads": False, "Closed threads": True}.items():
        if entries := [(e.name, f"{e.note} {e.ending}") for e in snapshot.threads if e.closed is is_closed]:
            yield from (f"## {title}", bullets(entries))


def _files(game: Game) -> dict[str, str]:
    snapshot, tasks = snapshot_of(game), writings(game, Kind.QUEST)
    to_do = bullets((task.named.name, str(task.text)) for task in tasks if task.outcome is None)
    done = bullets((task.named.name, task.outcome) for task in tasks if task.outcome is not None)
    rules = bullets((rule.named.name if rule.is_titled else "", str(rule.text)) for rule in writings(game, Kind.RULE))
    paragraphs = {
        "character.md": ["# Characters", *(part for each in snapshot.characters[::-1] for part in _character(each))],
        "world.md": ["# The world", *_world(snapshot)],
        "journal.md": ["# Tasks", "## TODO", to_do, "## DONE", done],
        "tweaks.md": ["# House rules", rules],
    }
    return {name: "\n\n".join(filter(None, parts)) + "\n" for name, parts in paragraphs.items()}


ANNALS = Annals(_starts, _read, _files)
