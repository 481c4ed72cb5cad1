"""Snapshots of a game, so that opening a long campaign replays only its last actions. They are disposable."""

import hashlib
from typing import Self

from domain.core.engine import Frozen, Game
from domain.core.engine.rulebook import Rulebook
from domain.core.engine.serialization import freeze, thaw
from services.log import log
from services.store.private_store import Bucket, PrivateStore
from services.store.source_digest import source_digest


class Checkpoint(Frozen):
    """What some code made of the record, up to a position."""

    position: int
    game: str
    seal: str
    """Binds it to the code that built it. Another release, or damage, breaks the seal."""
    reached: int = 0
    """How long the record was when it was saved."""

    @classmethod
    def sealed(cls, position: int, text: str, code: str) -> Self:
        return cls(position=position, game=text, seal=hashlib.sha256(f"{code}{position}{text}".encode()).hexdigest())

    @classmethod
    def found(cls, store: PrivateStore, bucket: Bucket[Self], code: str) -> Self | None:
        try:
            kept = store.get(bucket, "")
        except ValueError:
            log.warning("a checkpoint is damaged, and is passed over", campaign=store.scope, bucket=bucket.name)
            return None
        return kept if kept and kept.seal == cls.sealed(kept.position, kept.game, code).seal else None


CHECKPOINTS = Bucket("checkpoint", Checkpoint)


def checkpoint_of(game: Game) -> Checkpoint:
    """It is taken from before the actions that revert reaches, so that replaying those makes them revertible again."""
    sealed = Checkpoint.sealed(game.settled.actions, freeze(game.settled), source_digest("domain"))
    return sealed.model_copy(update={"reached": game.actions})


def save(store: PrivateStore, game: Game) -> None:
    store.put(CHECKPOINTS, "", checkpoint_of(game))


def position_saved(store: PrivateStore) -> int:
    kept = Checkpoint.found(store, CHECKPOINTS, source_digest("domain"))
    return kept.reached if kept else 0


def load(store: PrivateStore, rulebook: Rulebook) -> tuple[int, Game]:
    """The latest usable checkpoint, or else the start of the campaign."""
    try:
        if kept := Checkpoint.found(store, CHECKPOINTS, source_digest("domain")):
            return kept.position, thaw(kept.game, rulebook)
    except (ValueError, KeyError):
        log.warning("a checkpoint does not fit the rule system, and is passed over", campaign=store.scope)
    return 0, rulebook.new_game()
