"""The sheet and the community tracker in chat, each with buttons for what can be changed on it."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated

from domain.kodranni.character_rolls import Roll
from domain.kodranni.diagram import Rung
from domain.kodranni.dying import DeclareDeath, Stabilise
from domain.kodranni.echoes import AddEcho
from domain.kodranni.exertion import AwardExertion
from domain.kodranni.fortunes import LEVELS, SetFortune
from domain.kodranni.harm import Harm, Heal
from domain.kodranni.inventory import AddItem, ChangeArmour, RemoveItem, Restock
from domain.kodranni.mythcraft import CraftMyth
from domain.kodranni.resolution import ResolveEcho
from domain.kodranni.standing import NameOutsider, PlaceNpc, SetStanding
from domain.kodranni.weighing import Create
from domain.table.cast import CHARACTERS, IN_STORY, PRESENCE, Presence, audience_of, characters, own_character, plays
from domain.table.context import Context
from domain.table.fields import Pick
from domain.table.prose import listed
from domain.table.refusal import Refusal
from domain.table.values import Named
from projections.kodranni.sheet import Sheet, sheet_of
from projections.kodranni.snapshot import KodranniSnapshot, diagram_of, snapshot_of
from services.cards.model import Block, Button, Card, Style, Tone, opens
from services.commands.intents import Caller
from services.commands.links import page_links, sheet_links, way_in
from services.commands.queries import Query
from services.kodranni.sheet_facts import abilities, belongings, facts
from services.kodranni.weighing_cards import draft_card
from services.runtime.campaign import Campaign


class ShowSheet(Query, command="sheet", example="sheet Mara"):
    """See a character's sheet, your own unless you name another."""

    character: Annotated[Named, Pick("character", characters(*IN_STORY), bare=True, key="as", suggest=own_character)]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game, who = context.game, self.character
        if game[PRESENCE][who.id] is Presence.DRAFT:
            if not context.actor.sees(audience_of(game, who)):
                raise Refusal(f"{who} is still a draft, which only its player and the Storyteller see.")
            card = draft_card(context, who)
            return replace(card, body=(*card.body, *way_in("weighing", campaign, caller)))
        public = campaign.public_game()
        sheet = sheet_of(public, public[CHARACTERS][who.id])
        condition = {
            "Exertion": f"{sheet.exertion.current} of {sheet.exertion.max}",
            "Flags": listed(sheet.flags),
            "Epitaph": sheet.epitaph,
        }
        standing = facts({"Standing": ", ".join(f"{rung} in {axis}" for axis, rung in sheet.standing.items())})
        return Card(
            sheet.name if sheet.status == "active" else f"{sheet.name}, {sheet.status.replace('dying', 'Dying')}",
            (*facts(condition), *abilities(sheet), *belongings(sheet), *standing, *sheet_links(who, campaign, caller)),
            buttons=tuple(_changes(context, who, sheet)),
            tone=Tone.GRAVE if sheet.status in ("dying", "dead") else Tone.PLAIN,
        )


def _changes(context: Context, who: Named, sheet: Sheet) -> list[Button]:
    if sheet.status == "dead":
        return [
            opens("Create a successor", Create),
            *([opens("Epitaph", DeclareDeath, character=who)] if context.actor.storyteller else []),
        ]
    if sheet.status == "retired" or not (context.actor.storyteller or plays(context.game, context.actor, who)):
        return []
    buttons = {
        opens("Roll", Roll, Style.PRIMARY, as_=who): True,
        opens("Stabilise", Stabilise, character=who): sheet.status == "dying",
        opens("Harm", Harm, character=who): True,
        opens("Heal", Heal, character=who): sheet.harm,
        opens("Exertion", AwardExertion, character=who): True,
        opens("Add an Echo", AddEcho, as_=who): True,
        opens("Resolve an Echo", ResolveEcho): sheet.echo_load,
        opens("Add an item", AddItem, as_=who): True,
        opens("Remove an item", RemoveItem, as_=who): sheet.items,
        opens("Armour", ChangeArmour, as_=who): True,
        opens("Restock", Restock, as_=who): True,
        opens("Standing", SetStanding, as_=who): True,
    }
    return [each for each, apt in buttons.items() if apt and (context.actor.storyteller or not each.storyteller_only)]


def _ladders(snapshot: KodranniSnapshot, axes: list[str], others: list[tuple[str, dict[str, str]]]) -> dict[str, str]:
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, standing in [*((sheet.name, sheet.standing) for sheet in snapshot.characters), *others]:
        for place in standing.items():
            names[place].append(name)
    return {
        axis: "; ".join(f"{rung}: {listed(names[axis, rung], most=6)}" for rung in Rung if names[axis, rung])
        or "nobody"
        for axis in axes
    }


class ShowTracker(Query, command="tracker"):
    """See the community's Fortunes, Myths and Diagram."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        public = campaign.public_game()
        snapshot, diagram = snapshot_of(public), diagram_of(public)
        myths = {
            f"Myth “{myth.title}”": "; ".join(effect.wording for effect in myth.effects if effect.on) or "no effect"
            for myth in snapshot.myths
            if myth.active
        }
        body: tuple[Block, ...] = (
            *facts({"Fortunes": ", ".join(f"{name} {LEVELS[level]}" for name, level in snapshot.fortunes.items())}),
            *facts(myths),
            *facts({"Ruler": diagram.ruler or "the seat is empty"}),
            *facts(_ladders(snapshot, diagram.axes, [(each.name, each.standing) for each in diagram.people])),
            *facts({"Outsiders": listed(outsider.name for outsider in diagram.outsiders)}),
            *page_links("The tracker", "index.html", campaign, caller),
        )
        buttons = (
            opens("Set a Fortune", SetFortune),
            opens("Craft a Myth", CraftMyth),
            opens("Change standing", SetStanding),
            opens("Place an NPC", PlaceNpc),
            opens("Name an Outsider", NameOutsider),
        )
        allowed = tuple(each for each in buttons if context.actor.storyteller or not each.storyteller_only)
        return Card(snapshot.name, body, buttons=allowed)
