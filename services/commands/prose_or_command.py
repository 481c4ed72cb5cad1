"""Boxes that take both sentences and commands: a solo game's “What do you do?”, and the table's Say."""

import re
from contextlib import suppress

from domain.core.cast import current, party
from domain.core.commands import CommandSpec
from domain.core.engine import Code, Context, RawCommand, Refusal
from domain.core.fields import TITLE_LENGTH, Lines, Text
from domain.core.roll_secrecy import AUDIENCE, without_its_audience
from domain.tools.ai.commands import Act
from domain.tools.story.talk import Say
from domain.tools.story.whispers import Whisper
from services.commands.grammar import parse
from services.systems.catalogue import Catalogue

# fmt: off
_OPENERS = {"a", "an", "the", "some", "another", "this", "that", "it"}
_OF_A_SENTENCE = {
    "a", "an", "some", "my", "our", "his", "her", "their", "him", "them", "me", "us", "myself", "to", "with", "for",
    "from", "into", "onto", "up", "out", "over", "in", "on", "at",
}
"""A name has none of these, though it may have "of" or "the"."""
# fmt: on


def parse_or_do(line: str, catalogue: Catalogue, context: Context) -> RawCommand:
    """Words that are no command are a deed. A line with a prefix, a key or a number was meant as a command."""
    words, deed = line.split(), RawCommand(Act.name, {"text": line})
    is_marked = (
        not words or words[0][0] in "!/" or bool(re.search(r"\w:\S|\d", line) and catalogue.recognises(words[0]))
    )
    if not is_marked and _only_starts_as_a_command(line, catalogue, context):
        return deed
    try:
        return parse(line, catalogue, context)
    except Refusal as refusal:
        if is_marked or (refusal.code is Code.FORBIDDEN and not _is_a_sentence(words[1:])):
            raise
        return deed


def _only_starts_as_a_command(line: str, catalogue: Catalogue, context: Context) -> bool:
    """A command that takes any name or topic would take "a distraction" too."""
    words = line.lower().split() if line.isupper() else line.split()
    if (found := catalogue.lookup(words)) is None or found[1] > 1 or len(words) < 2:
        return False
    texts = (each.field for each in found[0].parameters if each.field.bare and isinstance(each.field, Text))
    if not any(field.length <= TITLE_LENGTH for field in texts):
        return False
    has_a_hero = current(context.game, context.actor) in party(context.game)
    return _is_a_sentence(words[1:]) or (found[0].name == "create" and has_a_hero and words[1].islower())


def _is_a_sentence(words: list[str]) -> bool:
    return bool(words) and (words[0] in _OPENERS or not _OF_A_SENTENCE.isdisjoint(words))


def parse_or_say(line: str, catalogue: Catalogue, context: Context) -> RawCommand:
    """Words are said aloud, unless they start as a command that keeps a secret."""
    found = catalogue.lookup(line.lstrip(" !/").split()[:2])
    if found is None or not _may_keep_a_secret(found[0], line):
        return RawCommand(Say.name, {"text": line})
    if found[0] is Whisper:
        with suppress(Refusal):
            Whisper.read((whisper := parse(line, catalogue, context)).values, context)
            return whisper
    raise Refusal(
        f"That starts as “{found[0].name}” does, and may be a secret, so it was not said. "
        "Send gives it as a command. To say it aloud, put “say” before it and press Send.",
        code=Code.AMBIGUOUS,
    )


def _may_keep_a_secret(spec: type[CommandSpec], line: str) -> bool:
    if spec.screened and any(isinstance(each.field, Lines) for each in spec.parameters):
        return True
    keys = {each.key for each in spec.parameters} & {AUDIENCE.key, "hidden"}
    return any(f"{key}:" in line.lower() for key in keys) or bool(keys and without_its_audience(line))
