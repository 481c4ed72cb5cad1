"""The screen's parts as styled text. Nothing that anyone wrote is read as markup."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from domain.core.wording.prose import Narration
from projections.story.annals import Beat, Leaf
from services.api.dashboard import Dashboard
from services.cards.model import Card, Fact

TASKS_SHOWN = 3


def lines(each: Iterable[Text], gap: str = "\n") -> Text:
    return Text(gap).join(each)


def card(shown: Card) -> Text:
    body = (
        Text.assemble((f"{block.label}: ", "bold"), block.text) if isinstance(block, Fact) else Text(str(block))
        for block in shown.body
    )
    return lines([Text(shown.title, "bold"), *body] if shown.title else list(body))


def leaf(page: Leaf) -> Text:
    body = (Text(each, "" if isinstance(each, Narration) else "dim") for each in page.lines)
    prose = [Text.assemble(page.prose, (" (Told by the AI.)", "dim"))] if page.prose else []
    return lines([Text(page.heading, "bold"), *body, *prose])


def log(beats: Sequence[Beat]) -> Text:
    marked = (
        (("World change: ", "italic") if e.changes_the_world else (f"{e.time} — ", "bold"), e.text) for e in beats
    )
    return lines(Text.assemble(*each) for each in marked)


def tasks(board: Dashboard) -> Text:
    more = [Text(f"and {len(board.tasks) - TASKS_SHOWN} more", "dim")] if len(board.tasks) > TASKS_SHOWN else []
    return lines([*(Text(f"☐ {each}") for each in board.tasks[-TASKS_SHOWN:]), *more] or [Text("No task.", "dim")])


def status(board: Dashboard) -> Text:
    if (vitals := board.vitals) is None:
        return Text(board.name)
    meters = (f"{each.label} {each.value}/{each.most}" for each in vitals.meters)
    thinking = "The AI is thinking…" if board.is_thinking else ""
    return Text(" · ".join(filter(None, [thinking, vitals.name, vitals.alarm, *meters, vitals.remark])))


def options(labels: Iterable[str]) -> Text:
    """Spaces that do not break keep each number on a line with its label."""
    numbered = enumerate((label.replace(" ", "\xa0") for label in labels), 1)
    return lines((Text.assemble((f"\xa0{number}\xa0", "reverse"), f"\xa0{label}") for number, label in numbered), "  ")
