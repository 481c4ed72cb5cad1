"""A rule system's commands, and how a typed name finds one."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from domain.core.commands import Command, CommandSpec
from domain.core.engine import Code, Context, Offer, Principal, RawCommand, Refusal, order
from domain.core.engine.rulebook import by_unique_name
from domain.core.fields import ActionNumber, takes_a_file
from domain.core.wording import fold, listed, quoted

Chapters = Mapping[str, Sequence[type[CommandSpec]]]


class Catalogue(Mapping[str, type[CommandSpec]]):
    def __init__(self, chapters: Chapters) -> None:
        self.chapters = chapters
        specs = [spec for specs in chapters.values() for spec in specs]
        self._specs = by_unique_name("commands", ((spec.name, spec) for spec in specs))
        spellings = ((fold(name), spec) for spec in specs for name in (spec.name, *spec.aliases))
        self._spellings = by_unique_name("commands", spellings)

    def __getitem__(self, name: str) -> type[CommandSpec]:
        return self._specs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._specs)

    def __len__(self) -> int:
        return len(self._specs)

    def spec(self, name: str) -> type[CommandSpec]:
        if name not in self:
            raise Refusal(f"This table has no command {quoted(name)}. “help” lists them.", code=Code.UNKNOWN)
        return self[name]

    def command_for(self, order: RawCommand, context: Context) -> Command:
        spec = self.spec(order.command)
        if not issubclass(spec, Command):
            raise Refusal(f"“{spec.name}” changes nothing, so it cannot be kept for later.", code=Code.INVALID)
        return spec.read(order.values, context)

    def family(self, word: str) -> list[type[CommandSpec]]:
        """The commands whose name starts with a word: "tide" gives tide open and tide close."""
        return [spec for name, spec in self._specs.items() if name.split()[0] == fold(word)]

    def lookup(self, words: Sequence[str]) -> tuple[type[CommandSpec], int] | None:
        """The command that a line starts with, and how many of its words the name took."""
        for count in (2, 1):
            if len(words) >= count and (spec := self._spellings.get(fold(" ".join(words[:count])))):
                return spec, count
        return None

    def addressed(self, line: str) -> str | None:
        """The command line that "@ai, hello" stands for."""
        found = re.fullmatch(r"\s*@?(\w+)\b(?![’'-])[,:]? *(.*)", line, re.DOTALL)
        spec = self._spellings.get(fold(found[1])) if found else None
        return f"{spec.name} {found[2]}" if found and spec and spec.is_addressed else None

    def replying_with(self, line: str) -> type[CommandSpec] | None:
        """The command that a reply to a card gives, if it is one."""
        found = self.lookup(line.lstrip("!/").split()[:2])
        if found is None or not reply_key(found[0]):
            return None
        # "Why?" and "again!" are talk. Without a prefix, only a line that starts with the very name is a command.
        is_plain = line.lower().split()[: found[1]] == found[0].name.split() and issubclass(found[0], Command)
        return found[0] if is_plain or line[0] in "!/" else None

    def recognises(self, word: str) -> bool:
        """Whether a word starts a command, or is a small typo away from one that does."""
        starts = {spelling.split()[0] for spelling in self._spellings}
        return bool(difflib.get_close_matches(fold(word), starts, n=1, cutoff=0.84))

    def not_found(self, word: str, actor: Principal) -> Refusal:
        if family := self.family(word):
            allowed = [spec for spec in family if spec.allows(actor)]
            if not allowed:
                return Refusal(f"Only the Storyteller can use “{fold(word)}”.", code=Code.FORBIDDEN)
            offers = (Offer(spec.caption(), order(spec.name), opens=True) for spec in allowed)
            return Refusal(
                f"Which do you mean: {listed((spec.name for spec in allowed), 'or')}?", *offers, code=Code.AMBIGUOUS
            )
        near = difflib.get_close_matches(
            fold(word), {name.split()[0] for name, spec in self._specs.items() if not spec.needs}, n=2
        )
        advice = f"Did you mean {listed(near, 'or')}?" if near else "“help” lists them."
        return Refusal(f"There is no command {quoted(word)}. {advice}", code=Code.UNKNOWN)


def reply_key(spec: type[CommandSpec]) -> str | None:
    """The field that replying to a card fills in."""
    return next((p.key for p in spec.parameters if isinstance(p.field, ActionNumber) and p.field.reply), None)


def file_key(spec: type[CommandSpec]) -> str | None:
    """The field that an attached text file fills in."""
    return next((each.key for each in spec.parameters if takes_a_file(each.field)), None)


def usage(spec: type[CommandSpec]) -> str:
    def spelt() -> Iterable[str]:
        for each in sorted(spec.parameters, key=lambda each: not each.field.bare or each.key == "as"):
            word = each.key.upper() if each.field.bare and each.key != "as" else f"{each.key}:…"
            yield word if each.required and not each.field.suggest else f"[{word}]"

    return " ".join([spec.name, *spelt()])
