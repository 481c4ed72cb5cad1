"""The community tracker in chat, with buttons for what can be changed on it."""

from collections import defaultdict

from domain.core.engine import Context, Frozen
from domain.core.wording import listed
from domain.games.kodranni.community.diagram import Rung
from domain.games.kodranni.community.fortunes import LEVELS, SetFortunes
from domain.games.kodranni.community.mythcraft import CraftMyth
from domain.games.kodranni.community.standing import NameOutsider, PlaceNpc, SetStanding
from projections.games.kodranni.snapshot import Diagram, Figure, MythLine, diagram_of, snapshot_of
from services.cards.model import Block, Card, facts, opens
from services.commands.intents import Caller
from services.commands.links import page_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign


class Tracker(Frozen):
    name: str
    fortunes: dict[str, int]
    myths: tuple[MythLine, ...]
    """The active ones."""
    diagram: Diagram
    characters: tuple[Figure, ...]
    """Where each character stands. The Diagram lists only people who have no sheet."""


def _outcasts(tracker: Tracker) -> list[Figure]:
    """Those who are Outcast on every axis, as each new character is."""
    everywhere = dict.fromkeys(tracker.diagram.axes, Rung.OUTCAST)
    return [
        each for each in (*tracker.characters, *tracker.diagram.people) if everywhere and each.standing == everywhere
    ]


def _ladders(tracker: Tracker) -> dict[str, str]:
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    outcasts = {each.name for each in _outcasts(tracker)}
    for figure in (each for each in (*tracker.characters, *tracker.diagram.people) if each.name not in outcasts):
        for place in figure.standing.items():
            names[place].append(figure.name)
    return {
        axis: "; ".join(f"{rung}: {listed(names[axis, rung], most=6)}" for rung in Rung if names[axis, rung])
        or ("" if outcasts else "nobody")
        for axis in tracker.diagram.axes
    }


class ShowTracker(Query[Tracker], command="tracker"):
    """See the community's Fortunes, Myths and Diagram."""

    is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Tracker:
        public = campaign.public_game()
        snapshot = snapshot_of(public)
        return Tracker(
            name=snapshot.name,
            fortunes=snapshot.fortunes,
            myths=tuple(myth for myth in snapshot.myths if myth.active),
            diagram=diagram_of(public),
            characters=tuple(Figure(name=sheet.name, standing=sheet.standing) for sheet in snapshot.characters),
        )

    def card(self, result: Tracker, context: Context, campaign: Campaign, caller: Caller) -> Card:
        myths = {
            f"Myth “{myth.title}”": "; ".join(effect.wording for effect in myth.effects if effect.on) or "no effect"
            for myth in result.myths
        }
        body: tuple[Block, ...] = (
            *facts({"Fortunes": ", ".join(f"{name} {LEVELS[level]}" for name, level in result.fortunes.items())}),
            *facts(myths),
            *facts({"Ruler": result.diagram.ruler or "the seat is empty"}),
            *facts(_ladders(result)),
            *facts({"All Outcast": listed((each.name for each in _outcasts(result)), most=12)}),
            *facts({"Outsiders": listed(outsider.name for outsider in result.diagram.outsiders)}),
            *page_links("The tracker", "index.html", campaign, caller),
        )
        buttons = (
            opens(SetFortunes.button, SetFortunes),
            opens("Craft a Myth", CraftMyth),
            opens("Change standing", SetStanding),
            opens("Place an NPC", PlaceNpc),
            opens("Name an Outsider", NameOutsider),
        )
        allowed = tuple(each for each in buttons if context.actor.storyteller or not each.storyteller_only)
        return Card(result.name, body, buttons=allowed)
