"""Lets a time limit run out without waiting for it."""

import asyncio


def skip_ahead(seconds):
    """Each test has a loop of its own, so no other sees the jump."""
    loop = asyncio.get_running_loop()
    now = loop.time
    loop.time = lambda: now() + seconds
