"""Lays the ties out as arcs beside a column of names, which stays legible on a phone however they cross."""

import math
from collections import Counter
from typing import NamedTuple

from domain.core.engine import Named
from domain.core.wording import fold
from domain.tools.world.entries import Kind
from domain.tools.world.knowing import Relation, World

MOST_DRAWN = 40
COLOURS = 6
WIDTH, ROW, SPINE = 340, 30, 178


class Knot(NamedTuple):
    named: Named
    y: int
    colour: int
    """From 1, for a faction and those in it. 0 for anyone else."""
    is_a_faction: bool


class Arc(NamedTuple):
    path: str
    colour: int
    relation: Relation


class Web(NamedTuple):
    knots: list[Knot]
    arcs: list[Arc]
    height: int
    left_out: int


def web_of(world: World) -> Web:
    """It draws those with the most ties. Each faction stands above its people."""
    counts = Counter(end for each in world.links for end in (each.first, each.second))
    drawn = sorted(counts, key=lambda each: (-counts[each], fold(each.name)))[:MOST_DRAWN]
    factions = [each for each in drawn if each.id in world.entries and world.entries[each.id].kind is Kind.FACTION]

    def group(named: Named) -> int:
        if named in factions:
            return factions.index(named)
        homes = (each.second for each in world.links_of(named.id) if each.how == "in" and each.second in factions)
        return next(map(factions.index, homes), len(factions) + (named.id in world.entries))

    drawn.sort(key=lambda each: (group(each), each not in factions, fold(each.name)))
    colours = {each: group(each) % COLOURS + 1 if group(each) < len(factions) else 0 for each in drawn}
    knots = {
        each: Knot(each, ROW * place + ROW // 2, colours[each], each in factions) for place, each in enumerate(drawn)
    }
    shown = (each for each in world.links if each.first in knots and each.second in knots)
    arcs = [
        Arc(_arc(knots[each.first].y, knots[each.second].y, ROW * len(drawn)), colours[each.first], each)
        for each in shown
    ]
    return Web(list(knots.values()), arcs, ROW * len(drawn), len(counts) - len(drawn))


def _arc(first: int, second: int, height: int) -> str:
    top, bottom = sorted((first, second))
    reach = round((WIDTH - SPINE - 4) * math.sqrt((bottom - top) / height))
    return f"M{SPINE} {top}A{min(reach, bottom - top)} {(bottom - top) // 2} 0 0 1 {SPINE} {bottom}"
