"""Snapshots of a game, so that opening a long campaign replays only its last actions. They are disposable."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import structlog
from pydantic import TypeAdapter

import domain
from domain.table.state import SHELVES, Cell, Game, RevertPolicy, UndoEntry
from domain.table.values import Frozen
from services.store.vault import Drawer, Vault

log = structlog.get_logger()


class Checkpoint(Frozen):
    position: int
    game: str
    seal: str
    """Binds the game to the rules that built it. Another release, or damage, breaks the seal."""


CHECKPOINTS = Drawer("checkpoint", Checkpoint)


def save(vault: Vault, position: int, game: Game) -> None:
    text = freeze(game)
    vault.put(CHECKPOINTS, "", Checkpoint(position=position, game=text, seal=_seal(position, text)))


def load(vault: Vault) -> tuple[int, Game]:
    """The latest usable checkpoint, or else the start of the campaign."""
    try:
        kept = vault.get(CHECKPOINTS, "")
        if kept and kept.seal == _seal(kept.position, kept.game):
            return kept.position, thaw(kept.game)
    except ValueError:
        log.warning("checkpoint damaged; replaying the record", campaign=vault.scope)
    return 0, Game()


def freeze(game: Game) -> str:
    shelves = [_cell((address, key), value) for address, held in game.shelves.items() for key, value in held.items()]
    undo_log = [
        entry._asdict()
        | {"overwrote": [_cell(*each) for each in entry.overwrote.items()]}
        | {"relied_on": [_cell(each, None) for each in entry.relied_on]}
        for entry in game.undo_log
    ]
    return json.dumps([shelves, undo_log, game.public_actions, game.secret_actions, game.last_id], default=sorted)


def thaw(text: str) -> Game:
    cells, undo_log, public, secret, last_id = json.loads(text)
    game = Game(
        undo_log=tuple(map(_undo_entry, undo_log)), public_actions=public, secret_actions=secret, last_id=last_id
    )
    for (address, key), value in map(_uncell, cells):
        game.shelves.setdefault(address, {})[key] = value
    return game


def _undo_entry(kept: dict[str, Any]) -> UndoEntry:
    revived: dict[str, Any] = {
        "audience": None if kept["audience"] is None else tuple(kept["audience"]),
        "gravity": RevertPolicy(kept["gravity"]),
        "overwrote": dict(map(_uncell, kept["overwrote"])),
        "relied_on": frozenset(cell for cell, _ in map(_uncell, kept["relied_on"])),
        **{name: frozenset(kept[name]) for name in ("created", "mentions", "follows")},
    }
    return UndoEntry(**(kept | revived))


def _cell(cell: Cell, value: object) -> list[Any]:
    (name, owner), key = cell
    return [name, owner, _codec(name).dump_python((key, value), mode="json")]


def _uncell(kept: list[Any]) -> tuple[Cell, Any]:
    name, owner, pair = kept
    key, value = _codec(name).validate_python(pair)
    return ((name, owner), key), value


@cache
def _codec(name: str) -> TypeAdapter[Any]:
    key: Any = SHELVES[name].key_type
    value: Any = SHELVES[name].value_type
    return TypeAdapter(tuple[key, value | None])


def _seal(position: int, text: str) -> str:
    return hashlib.sha256(f"{_rules()}{position}{text}".encode()).hexdigest()


@cache
def _rules() -> str:
    sources = sorted(Path(domain.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
