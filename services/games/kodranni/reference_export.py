"""Reads an export of the game author's TypeScript implementation, as a snapshot and a list of what was left behind."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from domain.core.engine import Refusal
from domain.core.fields import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH
from domain.core.wording import clipped, counted, quoted
from domain.games.kodranni.community.myths import Kind
from domain.games.kodranni.sheet.foundations import Foundation

Json = dict[str, Any]

NEWEST_SCHEMA = 2

_KINDS = {
    "exertion_free": Kind.FREE_DIE,
    "exertion_forced": Kind.FORCED_COST,
    "advantage": Kind.ADVANTAGE,
    "disadvantage": Kind.DISADVANTAGE,
    "omen_faces": Kind.OMEN_FACES,
}
_EXERTION = (Foundation.RESOLVE, Foundation.CONSTITUTION, Foundation.CHARISMA)


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="allow", defer_build=True)


class _Noted(_Part):
    name: str
    note: str | None = None


class _Effect(_Part):
    kind: str
    label: str = ""
    detail: str | None = None
    faces: list[int] = []
    amount: int | None = None


class _Myth(_Part):
    title: str
    summary: str | None = None
    effects: list[_Effect] = []


class _Place(_Part):
    axis: str
    tier: str


class _Placement(_Place, _Noted): ...


class _Outsider(_Noted):
    faction: str | None = None


class _Community(_Part):
    slug: str = ""
    name: str = ""
    fortunes: dict[str, int] = {}
    myths: list[_Myth] = []
    hierarchy_axes: list[str] = []
    ruler: str | None = None
    placements: list[_Placement] = []
    outsiders: list[_Outsider] = []


class _Skill(_Part):
    name: str
    rating: int = 0
    practice: int = 0


class _Resolution(_Part):
    narrative: str = ""


class _Echo(_Part):
    title: str
    weight: int
    invoke_when: str | None = None
    note: str | None = None
    group: list[_Noted] = []
    resolved: _Resolution | None = None


class _Inventory(_Part):
    food_days: int = 0
    water_days: int = 0
    items: list[_Noted] = []


class _Character(_Part):
    name: str
    kind: str = "pc"
    status: str = "active"
    concept: str | None = None
    community_tie: str | None = None
    who_we_see: str | None = None
    avatar: str | None = None
    foundations: dict[str, int] = {}
    skills: list[_Skill] = []
    traits: list[_Noted] = []
    exertion: dict[str, int] = {}
    echoes: list[_Echo] = []
    harm: dict[str, int] = {}
    dying: bool = False
    hierarchy: list[_Place] = []
    armour: Json = {}
    inventory: _Inventory = _Inventory()


class _Export(_Part):
    schema_version: int
    community: _Community
    characters: list[_Character] = []


def translate(document: Json) -> tuple[Json, list[str]]:
    """Anything but such an export comes back as it is."""
    if "schemaVersion" not in document:
        return document, []
    export = _Export.model_validate(document)
    if export.schema_version > NEWEST_SCHEMA:
        raise Refusal(f"The export has schemaVersion {export.schema_version}, and this release reads {NEWEST_SCHEMA}.")
    translation = _Translation(export.community)
    return translation.of(export.characters), translation.left


class _Translation:
    def __init__(self, community: _Community) -> None:
        self.community = community
        self.left = ["Players’ names and account ids. Each player claims their character with “character”."]

    def of(self, characters: list[_Character]) -> Json:
        community, places = self.community, dict[str, dict[str, str]]()
        for each in community.placements:
            places.setdefault(each.name, {})[each.axis] = each.tier
        sheets = [sheet for each in characters if (sheet := self._sheet(each, places.pop(each.name, {})))]
        with_sheets = {each.name for each in characters}
        people = [*community.placements, *community.outsiders]
        if noted := {each.name for each in people if each.note and each.name not in with_sheets}:
            self.left.append(f"The notes on {counted(len(noted), 'person', 'people')} of the Diagram.")
        self.left += [f"The community’s {key}." for key, value in (community.model_extra or {}).items() if value]
        outsiders = [{"name": each.name, "faction": each.faction} for each in community.outsiders]
        people_there = [{"name": name, "standing": standing} for name, standing in places.items()]
        diagram = {"axes": community.hierarchy_axes, "ruler": community.ruler, "people": people_there}
        return {
            "fortunes": community.fortunes,
            "myths": [self._myth(each) for each in community.myths],
            "diagram": diagram | {"outsiders": outsiders},
            "characters": sheets,
        }

    def _fitted(self, *texts: str | None, length: int = NOTE_LENGTH) -> str:
        text = " ".join(filter(None, texts))
        if len(text) > length:
            self.left.append(f"The end of {quoted(clipped(text, 50))}, past {length} characters.")
        return clipped(text, length)

    def _myth(self, myth: _Myth) -> Json:
        conditions = (f"{each.label}." for each in myth.effects if each.detail)
        effects = [effect for each in myth.effects for effect in self._effect(myth, each)]
        title = self._fitted(myth.title, length=TITLE_LENGTH)
        return {"title": title, "summary": self._fitted(myth.summary, *conditions), "effects": effects}

    def _effect(self, myth: _Myth, effect: _Effect) -> Iterator[Json]:
        """The export often gives an amount, or what a Tide's modifier changes, only in its label."""
        stated = re.search(r"[+\-−]\d{1,2}\b", effect.label)
        amount = effect.amount or (stated and int(stated[0].replace("−", "-")))
        if effect.kind == "omen_faces" and effect.faces:
            meaning = self._fitted(effect.label.rpartition("= ")[2], length=TITLE_LENGTH)
            yield {"kind": Kind.OMEN_FACES, "faces": effect.faces, "text": meaning}
        elif effect.kind in _KINDS and effect.kind != "omen_faces":
            yield {"kind": _KINDS[effect.kind]}
        elif amount and effect.kind == "practice_mod":
            self.left.append(f"Which Skills {quoted(effect.label)} is for. It applies to all.")
            yield {"kind": Kind.PRACTICE, "amount": amount}
        elif amount and effect.kind == "tide_mod" and "start" in effect.label.lower():
            yield {"kind": Kind.TIDE_START, "amount": amount}
        else:
            self.left.append(f"The effect {quoted(effect.label)} of {quoted(myth.title)}. Add it with “myth effect”.")

    def _sheet(self, who: _Character, placed: dict[str, str]) -> Json | None:
        if who.status not in ("active", "dead"):
            self.left.append(f"{who.name}, who is still a draft.")
            return None
        if who.avatar:
            self.left.append(f"{who.name}’s portrait. Hang it again on the sheet.")
        most = sum(who.foundations.get(each, 1) for each in _EXERTION)
        traits = [self._fitted(each.name, length=NAME_LENGTH) for each in who.traits]
        return {
            "name": who.name,
            "npc": who.kind != "pc",
            "status": "dying" if who.dying and who.status == "active" else who.status,
            "concept": self._fitted(who.concept),
            "tie": self._fitted(who.community_tie),
            "seen": self._fitted(who.who_we_see),
            "foundations": who.foundations,
            "skills": {each.name: {"rank": each.rating, "practice": each.practice} for each in who.skills},
            "exertion": {"current": min(most, who.exertion.get("current", most))},
            "harm": who.harm,
            "echoes": [self._echo(each) for each in who.echoes],
            "traits": traits,
            "notes": [self._fitted(f"{each.name}:", each.note) for each in who.traits if each.note],
            "armour": who.armour,
            "food": who.inventory.food_days,
            "water": who.inventory.water_days,
            "items": [{"name": each.name, "note": self._fitted(each.note)} for each in who.inventory.items],
            "standing": placed | {each.axis: each.tier for each in who.hierarchy},
        }

    def _echo(self, echo: _Echo) -> Json:
        if echo.group:
            self.left.append(f"Who else shares {quoted(echo.title)}, where they have no sheet that carries it.")
        return {
            "title": self._fitted(echo.title, length=TITLE_LENGTH),
            "weight": echo.weight,
            "note": self._fitted(echo.invoke_when, echo.note),
            "resolved": echo.resolved is not None,
            "fact": self._fitted(echo.resolved.narrative) if echo.resolved else "",
        }
