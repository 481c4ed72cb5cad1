"""Lays an archive's files in a folder. It replaces the files of an earlier archive, and never any other."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from domain.core.engine import Refusal

MANIFEST = ".kodranni-archive"

Files = Iterable[tuple[str, bytes]]

_STAGING = ".kodranni-staging-"
_PAGE_FOOTER = b"<p>Kept with Kodranni</p>"


class _Earlier(NamedTuple):
    paths: set[str]
    is_complete: bool = True
    """False where the manifest was damaged, so that the archive may own more than these."""
    mark: str | None = None
    """That of the record it was made from. It is empty if the manifest has none, and None if there is no archive."""


class Lineage(NamedTuple):
    """Keeps a published archive from going back in time."""

    mark: str
    """That of the record from which the new archive is made."""
    may_replace: Callable[[str], bool]
    """Given the mark of the archive that is there."""


def write_archive(folder: Path, slug: str, files: Files, lineage: Lineage | None = None) -> None:
    try:
        _write(folder.resolve(), slug, files, lineage)
    except OSError as error:
        raise Refusal(f"The archive could not be written to {folder}: {error.strerror}.") from None


def read_archive(folder: Path, slug: str) -> Iterator[tuple[str, bytes]]:
    return ((path, (folder / path).read_bytes()) for path in sorted(_earlier(folder.resolve(), slug).paths))


def _write(folder: Path, slug: str, files: Files, lineage: Lineage | None) -> None:
    earlier = _earlier(folder, slug)
    if lineage and earlier.mark is not None and not lineage.may_replace(earlier.mark):
        raise Refusal(
            "The published archive may be of later play than this record has, so it was left as it is. "
            f"To replace it all the same, the host runs: kodranni publish {slug} --replace-newer"
        )
    heading = {"slug": slug} | ({"record": lineage.mark} if lineage else {})
    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in folder.glob(f"{_STAGING}*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    # Everything is written on the folder's own disk before anything is renamed into place, so a full disk cuts nothing.
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
        paths, changed = set[str](), dict[str, Path]()
        for path, content in files:
            file = folder / path
            if path not in earlier.paths and ((file.exists() and earlier.is_complete) or not _is_inside(folder, path)):
                raise Refusal(f"{file} is not part of the earlier archive, and is in the way. Move it.")
            paths.add(path)
            if not file.is_file() or file.read_bytes() != content:
                changed[path] = Path(staging, str(len(paths)))
                changed[path].write_bytes(content)
        meanwhile = _staged_manifest(Path(staging, "meanwhile"), heading, paths | earlier.paths)
        final = _staged_manifest(Path(staging, "final"), heading, paths)
        meanwhile.replace(folder / MANIFEST)
        for path, staged in changed.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            staged.replace(folder / path)
        for path in earlier.paths - paths:
            _remove(folder, path)
        final.replace(folder / MANIFEST)


def _staged_manifest(file: Path, heading: dict[str, str], paths: set[str]) -> Path:
    with file.open("wb") as manifest:
        manifest.write(json.dumps({**heading, "files": sorted(paths)}, indent=0).encode())
        manifest.flush()
        os.fsync(manifest.fileno())
    return file


def _remove(folder: Path, path: str) -> None:
    (folder / path).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(path).parents[:-1]:
            (folder / parent).rmdir()


def _earlier(folder: Path, slug: str) -> _Earlier:
    if not (folder / MANIFEST).exists():
        # A static host's own files may be there already.
        if folder.exists() and any(not each.name.startswith(".") and each.name != "CNAME" for each in folder.iterdir()):
            raise Refusal(f"{folder} holds other files and no earlier archive. Choose a new or empty folder.")
        return _Earlier(set())
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        paths = {path for path in manifest["files"] if _is_inside(folder, path)}
        whose, earlier = manifest["slug"], _Earlier(paths, mark=manifest.get("record", ""))
    except (ValueError, LookupError, TypeError):
        whose, earlier = _slug_found_in(folder) or slug, _Earlier(_recognised(folder), is_complete=False, mark="")
    if whose != slug:
        raise Refusal(f"{folder} holds the archive of another campaign, “{whose}”.")
    return earlier


def _slug_found_in(folder: Path) -> str | None:
    """Either file names the campaign near its start, so even a cut one may tell."""
    texts = (file.read_bytes() for file in (folder / MANIFEST, folder / "campaign.json") if file.is_file())
    found = re.search(rb'"slug": "([\w-]+)"', b"\n".join(texts))
    return found[1].decode() if found else None


def _recognised(folder: Path) -> set[str]:
    """Those of an archive's files that a later one may have to remove, since their names come and go."""
    pages = (page for part in ("sheets", "records", "sessions", "days") for page in folder.glob(f"{part}/**/*.html"))
    own = [page for page in pages if _PAGE_FOOTER in page.read_bytes()]
    own += folder.glob(f"portraits/{'[0-9a-f]' * 20}.jpg")
    return {path for file in own if _is_inside(folder, path := file.relative_to(folder).as_posix())}


def _is_inside(folder: Path, path: str) -> bool:
    return (folder / path).resolve().is_relative_to(folder)
