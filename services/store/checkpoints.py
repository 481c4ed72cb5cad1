"""Snapshots of a game, so that opening a long campaign replays only its last actions. They are disposable."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import structlog
from pydantic import TypeAdapter

import domain
from domain.table.rulebook import Rulebook
from domain.table.state import Cell, Game, RevertPolicy, Shelf, UndoEntry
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


def load(vault: Vault, rulebook: Rulebook) -> tuple[int, Game]:
    """The latest usable checkpoint, or else the start of the campaign."""
    try:
        kept = vault.get(CHECKPOINTS, "")
        if kept and kept.seal == _seal(kept.position, kept.game):
            return kept.position, thaw(kept.game, rulebook)
    except (ValueError, KeyError):
        log.warning("checkpoint damaged; replaying the record", campaign=vault.scope)
    return 0, rulebook.new_game()


def freeze(game: Game) -> str:
    shelves = [
        [name, owner, _codec(game.layout[name]).dump_python(list(held.items()), mode="json")]
        for (name, owner), held in game.shelves.items()
    ]
    undo_log = [_frozen_entry(entry, game) for entry in game.undo_log]
    return json.dumps([shelves, undo_log, game.public_actions, game.secret_actions, game.last_id], default=sorted)


def thaw(text: str, rulebook: Rulebook) -> Game:
    shelves, undo_log, *counts = json.loads(text)
    held = {
        (name, owner): dict(_codec(rulebook.shelves[name]).validate_python(pairs, context=rulebook))
        for name, owner, pairs in shelves
    }
    return Game(rulebook.shelves, held, tuple(_thawed_entry(each, rulebook) for each in undo_log), *counts)


def _frozen_entry(entry: UndoEntry, game: Game) -> dict[str, Any]:
    def cells(values: Mapping[Cell, Any]) -> list[Any]:
        return [
            [name, owner, _codec(game.layout[name]).dump_python([(key, value)], mode="json")]
            for ((name, owner), key), value in values.items()
        ]

    return entry._asdict() | {
        "events": [event.model_dump(mode="json") for event in entry.events],
        "overwrote": cells(entry.overwrote),
        "added": cells(entry.added),
        "relied_on": cells(dict.fromkeys(entry.relied_on)),
    }


def _thawed_entry(kept: dict[str, Any], rulebook: Rulebook) -> UndoEntry:
    def cells(frozen: list[Any]) -> dict[Cell, Any]:
        return {
            ((name, owner), key): value
            for name, owner, pairs in frozen
            for key, value in _codec(rulebook.shelves[name]).validate_python(pairs, context=rulebook)
        }

    thawed: dict[str, Any] = {
        "audience": None if kept["audience"] is None else tuple(kept["audience"]),
        "events": tuple(map(rulebook.revive, kept["events"])),
        "revert_policy": RevertPolicy(kept["revert_policy"]),
        "overwrote": cells(kept["overwrote"]),
        "added": cells(kept["added"]),
        "relied_on": frozenset(cells(kept["relied_on"])),
        **{name: frozenset(kept[name]) for name in ("created", "mentions", "follows")},
    }
    return UndoEntry(**(kept | thawed))


def _codec(shelf: Shelf[Any, Any]) -> TypeAdapter[Any]:
    types: tuple[Any, Any] = shelf.key_type, shelf.value_type
    return _pairs_of(*types)


@cache
def _pairs_of(key: Any, value: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[tuple[key, value | None]])


def _seal(position: int, text: str) -> str:
    return hashlib.sha256(f"{_rules()}{position}{text}".encode()).hexdigest()


@cache
def _rules() -> str:
    sources = sorted(Path(domain.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
