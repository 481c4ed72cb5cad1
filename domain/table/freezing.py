"""A game as JSON and back. Only the code that froze a game may thaw it, so this is no stored format."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from domain.table.rulebook import Rulebook
from domain.table.state import Cell, Game, RevertPolicy, Shelf, UndoEntry


def freeze(game: Game) -> str:
    shelves = [
        [name, owner, _codec(game.layout[name]).dump_python(list(held.items()), mode="json")]
        for (name, owner), held in game.shelves.items()
    ]
    undo_log = [_frozen_entry(entry, game) for entry in game.undo_log]
    counts = game.public_actions, game.secret_actions, game.last_id
    return json.dumps([shelves, undo_log, counts, game.recent_secrets], default=sorted)


def thaw(text: str, rulebook: Rulebook) -> Game:
    shelves, undo_log, (public, secret, last_id), recent_secrets = json.loads(text)
    held = {
        (name, owner): dict(_codec(rulebook.shelves[name]).validate_python(pairs, context=rulebook))
        for name, owner, pairs in shelves
    }
    entries = tuple(_thawed_entry(each, rulebook) for each in undo_log)
    return Game(rulebook.shelves, held, entries, public, secret, last_id, tuple(recent_secrets))


def frozen_cells(values: Mapping[Cell, Any], game: Game) -> list[Any]:
    return [
        [name, owner, _codec(game.layout[name]).dump_python([(key, value)], mode="json")]
        for ((name, owner), key), value in values.items()
    ]


def thawed_cells(frozen: list[Any], rulebook: Rulebook) -> dict[Cell, Any]:
    return {
        ((name, owner), key): value
        for name, owner, pairs in frozen
        for key, value in _codec(rulebook.shelves[name]).validate_python(pairs, context=rulebook)
    }


def _frozen_entry(entry: UndoEntry, game: Game) -> dict[str, Any]:
    return entry._asdict() | {
        "events": [event.model_dump(mode="json") for event in entry.events],
        "overwrote": frozen_cells(entry.overwrote, game),
        "added": frozen_cells(entry.added, game),
        "relied_on": frozen_cells(dict.fromkeys(entry.relied_on), game),
    }


def _thawed_entry(kept: dict[str, Any], rulebook: Rulebook) -> UndoEntry:
    thawed: dict[str, Any] = {
        "audience": None if kept["audience"] is None else tuple(kept["audience"]),
        "events": tuple(map(rulebook.revive, kept["events"])),
        "revert_policy": RevertPolicy(kept["revert_policy"]),
        "overwrote": thawed_cells(kept["overwrote"], rulebook),
        "added": thawed_cells(kept["added"], rulebook),
        "relied_on": frozenset(thawed_cells(kept["relied_on"], rulebook)),
        **{name: frozenset(kept[name]) for name in ("created", "mentions", "follows")},
    }
    return UndoEntry(**(kept | thawed))


def _codec(shelf: Shelf[Any, Any]) -> TypeAdapter[Any]:
    types: tuple[Any, Any] = shelf.key_type, shelf.value_type
    return _pairs_of(*types)


@cache
def _pairs_of(key: Any, value: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[tuple[key, value | None]])
