"""A game as JSON and back. Only the code that froze a game may thaw it, so this is no stored format."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from domain.core.engine.rulebook import Rulebook
from domain.core.engine.state import Cell, Collection, Game


def freeze(game: Game) -> str:
    """A line for the counts, and then one for each collection, which pydantic writes and reads with no copy between."""
    counts = game.public_actions, game.secret_actions, game.last_id
    head = [list(game.collections), counts, game.recent_secrets, game.chatter, game.milestones, sorted(game.skipped)]
    lines = (_codec(game.layout[name]).dump_json(list(held.items())) for (name, _), held in game.collections.items())
    return "\n".join([json.dumps(head), *map(bytes.decode, lines)])


def thaw(text: str, rulebook: Rulebook) -> Game:
    head, *lines = text.split("\n")
    addresses, (public, secret, last_id), recent_secrets, chatter, milestones, skipped = json.loads(head)
    held = {
        (name, owner): dict(_codec(rulebook.collections[name]).validate_json(line, context=rulebook))
        for (name, owner), line in zip(addresses, lines, strict=True)
    }
    ages = tuple(recent_secrets), chatter, tuple(milestones)
    return Game(rulebook.collections, held, public, secret, last_id, *ages, frozenset(skipped))


def frozen_cells(values: Mapping[Cell, Any], game: Game) -> list[Any]:
    return [
        [name, owner, _codec(game.layout[name]).dump_python([(key, value)], mode="json")]
        for ((name, owner), key), value in values.items()
    ]


def thawed_cells(frozen: list[Any], rulebook: Rulebook) -> dict[Cell, Any]:
    return {
        ((name, owner), key): value
        for name, owner, pairs in frozen
        for key, value in _codec(rulebook.collections[name]).validate_python(pairs, context=rulebook)
    }


def _codec(collection: Collection[Any, Any]) -> TypeAdapter[Any]:
    types: tuple[Any, Any] = collection.key_type, collection.value_type
    return _pairs_of(*types)


@cache
def _pairs_of(key: Any, value: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[tuple[key, value | None]])
