"""The `kodranni` command, in a process of its own. With another `command`, or `is_forked` off, it starts from cold."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread

from tests.support.forked import Forked

KODRANNI = Path(sys.executable).with_name("kodranni")


def _feed(pipe, text):
    with suppress(BrokenPipeError), pipe:
        pipe.write(text)


class Program:
    def __init__(self, home, discord_url=None, **settings):
        self.home, self.folder, self.is_forked = home, home, True
        self.command = [sys.executable, "-m", "tests.support.launch", discord_url] if discord_url else [KODRANNI]
        # Without its bytecode, each start would compile the whole program.
        unwanted = ("KODRANNI_", "PYTHONDONTWRITEBYTECODE")
        clean = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        self.env = clean | {
            f"KODRANNI_{name.upper()}": str(value) for name, value in {"home": home, **settings}.items()
        }

    def run(self, *arguments, stdin=""):
        with TemporaryFile("w+", encoding="utf-8") as errors, self.start(*arguments, stderr=errors) as process:
            feeding = Thread(target=_feed, args=(process.stdin, stdin))
            feeding.start()
            printed, status = process.stdout.read(), process.wait()
            feeding.join()
            errors.seek(0)
            return subprocess.CompletedProcess(arguments, status, printed, errors.read())

    def out(self, *arguments, stdin=""):
        result = self.run(*arguments, stdin=stdin)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def failure(self, *arguments):
        result = self.run(*arguments)
        assert (result.returncode != 0, "Traceback" in result.stderr) == (True, False), result
        return result.stderr

    def start(self, *arguments, stderr=None):
        if self.is_forked and self.command == [KODRANNI]:
            return Forked(list(map(str, arguments)), self.env, self.folder, stderr)
        pipes = {"start_new_session": True, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        return subprocess.Popen(
            [*self.command, *map(str, arguments)], encoding="utf-8", env=self.env, cwd=self.folder, **pipes
        )

    @contextmanager
    def serving(self, *arguments):
        """Yields the sign-in link and the share link that it prints, and ends it with Ctrl-C."""
        # It prints them unasked only to a terminal.
        with self.start(*arguments, *(["--links"] if arguments[0] == "serve" else [])) as process:
            try:
                printed = ""
                while "Watch:" not in printed:
                    line = process.stdout.readline()
                    assert line, f"it ended after printing: {printed}"
                    printed += line
                self.printed = printed
                yield re.search(r"\S+/enter/\S+", printed)[0], re.search(r"Watch: +(\S+)", printed)[1]
            finally:
                process.send_signal(signal.SIGINT)
                status = process.wait(30)
        assert status == 0
