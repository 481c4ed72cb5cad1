"""Lays an archive's files in a folder. It replaces the files of an earlier archive, and never any other."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from domain.table.refusal import Refusal

MANIFEST = ".kodranni-archive"

Files = Iterable[tuple[str, bytes]]


def write_archive(folder: Path, slug: str, files: Files) -> None:
    try:
        _write(folder.resolve(), slug, files)
    except OSError as error:
        raise Refusal(f"The archive could not be written to {folder}: {error.strerror}.") from None


def read_archive(folder: Path, slug: str) -> Iterator[tuple[str, bytes]]:
    return ((path, (folder / path).read_bytes()) for path in sorted(_earlier(folder.resolve(), slug)))


def _write(folder: Path, slug: str, files: Files) -> None:
    earlier = _earlier(folder, slug)
    # Everything is drawn before anything is replaced, so a failure leaves the earlier archive whole.
    with tempfile.TemporaryDirectory() as drawn:
        paths = set()
        for path, content in files:
            paths.add(path)
            Path(drawn, path).parent.mkdir(parents=True, exist_ok=True)
            Path(drawn, path).write_bytes(content)
        for path in sorted(paths - earlier):
            if (folder / path).exists() or not _is_inside(folder, path):
                raise Refusal(f"{folder / path} is not part of the earlier archive, and is in the way. Move it.")
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, slug, paths | earlier)
        for path in paths:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(Path(drawn, path), folder / path)
    for path in earlier - paths:
        (folder / path).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in Path(path).parents[:-1]:
                (folder / parent).rmdir()
    _list(folder, slug, paths)


def _earlier(folder: Path, slug: str) -> set[str]:
    if not (folder / MANIFEST).exists():
        # A static host's own files may be there already.
        if folder.exists() and any(not each.name.startswith(".") and each.name != "CNAME" for each in folder.iterdir()):
            raise Refusal(f"{folder} holds other files and no earlier archive. Choose a new or empty folder.")
        return set()
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        whose, paths = manifest["slug"], {path for path in manifest["files"] if _is_inside(folder, path)}
    except (ValueError, LookupError, TypeError):
        raise Refusal(f"{folder / MANIFEST} is damaged. Empty the folder, or choose another.") from None
    if whose != slug:
        raise Refusal(f"{folder} holds the archive of another campaign, “{whose}”.")
    return paths


def _is_inside(folder: Path, path: str) -> bool:
    return (folder / path).resolve().is_relative_to(folder)


def _list(folder: Path, slug: str, paths: set[str]) -> None:
    (folder / MANIFEST).write_bytes(json.dumps({"slug": slug, "files": sorted(paths)}, indent=0).encode())
