"""A history in the private store: a row for each ended chapter, written once, and a checkpoint for the rest."""

import hashlib
from collections import Counter
from typing import Any

from pydantic import RootModel

from domain.core.engine import Frozen, MemberId
from domain.core.engine.rulebook import Rulebook
from domain.core.engine.serialization import freeze, frozen_cells, thaw, thawed_cells
from projections.story.chapters import Chapter
from projections.story.history import Change, History
from projections.story.tales import Telling, Waypoint
from services.store.checkpoints import Checkpoint
from services.store.private_store import Bucket, PrivateStore
from services.store.source_digest import source_digest


class _Rest(Frozen):
    ended: list[str]
    """The keys of the ended chapters."""
    chapter: Chapter
    game: str
    written: list[Any]
    steps: dict[int, tuple[Waypoint, ...]]
    changes: dict[int, dict[str, tuple[Change, ...]]]
    faces: dict[MemberId, list[tuple[tuple[int, int], int]]]


HISTORY = Bucket("history", Checkpoint)
CHAPTERS = Bucket("history-chapter", RootModel[Chapter])
"""Each is kept under the digest of its JSON, which shows any damage."""


def save(store: PrivateStore, history: History) -> None:
    """The caller must be the only writer. Each row is a transaction of its own, so no roll waits long for one."""
    *ended, chapter = history.chapters
    chapters = {_key(each.model_dump_json()): each for each in map(CHAPTERS.model, ended)}
    kept = store.texts(CHAPTERS)
    for key, each in chapters.items():
        if key != _key(kept.get(key, "")):
            store.put(CHAPTERS, key, each)
    rest = _Rest.model_construct(
        ended=list(chapters),
        chapter=chapter,
        game=freeze(history.game),
        written=frozen_cells(history.written, history.game),
        steps=history.steps,
        changes=history.changes,
        faces={roller: list(faces.items()) for roller, faces in history.faces.items()},
    )
    store.put(HISTORY, "", Checkpoint.sealed(history.position, rest.model_dump_json(), _code()))
    for key in kept.keys() - chapters.keys():
        store.discard(CHAPTERS, key)


def position_saved(store: PrivateStore) -> int:
    kept = Checkpoint.found(store, HISTORY, _code())
    return kept.position if kept else 0


def load(store: PrivateStore, rulebook: Rulebook, telling: Telling, *, beyond: int) -> History | None:
    """None unless a whole one is saved, and has come further than the position `beyond`."""
    if (kept := Checkpoint.found(store, HISTORY, _code())) is None or kept.position <= beyond:
        return None
    rest, texts = _Rest.model_validate_json(kept.game), store.texts(CHAPTERS)
    if any(key != _key(texts.get(key, "")) for key in rest.ended):
        return None
    return History(
        rulebook,
        telling,
        thaw(rest.game, rulebook),
        [*(CHAPTERS.model.model_validate_json(texts[key]).root for key in rest.ended), rest.chapter],
        thawed_cells(rest.written, rulebook),
        rest.steps,
        rest.changes,
        {roller: Counter(dict(faces)) for roller, faces in rest.faces.items()},
    )


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _code() -> str:
    return source_digest("domain", "projections", "services/store")
