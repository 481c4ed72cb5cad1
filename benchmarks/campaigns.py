"""Campaigns to measure, played by real commands."""

import random
import secrets
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import Path

from domain.core.actions import replay
from domain.core.cast import party
from domain.core.engine import MemberId, Named, Principal, order
from services.chat import console
from services.commands.founding import found, import_snapshot
from services.commands.intents import Answer, Caller, Ordered
from services.panels import dispatch
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.database import Database
from services.store.sqlite import open_sqlite

SLUG = "long"
LONG = 100_000

_SKILLS = ("Pierce", "Healing", "Sneak", "Slash", "Swimming", "Ritual")


def new_campaign(database: Database, slug: str = SLUG) -> Campaign:
    found(database, slug, "The Long Road", SYSTEMS.default)
    campaign = OpenCampaigns(database, SYSTEMS).open(slug)
    import_snapshot(campaign, files("services.games.kodranni").joinpath("demo.json").read_bytes())
    return campaign


def give(campaign: Campaign, command: str, actor: Principal | None = None, **values: object) -> Answer:
    caller = Caller(actor or campaign.storyteller, secrets.token_hex(8))
    answer = dispatch.take(campaign, caller, Ordered(order(command, **values)))
    assert answer.action, answer.objection
    return answer


def roll(campaign: Campaign, among: Sequence[Named] = ()) -> Answer:
    """As a player's tap on Roll gives it: checked, decided, stored, and made into a card."""
    seat, skill = random.choice(among or party(campaign.game)).id, random.choice(_SKILLS)
    return give(campaign, "roll", Principal(MemberId(f"seat{seat}"), seat=seat), skill=skill)


def play(campaign: Campaign, events: int, sessions: int) -> None:
    """Mostly rolls, every tenth of them opposed, with a Tide to each game session."""
    for _ in range(sessions):
        for line in ("session start On the road", "tide open The crossing a:20 b:20 size:small"):
            tide = console.speak(campaign, f"st: {line}").action
        played = 0
        for number in count():
            action = roll(campaign).action
            assert action
            assert tide
            played += len(action.events)
            if number % 10 == 0:
                to = tide.number if number < 100 else action.number
                played += len(give(campaign, "npc", name="Wolf", foundation=3, to=to).action.events)
            if played >= events / sessions:
                break
        for line in ("tide close", "session end"):
            console.speak(campaign, f"st: {line}")


def replay_seconds(campaign: Campaign) -> float:
    start, game = time.perf_counter(), campaign.system.rulebook.new_game()
    for _, action in campaign.ledger.read():
        replay(game, action)
    return time.perf_counter() - start


@cache
def long_campaign(home: Path) -> Path:
    """A database with one campaign of 100 game sessions and 100,000 events."""
    with closing(open_sqlite(file := home / "long" / "kodranni.sqlite3")) as database:
        play(new_campaign(database), LONG, sessions=100)
    return file
