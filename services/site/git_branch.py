"""Publishes an archive as the only commit of a git branch, so that nothing struck survives in its history."""

import os
import subprocess
import tempfile
from pathlib import Path

from domain.core.engine import Refusal
from services.site.archive_folder import MANIFEST, Files, Lineage, write_archive

PATIENCE = 300

_AUTHOR = ("-c", "user.name=Kodranni", "-c", "user.email=kodranni@localhost", "-c", "commit.gpgsign=false")


def push_archive(remote: str, branch: str, slug: str, files: Files, lineage: Lineage) -> None:
    reference = f"refs/heads/{branch}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _git(folder, "init")
        before = _git(folder, "ls-remote", "--", remote, reference).partition("\t")[0]
        if before:
            _git(folder, "fetch", "--depth=1", "--", remote, reference)
            _git(folder, "checkout", "FETCH_HEAD", "--", ".")
            if not Path(folder, MANIFEST).exists():
                raise Refusal(f"The branch {branch} holds something other than an archive. Name a branch of its own.")
        write_archive(Path(folder), slug, files, lineage)
        _git(folder, "add", "--all", "--force")
        _git(folder, "commit", "--no-verify", "--message=The archive")
        _git(folder, "push", f"--force-with-lease={reference}:{before}", "--", remote, f"HEAD:{reference}")


def _git(folder: str, *arguments: str) -> str:
    try:
        result = subprocess.run(
            ["git", *_AUTHOR, "-c", "core.autocrlf=false", *arguments],
            cwd=folder,
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )
    except FileNotFoundError:
        raise Refusal("Publishing to a branch needs git, which is not installed.") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"git {arguments[0]} did not finish within {PATIENCE} seconds.") from None
    if result.returncode:
        raise Refusal(f"git {arguments[0]} failed: {' '.join(result.stderr.split())[:300]}")
    return result.stdout
