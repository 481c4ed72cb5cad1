"""`make bench` runs them all, and `make bench ARGS=pages` one."""

import logging
import sys
import tempfile
from pathlib import Path

from benchmarks import archives, chat, dice, floors, history, hosted, ledger, lives, neighbours, prompts, site, story
from services.log import start_logging

BENCHMARKS = {
    each.__name__: each
    for each in (
        dice.notation,
        ledger.storing,
        ledger.length,
        story.lines,
        story.recall,
        story.book,
        chat.press,
        hosted.throughput,
        site.pages,
        neighbours.neighbours,
        history.restart,
        history.strikes,
        prompts.prompts,
        archives.archive,
        archives.large_cast,
        archives.hung_remote,
        lives.lives,
        floors.floors,
        chat.memory,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    start_logging(logging.WARNING)
    print("| Work | Measured | Target | Detail |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        for name in sys.argv[1:] or BENCHMARKS:
            for result in BENCHMARKS[name](Path(home)):
                print(result, flush=True)
