"""The program that WorkerProcesses runs. It reads one piece of work, and writes the result or a Refusal."""

import os
import pickle
import signal
import sys
import threading

from services.log import start_logging
from services.runtime.failures import explain
from services.runtime.priority import give_way_to_play

_NICENESS = 15


def main() -> None:
    # Ctrl-C reaches every process of a terminal. The server decides whether to wait for this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way_to_play(_NICENESS)
    start_logging()
    open_apart, slug, work, arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        outcome = work(open_apart(slug), *arguments)
    except Exception as error:
        outcome = explain(error, slug)
    sys.stdout.buffer.write(pickle.dumps(outcome))
    sys.stdout.flush()
    # Everything is stored, and freeing a long campaign object by object would only take time.
    os._exit(0)


def _end_with_the_server() -> None:
    """Its locks go with it, however it ends, and so does its end of the pipe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
