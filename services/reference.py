"""Writes the command reference from the catalogue: `make docs`."""

import sys
from collections.abc import Iterator, Mapping

from domain.table.commands import Form, Parameter
from domain.table.fields import ActionNumber, Number, Several, Text
from services.registry import SYSTEMS
from services.systems.catalogue import Chapters, usage
from services.table.part import TABLE
from services.tools.part import TOOLS

_INTRODUCTION = """\
# Commands

`make docs` writes this page from the catalogue. [Typing a command](interface.md#typed-commands) gives the grammar.

A word in capitals can be typed bare or after its key. Whatever is left out is asked for in a menu. A command that
goes *by request* applies at once for the Storyteller, and waits for approval when a player gives it.
"""


def reference() -> str:
    shared = {**TOOLS.chapters, **TABLE.chapters}
    parts = {
        f"In {name.capitalize()}": {t: forms for t, forms in system.catalogue.chapters.items() if t not in shared}
        for name, system in SYSTEMS.items()
    }
    return "\n".join([_INTRODUCTION, *_parts(parts | {"At every table": shared})])


def _parts(parts: Mapping[str, Chapters]) -> Iterator[str]:
    for part, chapters in parts.items():
        yield f"## {part}\n"
        for title, forms in chapters.items():
            yield f"### {title}\n"
            yield from map(_command, forms)


def _command(form: type[Form]) -> str:
    aliases = "".join(f" Also `{alias}`." for alias in form.aliases)
    lines = [f"#### {form.name}", "", f"*{form.who.value}.* {form.summary()}{aliases}", ""]
    if form.parameters:
        lines += [f"`{usage(form)}`", "", *map(_field, form.parameters), "", f"For example, `{form.example}`", ""]
    return "\n".join(lines)


def _field(parameter: Parameter) -> str:
    match field := parameter.field:
        case Number():
            detail = f" ({field.least} to {field.most})"
        case Text():
            detail = f" (up to {field.length:,} characters)"
        case Several():
            detail = " (any number, parted by commas)"
        case ActionNumber(reply=True):
            detail = " (a card’s number; replying to the card gives it)"
        case _:
            detail = ""
    return f"- `{parameter.key}`: {parameter.title}{detail}"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
