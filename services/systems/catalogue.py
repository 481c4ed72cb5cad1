"""A rule system's commands, and how a typed name finds one."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from domain.core.commands import Command, Form
from domain.core.engine.context import Context
from domain.core.engine.refusal import Code, Offer, Refusal
from domain.core.engine.rulebook import by_unique_name
from domain.core.engine.values import Order, Principal, order
from domain.core.fields import ActionNumber, takes_a_file
from domain.core.wording.names import fold
from domain.core.wording.prose import listed, quoted

Chapters = Mapping[str, Sequence[type[Form]]]


class Catalogue(Mapping[str, type[Form]]):
    def __init__(self, chapters: Chapters) -> None:
        self.chapters = chapters
        forms = [form for forms in chapters.values() for form in forms]
        self._forms = by_unique_name("commands", ((form.name, form) for form in forms))
        spellings = ((name, form) for form in forms for name in (form.name, *form.aliases))
        self._spellings = by_unique_name("commands", spellings)

    def __getitem__(self, name: str) -> type[Form]:
        return self._forms[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._forms)

    def __len__(self) -> int:
        return len(self._forms)

    def form(self, name: str) -> type[Form]:
        if name not in self:
            raise Refusal(f"This table has no command {quoted(name)}. “help” lists them.", code=Code.UNKNOWN)
        return self[name]

    def command_for(self, order: Order, context: Context) -> Command:
        form = self.form(order.command)
        if not issubclass(form, Command):
            raise Refusal(f"“{form.name}” changes nothing, so it cannot be kept for later.", code=Code.INVALID)
        return form.read(order.values, context)

    def family(self, word: str) -> list[type[Form]]:
        """The commands whose name starts with a word: "tide" gives tide open and tide close."""
        return [form for name, form in self._forms.items() if name.split()[0] == fold(word)]

    def lookup(self, words: Sequence[str]) -> tuple[type[Form], int] | None:
        """The command that a line starts with, and how many of its words the name took."""
        for count in (2, 1):
            if len(words) >= count and (form := self._spellings.get(fold(" ".join(words[:count])))):
                return form, count
        return None

    def addressed(self, line: str) -> str | None:
        """The command line that "@ai, hello" stands for."""
        found = re.fullmatch(r"\s*@?(\w+)\b(?![’'-])[,:]? *(.*)", line, re.DOTALL)
        form = self._spellings.get(fold(found[1])) if found else None
        return f"{form.name} {found[2]}" if found and form and form.is_addressed else None

    def recognises(self, word: str) -> bool:
        """Whether a word starts a command, or is a small typo away from one that does."""
        starts = {spelling.split()[0] for spelling in self._spellings}
        return bool(difflib.get_close_matches(fold(word), starts, n=1, cutoff=0.84))

    def not_found(self, word: str, actor: Principal) -> Refusal:
        if family := self.family(word):
            allowed = [form for form in family if form.allows(actor)]
            if not allowed:
                return Refusal(f"Only the Storyteller can use “{fold(word)}”.", code=Code.FORBIDDEN)
            offers = (Offer(form.caption(), order(form.name), opens=True) for form in allowed)
            return Refusal(
                f"Which do you mean: {listed((form.name for form in allowed), 'or')}?", *offers, code=Code.AMBIGUOUS
            )
        near = difflib.get_close_matches(
            fold(word), {name.split()[0] for name, form in self._forms.items() if not form.needs}, n=2
        )
        advice = f"Did you mean {listed(near, 'or')}?" if near else "“help” lists them."
        return Refusal(f"There is no command {quoted(word)}. {advice}", code=Code.UNKNOWN)


def reply_key(form: type[Form]) -> str | None:
    """The field that replying to a card fills in."""
    return next((p.key for p in form.parameters if isinstance(p.field, ActionNumber) and p.field.reply), None)


def file_key(form: type[Form]) -> str | None:
    """The field that an attached text file fills in."""
    return next((each.key for each in form.parameters if takes_a_file(each.field)), None)


def usage(form: type[Form]) -> str:
    def spelt() -> Iterable[str]:
        for each in sorted(form.parameters, key=lambda each: not each.field.bare or each.key == "as"):
            word = each.key.upper() if each.field.bare and each.key != "as" else f"{each.key}:…"
            yield word if each.required and not each.field.suggest else f"[{word}]"

    return " ".join([form.name, *spelt()])
