"""The world as a folder of Markdown notes with [[links]] and front matter, as Obsidian keeps them."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, NamedTuple
from urllib.parse import unquote

from domain.core.engine import Code, Refusal
from domain.core.fields import NAME_LENGTH, TITLE_LENGTH, Lines, clean
from domain.core.wording import fold
from domain.tools.world.entries import LONGEST_TEXT, MOST_ALIASES, Kind

LARGEST_NOTE = 200_000
"""In bytes."""

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r"(?<!\\)(!?)\[\[([^\[\]|#\n]*)(?:#[^\[\]|\n]*)?(?:\\?\|([^\[\]\n]*))?\]\]")
_MARKDOWN_PICTURE = re.compile(r"!\[[^\[\]\n]*\]\(([^()\n]*)\)")
_SECRET_WORDS = (
    r"(?:secrets?|hidden|private|spoilers?|(?:gm|dm|storyteller)(?:[’']s)?(?:[ -](?:only|notes?|secrets?))?)"
)
_SECRET_SECTION = re.compile(rf"(?ims)^(#{{1,6}})[ \t]+{_SECRET_WORDS}:?[ \t]*$\n?(.*?)(?=^(?!\1#)#{{1,6}}[ \t]|\Z)")
_SECRET_CALLOUT = re.compile(rf"(?im)^>[ \t]*\[!{_SECRET_WORDS}\][+-]?[ \t]*(.*(?:\n>.*)*)")
_COMMENT = re.compile(r"(?s)(?<!\\)%%(.*?)(?:(?<!\\)%%|\Z)|(?<!\\)<!--(.*?)(?:-->|\Z)")
_LOOKS_LIKE_OURS = re.compile(r"(?m)\[\[|%%|<!--|!\[|^#|(?<=^> )\[!|(?<=^>)\[!")
_ESCAPED = re.compile(r"\\(\[\[|%%|<!--|!\[|#|\[!)")
_KINDS = {
    Kind.PERSON: "person people npc npcs character characters creature creatures monster monsters",
    Kind.PLACE: "place places location locations settlement settlements region regions city cities town towns",
    Kind.FACTION: "faction factions organisation organisations organization organizations group groups guild guilds",
    Kind.THING: "thing things item items object objects artifact artifacts",
    Kind.THREAD: "thread threads plot plots quest quests hook hooks",
}


class NotedTie(NamedTuple):
    to: str
    how: str
    is_hidden: bool = False
    is_inward: bool = False
    """It runs from the other to this note. A character has no note of their own to list it in."""


class Note(NamedTuple):
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    text: str = ""
    secret: str = ""
    state: str = ""
    within: str = ""
    ending: str | None = None
    picture: str = ""
    """The name of a file."""
    ties: tuple[NotedTie, ...] = ()


def read_note(path: PurePath, text: str) -> Note:
    """`path` is within the folder, whose subfolders may say what kind of entry it is."""
    properties, body = _parted(path, "\n".join(text.splitlines()))
    name = _first(properties, "name") or clean(path.stem)
    body = re.sub(rf"(?i)\A\s*#[ \t]+{re.escape(name)}[ \t]*(\n|\Z)", "", body)
    public, secret = _sides_of(body)
    secret = "\n\n".join(filter(None, [*_texts(properties.get("secret")), secret]))
    embedded = [found[2] for found in _LINK.finditer(public) if found[1]] + [
        unquote(each) for each in _MARKDOWN_PICTURE.findall(public)
    ]
    pictures = [_unlinked(_first(properties, "picture", "image", "cover")), *embedded]
    note = Note(
        name,
        _kind_of(path, properties),
        tuple(dict.fromkeys(filter(None, map(clean, _aliases(properties.get("aliases", properties.get("alias"))))))),
        _as_text(public),
        _as_text(secret),
        _first(properties, "state", "status"),
        _unlinked(_first(properties, "in", "faction", "location")),
        _first(properties, "ending") if "ending" in properties else None,
        next((PurePath(each).name for each in pictures if re.search(r"(?i)\.(png|jpe?g|webp|gif|heic)$", each)), ""),
        _ties_of(properties, public, secret),
    )
    limits = {
        "name": TITLE_LENGTH,
        "text": LONGEST_TEXT,
        "secret": LONGEST_TEXT,
        "state": NAME_LENGTH,
        "within": TITLE_LENGTH,
        "aliases": MOST_ALIASES,
    }
    for part, most in limits.items():
        if len(getattr(note, part)) > most:
            raise Refusal(f"In {path}, the {part} may have a length of at most {most:,}.", code=Code.LIMIT)
    return note


def _parted(path: PurePath, text: str) -> tuple[dict[str, Any], str]:
    import yaml

    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        # Every value stays text, so that an alias “No” is not taken for false. A link need not be in quotation marks.
        source = re.sub(r"(?m)((?::|^\s*-)[ \t]+)(\[\[[^\[\]\n\"]+\]\])[ \t]*$", r'\1"\2"', found[1])
        properties = yaml.load(source, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise Refusal(f"In {path}, the front matter is not YAML: {' '.join(str(error).split())[:200]}") from None
    if not isinstance(properties, dict):
        return {}, text
    return {fold(key): value for key, value in properties.items()}, text[found.end() :]


def _texts(value: object) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each]


def _first(properties: Mapping[str, Any], *keys: str) -> str:
    return clean(next((text for key in keys for text in _texts(properties.get(key))), ""))


def _aliases(value: object) -> list[str]:
    return re.split("[,;]", value) if isinstance(value, str) else _texts(value)


def _kind_of(path: PurePath, properties: Mapping[str, Any]) -> Kind:
    hints = [
        *(text for key in ("kind", "type", "tags", "tag") for text in _texts(properties.get(key))),
        *path.parts[-2::-1],
    ]
    words = (word for hint in hints for word in re.findall("[a-z]+", hint.lower()))
    return next((kind for word in words for kind, names in _KINDS.items() if word in names.split()), Kind.THING)


def _sides_of(body: str) -> tuple[str, str]:
    """Comments, and sections or callouts that are marked as secret, are the secret side."""
    secrets: list[str] = []

    def taken(text: str) -> str:
        secrets.append(text.strip())
        return ""

    body = _COMMENT.sub(lambda found: taken(found[1] or found[2] or ""), body)
    body = _SECRET_SECTION.sub(lambda found: taken(found[2]), body)
    body = _SECRET_CALLOUT.sub(lambda found: taken(re.sub(r"(?m)^> ?", "", found[1])), body)
    return body, "\n\n".join(filter(None, secrets))


def _unlinked(text: str) -> str:
    """The name of the note that a property links to."""
    return _LINK.sub(lambda found: found[2].rpartition("/")[2], text).strip()


def _as_text(markdown: str) -> str:
    text = _MARKDOWN_PICTURE.sub(
        lambda found: found[0] if markdown[found.start() - 1 : found.start()] == "\\" else "", markdown
    )
    text = _LINK.sub(lambda found: "" if found[1] else found[3] or found[2].rpartition("/")[2], text)
    text = re.sub(r"(?m)^#{1,6}[ \t]+(.+)", r"**\1**", text)
    return Lines("").tidied(_ESCAPED.sub(r"\1", text))


def _ties_of(properties: Mapping[str, Any], public: str, secret: str) -> tuple[NotedTie, ...]:
    """A note that lists its ties has just those. In any other, each link is one."""
    if isinstance(listed_ties := properties.get("ties"), list):
        given = (each for each in listed_ties if isinstance(each, dict))
        return tuple(
            NotedTie(
                _unlinked(_first(each, "to", "from")),
                _first(each, "how")[:NAME_LENGTH] or "is tied to",
                _first(each, "hidden").lower() in ("true", "yes"),
                "from" in each,
            )
            for each in given
        )
    others = {
        key: " ".join(_texts(value))
        for key, value in properties.items()
        if key not in ("in", "picture", "image", "cover", "secret")
    }
    home = _unlinked(_first(properties, "in", "faction", "location"))
    sources = [
        ("mentions", secret, True),
        ("mentions", public, False),
        *((key, text, bool(re.fullmatch(_SECRET_WORDS, key))) for key, text in others.items()),
    ]
    links = (
        (_unlinked(found[0]), how, hides)
        for how, text, hides in sources
        for found in _LINK.finditer(text)
        if not found[1]
    )
    return tuple(
        {fold(to): NotedTie(to, how[:NAME_LENGTH], hides) for to, how, hides in links if to and to != home}.values()
    )


def written_note(note: Note, link: Callable[[str], str]) -> str:
    """`link` turns the names in a text into links."""
    import yaml

    ties = [
        {"from" if each.is_inward else "to": f"[[{each.to}]]", "how": each.how}
        | ({"hidden": True} if each.is_hidden else {})
        for each in note.ties
    ]
    properties: dict[str, object] = {
        "name": note.name,
        "kind": note.kind.value,
        "aliases": list(note.aliases),
        "state": note.state,
        "in": note.within,
        "picture": note.picture and f"[[{note.picture}]]",
    }
    properties = {key: value for key, value in properties.items() if value} | {"ties": ties}
    properties |= {} if note.ending is None else {"ending": note.ending}
    text, secret = (link(_LOOKS_LIKE_OURS.sub(r"\\\g<0>", each)) for each in (note.text, note.secret))
    front_matter = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False)
    return f"---\n{front_matter}---\n{text}\n" + (f"\n## Secret\n\n{secret}\n" if secret else "")
