"""JSON: a RollTable as Foundry VTT exports it, a list of them, or a list of texts."""

import html
import re
from functools import partial
from itertools import groupby

from markupsafe import Markup
from pydantic import AliasChoices, BaseModel, Field, JsonValue, TypeAdapter, ValidationError

from domain.core.engine import Refusal
from domain.core.wording import quoted
from domain.tools.random_tables.table_files.found import Found, Reading, by_ranges, equally_likely, weighted
from domain.tools.random_tables.table_files.ranges import Row, Span, die_named_in, without_its_die

_START = re.compile(r"""\s*(?:(?://|/\*|#)[^\n]*\n\s*)?(?:\{\s*["'“}/]|\[\s*[{"\]])""")
_LINK = re.compile(r"@(\w+)\[([^\]\n]{0,200})\](?:\{([^}\n]{0,200})\})?")
_INLINE_ROLL = re.compile(r"\[\[/\w+ ([^\[\]#]{1,100})(?:#[^\[\]]{0,100})?\]\](?:\{[^}\n]{0,200}\})?")
_BREAK = re.compile(r"</(?:p|li|div|h[1-6])>|<br ?/?>")


class _Result(BaseModel, defer_build=True, coerce_numbers_to_str=True):
    """Foundry 13 has `name` and `description`, where earlier versions have `text`."""

    text: str | None = None
    name: str | None = None
    description: str | None = None
    range: tuple[int, int] | None = None
    weight: int | None = Field(None, le=9999)
    document: str | None = Field(
        None, validation_alias=AliasChoices("documentUuid", "documentCollection", "collection")
    )

    @property
    def entry(self) -> str:
        title = _plain(self.name or self.text or "")
        if title and "RollTable" in (self.document or ""):
            return f"[[{title}]]"
        return "\n".join(filter(None, [title, _plain(self.description or "")]))


class _RollTable(BaseModel, defer_build=True, coerce_numbers_to_str=True):
    name: str | None = None
    formula: str | None = None
    results: list[_Result]


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def tables_in(text: str) -> list[Found]:
    try:
        document: JsonValue = TypeAdapter(JsonValue).validate_json(text)
        documents = document if isinstance(document, list) else [document]
        if texts := [each for each in documents if isinstance(each, str)]:
            TypeAdapter(list[str]).validate_python(documents)
            return [Found("", partial(equally_likely, texts))]
        tables = [_RollTable.model_validate(each) for each in documents]
    except ValidationError as error:
        fault = error.errors()[0]
        where = f"At {quoted('.'.join(map(str, fault['loc'])))}: " if fault["loc"] else ""
        raise Refusal(
            f"That looks like JSON, but not like a table exported from Foundry. {where}{fault['msg']}."
        ) from None
    return [Found(each.name or "", partial(_read, each)) for each in tables]


def _read(table: _RollTable) -> Reading:
    formula, results = (table.formula or "").strip(), table.results
    if formula and (not die_named_in(formula) or without_its_die(formula)):
        raise Refusal(f"The formula {quoted(formula)} is not a sum of plain dice, such as 2d6 or 1d12 + 1d8.")
    if not any(each.range for each in results):
        weights = [1 if each.weight is None else each.weight for each in results]
        texts = [each.entry for each in results]
        return equally_likely(texts, ()) if set(weights) <= {1} else weighted(texts, weights, ())
    # Foundry draws every result whose range holds the total.
    rows = []
    for span, alike in groupby(sorted(results, key=lambda each: each.range or ()), lambda each: each.range):
        text = "\n".join(each.entry for each in alike)
        if not text.strip():
            raise Refusal(f"The result for {span[0] if span else 'no range'} has no text.")
        rows.append(Row(text, text, Span(*span) if span else None))
    return by_ranges(rows, (), die_named_in(formula))


def _plain(text: str) -> str:
    text = _INLINE_ROLL.sub(lambda roll: f"[[{roll[1].strip()}]]", _LINK.sub(_linked, text))
    if not re.search(r"</\w+>|<br", text):
        return html.unescape(text).strip()
    return "\n".join(Markup(part).striptags() for part in _BREAK.split(text)).strip()


def _linked(link: re.Match[str]) -> str:
    label = link[3] or link[2]
    return f"[[{label}]]" if "RollTable" in link[1] + link[2] else label
