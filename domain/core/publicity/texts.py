"""What people wrote, wherever it lies in a game or an event. The rules' own words are enums, and are passed over."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from domain.core.cast import Presence, cast
from domain.core.engine import Game, Named, Words
from domain.core.engine.state import Address


def with_texts(value: Any, rewrite: Callable[[str], str]) -> Any:
    if type(value) is str:
        return rewrite(value)
    if type(value) is Words:
        return Words(sealed=rewrite(str(value)))
    if isinstance(value, Named):
        return replace(value, name=rewrite(value.name))
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: with_texts(part, rewrite) for name, part in vars(value).items()})
    if isinstance(value, tuple):
        return tuple.__new__(type(value), [with_texts(part, rewrite) for part in value])
    return value


def texts_in(values: Iterable[object]) -> set[str]:
    texts = set[str]()

    def note(text: str) -> str:
        texts.add(text)
        return text

    for value in values:
        with_texts(value, note)
    return texts


def public_texts(games: Iterable[Game]) -> set[str]:
    """The texts in these games that the public can read. It leaves out drafts and short-lived things like requests."""
    # States of one game share most of their collections and values, so each is read once.
    values: dict[int, object] = {}
    collections_read: dict[Address, object] = {}
    drafts: dict[int, Named] = {}
    for game in games:
        if drafts != (drafts := {who.id: who for who in cast(game, Presence.DRAFT)}):
            collections_read.clear()
        for (name, owner), held in game.collections.items():
            is_public = game.layout[name].is_prose and not game.layout[name].fleeting and owner not in drafts
            if is_public and collections_read.get((name, owner)) is not held:
                collections_read[name, owner] = held
                values.update((id(value), value) for key, value in held.items() if value != drafts.get(key))
    return texts_in(values.values())
