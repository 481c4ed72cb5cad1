"""An author edits or deletes their own line with no approval. The Storyteller can delete any."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Annotated

from domain.core.actions import Action
from domain.core.cast import REMOVED
from domain.core.commands import Command
from domain.core.engine import (
    Audience,
    Backstage,
    Code,
    Context,
    Erasing,
    Event,
    Events,
    Game,
    MemberId,
    MissingField,
    Refusal,
    RevertPolicy,
    Words,
    numbered,
)
from domain.core.engine.events import Erasure
from domain.core.engine.words import words_in
from domain.core.fields import ActionNumber, Speech
from domain.core.members import Leave
from domain.core.publicity.publication import THE_STORY, WITHDRAWALS
from domain.core.revert import REVERTED
from domain.core.wording import Option, clipped
from domain.tools.journal import Kind, torn_out, writings
from domain.tools.story.talk import LONGEST_SPEECH, Said
from domain.tools.story.whispers import Whispered

OFFERED = 10


class _LineChanged(Event):
    """It is a secret, so that it posts no card and takes no public number. Every copy of its line follows it."""

    revert_policy = RevertPolicy.PERMANENT
    line: int
    by: MemberId
    may_be_published: bool

    def evolve(self, game: Game) -> None:
        if self.may_be_published:
            game[WITHDRAWALS].add(THE_STORY, 1)

    def audience(self, game: Game) -> Audience:
        return (self.by,)

    def redraws(self) -> Iterable[int]:
        return (self.line,)


class LineEdited(_LineChanged, topic="tools.line-edited.1"):
    text: Words

    def erases(self) -> Erasure:
        return Erasure((self.text.id,))

    def told(self) -> str:
        return "The line is changed."


class LineDeleted(Erasing, _LineChanged, topic="tools.line-deleted.1"):
    def told(self) -> str:
        return "The line is deleted."


class WordsErased(Backstage, topic="tools.words-erased.1"):
    revert_policy = RevertPolicy.PERMANENT
    author: MemberId
    sealed: tuple[str, ...]
    """What they wrote under an earlier release, which can only be hidden."""

    def evolve(self, game: Game) -> None:
        game[WITHDRAWALS].add(THE_STORY, 1)

    def erases(self) -> Erasure:
        return Erasure(self.sealed, self.author)

    def told(self) -> str:
        return "Everything that a member wrote is erased."


def line_of(action: Action) -> Said | Whispered | None:
    return next((each for each in action.events if isinstance(each, Said | Whispered)), None)


def _latest_lines(context: Context, *, of_anyone: bool) -> Sequence[Option[int]]:
    actions = (each.action for each in reversed(context.game.revertible))
    own = (each for each in actions if of_anyone or each.actor == context.actor.member)
    lines = (each for each in own if isinstance(each.lead, Said) and not each.lead.is_deleted)
    return [Option(each.number, clipped(each.lead.told(), 60)) for each in islice(lines, OFFERED)]


def _standing_line(context: Context, number: int) -> tuple[Action, Said | Whispered]:
    action = context.action_numbered(number)
    if not (action and context.actor.sees(action.audience) and (line := line_of(action))):
        raise Refusal(f"{numbered(number)} is not a line of the story.", code=Code.UNKNOWN)
    if not any(words_in(line)):
        raise Refusal(f"{numbered(number)} has been deleted.", code=Code.STALE)
    return action, line


def _may_be_published(line: Said | Whispered, game: Game) -> bool:
    return isinstance(line, Said) and line.is_public(game)


def _as_it_reads(context: Context) -> str | None:
    return str(_own_line(context, context.given["line"]).text) if "line" in context.given else None


def _own_line(context: Context, number: int) -> Said | Whispered:
    action, line = _standing_line(context, number)
    if action.actor != context.actor.member:
        raise Refusal("Only its author can change a line. The Storyteller can delete it.", code=Code.FORBIDDEN)
    return line


_NO_LINE = "You have said nothing lately. The site has Edit and Delete on every line of yours."


class EditLine(Command, command="story edit", example="story edit 7 The ice cracks underfoot"):
    """Change a line of yours, wherever it is shown."""

    button = "Edit a line"
    verb = "Save"
    message_menu = "Edit this line"
    for_people_only = True
    is_one_form = True
    subjects = ("id",)
    line: Annotated[
        int,
        ActionNumber(
            "line of yours", partial(_latest_lines, of_anyone=False), bare=True, key="id", if_no_options=_NO_LINE
        ),
    ]
    text: Annotated[str, Speech("Words", LONGEST_SPEECH, bare=True, suggest=_as_it_reads)]

    @classmethod
    def asks_first(cls, values: Mapping[str, str], context: Context) -> bool:
        return "text" not in values

    def decide(self, context: Context) -> Events:
        line = _own_line(context, self.line)
        if self.text == str(line.text):
            raise MissingField("text", "Give the new words.")
        yield LineEdited(
            line=self.line,
            by=context.actor.member,
            may_be_published=_may_be_published(line, context.game),
            text=line.text.reworded(self.text),
        )


class DeleteLine(Command, command="story delete", example="story delete 7", aliases=("story remove",)):
    """Erase a line of yours for good, wherever it is shown. The Storyteller can delete anyone's."""

    button = "Delete a line"
    verb = "Delete it for good"
    message_menu = "Delete this line"
    for_people_only = True
    subjects = ("id",)
    line: Annotated[
        int,
        ActionNumber(
            "line",
            lambda context: _latest_lines(context, of_anyone=context.actor.storyteller),
            bare=True,
            key="id",
            if_no_options=_NO_LINE,
        ),
    ]

    def decide(self, context: Context) -> Events:
        action, line = _standing_line(context, self.line)
        if not (context.actor.storyteller or action.actor == context.actor.member):
            raise Refusal("Only its author or the Storyteller can delete a line.", code=Code.FORBIDDEN)
        # An earlier release sealed a copy into the request for a line, and into its revert.
        related = (*action.follows, context.game[REVERTED].get(self.line, 0))
        copies = words_in(tuple(context.action_numbered(number) for number in related if number))
        sealed = [each for each in copies if each.sealed and each.sealed == line.text.sealed]
        yield LineDeleted(
            line=self.line,
            by=context.actor.member,
            may_be_published=_may_be_published(line, context.game),
            erased=tuple(dict.fromkeys(each.id for each in (*words_in(action), *sealed))),
        )


class EraseWords(Command, command="words erase"):
    """Erases all that a member wrote. Only `member erase` gives it, so no catalogue lists it."""

    for_people_only = True
    outlasts_removal = True

    author: MemberId
    sealed: tuple[str, ...]
    stored: frozenset[str]
    """The ids of their other words. A quest that they asked for is signed by whoever approved it."""

    def decide(self, context: Context) -> Events:
        theirs = self.stored.union(self.sealed)
        yield WordsErased(author=self.author, sealed=self.sealed)
        for writing in [each for kind in Kind for each in writings(context.game, kind)]:
            if writing.author == self.author or theirs.issuperset(each.id for each in words_in(writing)):
                yield torn_out(writing)
        if not context.game[REMOVED][self.author]:
            yield from Leave(player=self.author).decide(context)
