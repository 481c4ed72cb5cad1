"""Writes the command reference: the shared commands, and a page for each rule system. See `make docs`."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from domain.core.commands import CommandSpec, Parameter
from domain.core.fields import ActionNumber, Number, Several, Text
from domain.core.wording import listed
from projections.site import SITE
from services.assistant.part import COPILOT
from services.features.core.part import TABLE
from services.features.extras.part import EXTRAS
from services.features.tools.part import TOOLS
from services.registry import SYSTEMS
from services.systems.catalogue import Chapters, usage
from services.systems.system import System

_SHARED: Chapters = {**TOOLS.chapters, **EXTRAS.chapters, **COPILOT.chapters, **TABLE.chapters}
_SHARED_SPECS = {spec for specs in _SHARED.values() for spec in specs}
_INTRODUCTION = """\
# Commands

This page has the commands of every table, and each rule system has a page for its own. `make docs` writes them all
from the code. [Typing a command](interface.md#typed-commands) gives the grammar.

A word in capitals can be typed bare or after its key. Whatever is left out is asked for in a menu. A command that
goes *by request* applies at once for the Storyteller, and waits for approval when a player gives it.
"""


def reference() -> dict[str, str]:
    """Each page's text, by its file name."""
    links = (f"## In {each.title}\n\n{_link_to(each)}\n" for each in SYSTEMS.values())
    shared = "\n".join([_INTRODUCTION, *links, "## At every table\n", *_chapters(_SHARED, "###")])
    return {"commands.md": shared} | {_file_of(each): _page_of(each) for each in SYSTEMS.values()}


def _file_of(system: System) -> str:
    return f"commands-{system.name}.md"


def _own_chapters(system: System) -> Chapters:
    return {title: specs for title, specs in system.catalogue.chapters.items() if title not in _SHARED}


def _link_to(system: System) -> str:
    return f"[{system.title}’s commands]({_file_of(system)}): {'; '.join(_own_chapters(system))}."


def _page_of(system: System) -> str:
    replaced = listed(f"`{spec.name}`" for part in system.parts for spec in part.replaces if spec in _SHARED_SPECS)
    introduction = (
        f"# {system.title}’s commands\n\n"
        "`make docs` writes this page from the code. [Commands](commands.md) says how to read it, and has the\n"
        f"commands of every table, which work here too{replaced and f', except for {replaced}'}.\n"
    )
    return "\n".join([introduction, *_chapters(_own_chapters(system), "##")])


def _chapters(chapters: Chapters, level: str) -> Iterator[str]:
    for title, specs in chapters.items():
        yield f"{level} {title}\n"
        yield from (_command(spec, f"{level}#") for spec in specs)


def _command(spec: type[CommandSpec], level: str) -> str:
    aliases = "".join(f" Also `{alias}`." for alias in spec.aliases)
    lines = [f"{level} {spec.name}", "", f"*{spec.who.value}.* {spec.summary()}{aliases}", ""]
    if spec.parameters:
        lines += [f"`{usage(spec)}`", "", *map(_field, spec.parameters), "", f"For example, `{spec.example}`", ""]
    return "\n".join(lines)


def _field(parameter: Parameter) -> str:
    match field := parameter.field:
        case Number():
            detail = f" ({field.least} to {field.most})"
        case Text():
            detail = f" (up to {field.length:,} characters)"
        case Several():
            detail = " (any number, separated by commas)"
        case ActionNumber(reply=True):
            detail = " (a card’s number; replying to the card gives it)"
        case _:
            detail = ""
    return f"- `{parameter.key}`: {parameter.title}{detail}"


if __name__ == "__main__":
    for name, text in reference().items():
        Path(__file__).with_name(name).write_text(text, encoding="utf-8", newline="\n")
    shutil.copyfile(SITE / "privacy.md", Path(__file__).parents[1] / "hosting" / "privacy.md")
