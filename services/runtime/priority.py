"""For the processes that do a server's long work."""

import os
import sys


def give_way_to_play(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
