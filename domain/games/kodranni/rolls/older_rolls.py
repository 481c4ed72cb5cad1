"""Upcasts version 1 of a roll, which stored sentences. These patterns match those sentences, and must not change."""

import re
from functools import lru_cache
from typing import Any

_CONSEQUENCES = {7: "positive", 13: "negative"}
_FOUNDATIONS = "Strength|Dexterity|Constitution|Intellect|Perception|Resolve|Charisma|Guile|Authority"
_SOURCES = {
    "foundation": f"Foundation|(?P<name>{_FOUNDATIONS})",
    "harm": r"Harm \((?P<name>\w+)\)",
    "exertion": "Exertion",
    "myth": "Myth “(?P<name>.*)”",
    "exhaustion": "No Exertion left",
    "decadence": r"Decadence \(no Echo carried\)",
    "over-capacity": "Echo invoked over capacity",
    "skill": "Skill|(?P<name>.+)",
}
_EFFECTS = {
    "forced-cost": "A forced cost of 1 Exertion",
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "omen-faces": r"On Omen (?P<faces>[\d, a-z]+): (?P<text>.*)",
    "gifted": "Practice in (?P<skills>.+) as if the Foundation were 3",
    "practice": r"Practice (?P<amount>[+−]\d+) in (?P<skills>.+)",
}


def from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    pool, consequence = stored["pool"], _CONSEQUENCES.get(stored["omen"])
    myths = [myth["name"] for myth in stored["myths"]]
    reasons = [(source, dice, name) for why, dice in pool["reasons"] for source, name in [_source_of(why)]]
    return stored | {
        "pool": pool | {"reasons": reasons, "remarks": [_remark(each, myths) for each in pool["remarks"]]},
        "consequence": consequence,
        "meanings": stored["flags"][1:] if consequence else stored["flags"],
    }


@lru_cache(maxsize=512)
def _source_of(why: str) -> tuple[str, str]:
    source, parts = _matching(why, _SOURCES)
    return source, parts.get("name") or ""


def _remark(sentence: str, myths: list[str]) -> dict[str, Any]:
    myth = max((name for name in myths if sentence.startswith(f"Myth “{name}”: ")), key=len)
    kind, parts = _matching(sentence.removeprefix(f"Myth “{myth}”: "), _EFFECTS)
    skills = parts.get("skills", "every Skill")
    effect = {
        "kind": kind,
        "amount": int(parts.get("amount", "0").replace("−", "-")),
        "faces": re.findall(r"\d+", parts.get("faces", ""))[:20],
        "text": parts.get("text", ""),
        # A list of more than four was cut short, and its "5 more" stays as it was written.
        "skills": [] if skills == "every Skill" else re.split(", | and ", skills),
    }
    return {"myth": myth, "effect": effect}


def _matching(text: str, patterns: dict[str, str]) -> tuple[str, dict[str, str]]:
    matches = ((code, re.fullmatch(pattern, text)) for code, pattern in patterns.items())
    return next((code, found.groupdict()) for code, found in matches if found)
