"""A game as JSON and back. Only the code that froze a game may thaw it, so this is no stored format."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from domain.core.engine.rulebook import Rulebook
from domain.core.engine.state import Cell, Collection, Game


def freeze(game: Game) -> str:
    collections = [
        [name, owner, _codec(game.layout[name]).dump_python(list(held.items()), mode="json")]
        for (name, owner), held in game.collections.items()
    ]
    counts = game.public_actions, game.secret_actions, game.last_id
    return json.dumps([collections, counts, game.recent_secrets, game.chatter, game.milestones, sorted(game.skipped)])


def thaw(text: str, rulebook: Rulebook) -> Game:
    collections, (public, secret, last_id), recent_secrets, chatter, milestones, skipped = json.loads(text)
    held = {
        (name, owner): dict(_codec(rulebook.collections[name]).validate_python(pairs, context=rulebook))
        for name, owner, pairs in collections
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
