"""The daily dungeon's layout comes from its date. Its dice never do."""

from dataclasses import replace
from datetime import date
from hashlib import sha256
from itertools import count

from domain.core.engine import Context
from domain.dice.source import Dice
from domain.games.crawler.core.bands import Band


def seeded(day: date, place: str) -> Dice:
    draws = count()
    return lambda sides: int.from_bytes(sha256(f"{day} {place} {next(draws)}".encode()).digest()) % sides + 1


def for_laying_out(context: Context, band: Band, floor: int, room: int) -> Context:
    return replace(context, dice=seeded(band.daily.day, f"{floor} {room}")) if band.daily else context
