"""What the Storyteller has prepared of an entry is written in its secret side, where it can be edited and exported.

A line such as “Strain: the grain will not last” is a labelled note. A thread's steps are a Markdown task list.
"""

import re
from collections.abc import Sequence
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Backstage, Code, Context, Events, Inert, Named, Refusal, Words
from domain.core.fields import Number, Pick, never, on_or_off
from domain.core.wording import Option
from domain.tools.world.entries import ENTRIES, Entry, Kind
from domain.tools.world.events import EntryEvent, EntrySet, erasing
from domain.tools.world.knowing import Known, World, entries_for

MOST_STEPS = 12
STRAIN = "Strain"
_STEP = re.compile(r"^[-*] \[([ xX])\] +(.+)$", re.MULTILINE)


def labelled(secret: object, label: str) -> str | None:
    found = re.search(rf"^{label}:(.*)$", str(secret), re.MULTILINE | re.IGNORECASE)
    return found and found[1].strip()


def with_labelled(secret: object, label: str, text: str) -> str:
    line = f"{label}: {text}".strip()
    revised, found = re.subn(rf"^{label}:.*$", lambda _: line, str(secret), count=1, flags=re.MULTILINE | re.IGNORECASE)
    return revised if found else f"{secret}\n{line}".strip()


def with_steps(secret: object, text: str) -> str:
    """`text` has a step to a line, or semicolons between them."""
    steps = [
        each for part in re.split(r"[;\n]", text) if (each := re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+", "", part).strip())
    ]
    if len(steps) + len(_STEP.findall(str(secret))) > MOST_STEPS:
        raise Refusal(f"A thread has at most {MOST_STEPS} steps.", code=Code.LIMIT)
    return "\n".join([str(secret), *(f"- [ ] {each}" for each in steps)]).strip()


def steps_of(thread: Entry) -> list[str]:
    return [text for _, text in _STEP.findall(str(thread.secret))]


def next_step_of(thread: Known | Entry) -> str:
    return next((text for mark, text in _STEP.findall(str(thread.secret)) if mark == " "), "")


def threads_that_can_worsen(world: World) -> list[Known]:
    return [each for each in world.of_kind(Kind.THREAD) if each.ending is None and next_step_of(each)]


def with_secret(entry: Entry, secret: str, context: Context) -> Events:
    yield EntrySet(
        entry=entry.model_copy(update={"secret": context.pen.new(Words, secret)}), is_new=False, is_secret=True
    )
    yield from erasing(entry.secret)


class ThreadMoved(Inert, Backstage, EntryEvent, topic="world.thread-moved.1"):
    name: str
    step: int
    is_taken_back: bool = False

    def told(self) -> str:
        fate = "is taken back" if self.is_taken_back else "has come to pass"
        return f"{self.name}: step {self.step} {fate}. The table is not told."


def _threads_with_steps(context: Context) -> Sequence[Option[Named]]:
    written = context.game[ENTRIES]
    return [each for each in entries_for(context, Kind.THREAD) if _STEP.search(str(written[each.value.id].secret))]


class AdvanceThread(Command, command="world advance", who=Who.STORYTELLER, example="world advance The flood"):
    """Let a thread worsen by its next step. Its steps are the lines of its secret side that begin with “- [ ]”."""

    button = "Advance a thread"
    verb = "Advance it"
    screened = True
    thread: Annotated[Named, Pick("thread", _threads_with_steps, bare=True, if_no_options="No thread has steps.")]
    goes_back: Annotated[bool, Pick("Take the last step back", on_or_off, key="back", seldom=True)] = False
    step: Annotated[int | None, Number("The step that was shown", 1, 1000, when=never, is_a_guard=True)] = None

    def decide(self, context: Context) -> Events:
        entry = context.game[ENTRIES][self.thread.id]
        secret = str(entry.secret)
        steps = [(n, each) for n, each in enumerate(_STEP.finditer(secret), 1) if (each[1] != " ") == self.goes_back]
        if not steps:
            raise Refusal(f"{entry.name} has {'taken no step' if self.goes_back else 'no step left'}.", code=Code.STALE)
        number, step = steps[-1 if self.goes_back else 0]
        if self.step not in (None, number):
            raise Refusal(f"{entry.name} has moved since that was shown.", code=Code.STALE)
        yield ThreadMoved(name=entry.name, step=number, is_taken_back=self.goes_back)
        yield from with_secret(
            entry, f"{secret[: step.start(1)]}{' ' if self.goes_back else 'x'}{secret[step.end(1) :]}", context
        )


def place_of_next_step(thread: Known) -> int:
    return [mark for mark, _ in _STEP.findall(str(thread.secret))].index(" ") + 1
