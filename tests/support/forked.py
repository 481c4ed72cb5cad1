"""Runs `kodranni` in a fork of a process that has already imported it, which saves each start a few seconds."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.reduction import DupFd

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", "tests.support.preloaded"])


class _Descriptor:
    """It becomes a descriptor of the child's own as it is sent there."""

    def __init__(self, number):
        self.number = number

    def __reduce__(self):
        return _detached, (DupFd(self.number),)


def _detached(duplicate):
    return duplicate.detach()


def _main(arguments, env, folder, descriptors):
    from adapters.cli.main import main

    # In a session of its own it has no terminal, so even a hidden prompt reads what it is given.
    os.setsid()
    # Tests that are run under nohup would otherwise start programs that ignore a closed terminal.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for standard, given in enumerate(descriptors):
        os.dup2(given, standard)
        os.close(given)
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, buffering=1, encoding="utf-8", closefd=False) for number, mode in enumerate("rww")
    )
    sys.argv = ["kodranni", *arguments]
    main()


class Forked:
    """As much of Popen as the tests use. Its standard input and output are pipes of text."""

    def __init__(self, arguments, env, folder, stderr):
        (its_input, ours_to_write), (ours_to_read, its_output) = os.pipe(), os.pipe()
        descriptors = [_Descriptor(each) for each in (its_input, its_output, stderr.fileno() if stderr else 2)]
        self._process = _CONTEXT.Process(target=_main, args=(arguments, env, folder, descriptors))
        self._process.start()
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = (
            os.fdopen(ours_to_write, "w", encoding="utf-8"),
            os.fdopen(ours_to_read, encoding="utf-8"),
        )
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise TimeoutError
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stdout.close()
        with suppress(BrokenPipeError):
            self.stdin.close()
        self.wait()
