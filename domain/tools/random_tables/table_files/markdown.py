"""Markdown: each table and each list is a table, and the heading above it is its title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.front_matter import front_matter_plugin

from domain.core.engine import Refusal
from domain.core.wording import quoted
from domain.tools.random_tables.table_files import grid, plain
from domain.tools.random_tables.table_files.found import Found, Reading
from domain.tools.random_tables.table_files.grid import Grid
from domain.tools.random_tables.table_files.ranges import die_named_in, row_from, span_in

_SIGNS = re.compile(
    r"""
      \A---\n(?=[\w-]+:)                                   # front matter
    | ^\ {0,3}\#{1,6}\ +\S                                 # a heading
    | ^[ >]*\|?\ *:?-+:?\ *\|[ :|-]*$                      # the line under a table's header
    | ^\ *(?:[-*+]\ |[0-9]+[.)]\ )?(?:\*\*|__)\S           # a bold start
    | ^\ *(?:[-*+]|[0-9]+[.)])\ .*(?:\]\(|\*\*|`)          # a list with links or marks in it
    | ^===+\ *$                                            # a heading's underline
    """,
    re.VERBOSE | re.MULTILINE,
)
_MARKER = re.compile(r"[ \t>]*?([ \t]*(?:(?:[-*+]|[0-9]{1,4}[.)])[ \t]+)?)(?=[^\s>])")
_FORMATTING = re.compile(r"</?(?:b|i|u|em|strong|span|small|sup|sub|a|p|div)\b.*|<!--.*", re.IGNORECASE | re.DOTALL)


def is_markdown(text: str) -> bool:
    return bool(_SIGNS.search(text))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").use(front_matter_plugin)


@dataclass
class _Section:
    """What stands under one heading."""

    headings: list[str] = field(default_factory=list)
    blocks: list[SyntaxTreeNode] = field(default_factory=list)


def tables_in(text: str, numbered: bool | None) -> list[Found]:
    lines, sections = text.split("\n"), list(_sections(SyntaxTreeNode(_parser().parse(text))))
    has_structure = any(_is_structured(block) for section in sections for block in section.blocks)
    found: list[Found] = []
    passed_over: list[str] = []
    for section in sections:
        above, loose = list(section.headings), list[str]()
        is_mixed = any(map(_is_structured, section.blocks))
        for block, source in _with_their_lines(section.blocks, lines):
            if block.type == "table":
                found += _table(block, above, lines, numbered)
                above = []
            elif (_is_structured(block) and len(source) > 1) or (is_mixed and _is_numbered(source)):
                found += plain.tables_in(_renumbered(source), numbered, above)
                above = []
            elif is_mixed and len(source) == 1 and (die_named_in(source[0]) or _is_a_caption(block, source[0])):
                above = [*above, source[0]]
            else:
                (passed_over if is_mixed else loose).extend(source)
        if loose and (not has_structure or _is_numbered(loose)):
            found += plain.tables_in(loose, numbered, above)
        else:
            passed_over += [*above, *loose]
    return [each._replace(read=partial(_with_the_rest, each, passed_over)) for each in found]


def _with_the_rest(table: Found, passed_over: Sequence[str]) -> Reading:
    reading = table.read()
    return reading._replace(headings=(*reading.headings, *filter(None, map(str.strip, passed_over))))


def _sections(root: SyntaxTreeNode) -> Iterator[_Section]:
    section = _Section()
    for block in _blocks(root):
        if block.type == "front_matter":
            title = re.search(r"^title: *[\"']?(.*?)[\"']? *$", block.content, re.MULTILINE)
            section.headings.append(title[1] if title else " ".join(block.content.split()))
        # A line of dashes under a list of plain lines makes all of them one heading.
        elif block.type == "heading" and "\n" not in block.children[0].content:
            if section.blocks:
                yield section
                section = _Section()
            section.headings.append(_plain(block.children[0].token))
        elif block.type != "hr":
            section.blocks.append(block)
    yield section


def _blocks(parent: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for block in parent.children:
        yield from _blocks(block) if block.type == "blockquote" else [block]


def _is_structured(block: SyntaxTreeNode) -> bool:
    return block.type in ("table", "bullet_list", "ordered_list")


def _is_numbered(lines: Sequence[str]) -> bool:
    numbered = sum(bool(row_from(line.strip()).span) for line in lines)
    return numbered > 1 and 2 * numbered >= len(lines)


def _is_a_caption(block: SyntaxTreeNode, line: str) -> bool:
    bold = (each for each in block.walk() if each.type == "strong")
    return line.endswith(":") or any("".join(part.content for part in each.children) == line for each in bold)


def _with_their_lines(blocks: Sequence[SyntaxTreeNode], lines: Sequence[str]) -> list[tuple[SyntaxTreeNode, list[str]]]:
    """To Markdown, "4. Fog" is a list and "5-6. Sun" a paragraph, so numbered blocks that follow on are joined."""
    joined: list[tuple[SyntaxTreeNode, list[str]]] = []
    was_numbered = False
    for block in blocks:
        source = [] if block.type == "table" else _lines_of(block, lines)
        span = row_from(source[0].strip()).span if source else None
        is_talk = block.type == "bullet_list" and was_numbered and joined[-1][1][-1].endswith(":")
        if is_talk or (was_numbered and span and span.start != 1):
            joined[-1][1].extend(source)
        else:
            joined.append((block, source))
        was_numbered = is_talk or bool(span)
    return joined


def _lines_of(block: SyntaxTreeNode, lines: Sequence[str]) -> list[str]:
    """Its lines without their markup. Markdown would fold a line such as "3-4 Fog" into the list item above it."""
    start, end = block.map or (0, 0)
    marked = (found for line in lines[start:end] if (found := _MARKER.match(line)) and not line.startswith("```"))
    texts = (found[1] + _plain(_parser().parseInline(found.string[found.end() :])[0]) for found in marked)
    return [text.replace("\n", " ") for text in texts if text.strip()]


def _renumbered(lines: Sequence[str]) -> list[str]:
    """Markdown numbers a list by itself, so people write 1 on every line."""
    numbers = [found[0] for line in lines if (found := re.match(r"[0-9]+[.)] ", line))]
    if len(numbers) < 2 or len(set(numbers)) > 1:
        return list(lines)
    return [f"- {line.removeprefix(numbers[0])}" if line.startswith(numbers[0]) else line for line in lines]


def _table(table: SyntaxTreeNode, above: Sequence[str], lines: Sequence[str], numbered: bool | None) -> list[Found]:
    rows = [row for part in table.children for row in part.children]
    header, *body = [[_plain(cell.children[0].token) for cell in row.children] for row in rows]
    for line in (lines[row.map[0]] for row in rows if row.map):
        if len(re.split(r"(?<!\\)\|", line.strip(" \t>|"))) > len(header):
            return [Found(above[-1] if above else "", partial(_refuse_the_excess, line))]
    # A table must have a header, so one with no names for its columns starts with its first entry.
    is_an_entry = bool(span_in(header[0])) and len(header) > 1
    return grid.tables_in(Grid((), [header, *body], above) if is_an_entry else Grid(header, body, above), numbered)


def _refuse_the_excess(line: str) -> Reading:
    raise Refusal(f"The row {quoted(line)} has more cells than its header. Write a | inside an entry as \\|.")


def _plain(inline: Token | None) -> str:
    parts, are_signs = [""], list[bool]()
    for token in (inline and inline.children) or ():
        if token.type == "em_open":
            # The stars in "2d6*10 gold and 1d4*5 silver" multiply.
            are_signs.append(parts[-1][-1:].isalnum())
            parts.append(token.markup * are_signs[-1])
        elif token.type == "em_close":
            parts.append(token.markup * are_signs.pop())
        elif token.type == "html_inline":
            is_a_break = re.fullmatch(r"<br ?/?>", token.content, re.IGNORECASE)
            parts.append("\n" if is_a_break else "" if _FORMATTING.fullmatch(token.content) else token.content)
        elif token.type == "code_inline" and (roll := re.fullmatch(r"dice: ?([^\[]+)", token.content)):
            parts.append(f"[[{roll[1]}]]")
        else:
            parts.append(token.content)
    return "".join(parts).strip()
