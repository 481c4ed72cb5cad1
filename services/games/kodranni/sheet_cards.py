"""A character's sheet in chat, with buttons for what can be changed on it."""

from dataclasses import replace
from typing import Annotated

from domain.core.cast import (
    IN_STORY,
    characters,
    is_a_draft,
    own_character,
    plays,
)
from domain.core.engine import Context, Named
from domain.core.fields import Pick
from domain.core.wording import listed
from domain.games.kodranni.community.resolution import ResolveEcho
from domain.games.kodranni.community.standing import SetStanding
from domain.games.kodranni.conflict.harm import Harm, Heal
from domain.games.kodranni.rolls.character_rolls import Roll
from domain.games.kodranni.sheet.dying import DeclareDeath, Stabilise
from domain.games.kodranni.sheet.echoes import AddEcho
from domain.games.kodranni.sheet.exertion import AwardExertion
from domain.games.kodranni.sheet.inventory import AddItem, ChangeArmour, RemoveItem, Restock
from domain.games.kodranni.weighing.rewording import EditEcho
from domain.games.kodranni.weighing.stages import Create
from domain.tools.npc_sheets import RevealSheet
from projections.games.kodranni.sheet import Sheet, sheet_of
from services.cards.model import Button, Card, Style, Tone, facts, opens, runs
from services.commands.intents import Caller
from services.commands.links import issue_sign_in, sign_in_links
from services.commands.queries import Query
from services.commands.sheets import ShownSheet, shown_sheet
from services.games.kodranni.sheet_facts import abilities, belongings
from services.games.kodranni.weighing.draft_cards import draft_card
from services.games.kodranni.weighing.steps import Weighing, weighing_of
from services.runtime.campaign import Campaign


class CharacterSheet(ShownSheet[Sheet]):
    weighing: Weighing | None = None
    """Set while the character is a draft."""


class ShowSheet(Query[CharacterSheet], command="sheet", example="sheet Mara"):
    """See a character's sheet, your own unless you name another."""

    is_live = True
    character: Annotated[Named, Pick("character", characters(*IN_STORY), bare=True, key="as", suggest=own_character)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> CharacterSheet:
        game, who = context.game, self.character
        shown = CharacterSheet(**dict(shown_sheet(who, sheet_of, context, campaign, caller)))
        if not is_a_draft(game, who):
            return shown
        sign_in = issue_sign_in("weighing", campaign, caller)
        return CharacterSheet(sheet=shown.sheet, weighing=weighing_of(game, who), sign_in=sign_in)

    def card(self, result: CharacterSheet, context: Context, campaign: Campaign, caller: Caller) -> Card:
        sheet = result.sheet
        if result.weighing:
            card = draft_card(sheet, result.weighing, context.actor)
            return replace(card, body=(*card.body, *sign_in_links(result.sign_in)))
        condition = {
            "Concept": "" if sheet.page else sheet.concept,
            "Exertion": f"{sheet.exertion.current} of {sheet.exertion.max}",
            "Flags": listed(sheet.flags),
            "Epitaph": sheet.epitaph,
        }
        standing = facts({"Standing": ", ".join(f"{rung} in {axis}" for axis, rung in sheet.standing.items())})
        return Card(
            sheet.name if sheet.status == "active" else f"{sheet.name}, {sheet.status.replace('dying', 'Dying')}",
            (*facts(condition), *abilities(sheet), *belongings(sheet), *standing, *result.links(campaign, caller)),
            buttons=tuple(_changes(context, self.character, sheet)),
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
        runs("Reveal the sheet", RevealSheet, character=who): not sheet.page,
        opens("Roll", Roll, Style.PRIMARY, as_=who): True,
        opens("Stabilise", Stabilise, character=who): sheet.status == "dying",
        opens("Harm", Harm, character=who): True,
        opens("Heal", Heal, character=who): sheet.harm,
        opens("Exertion", AwardExertion, character=who): True,
        opens("Add an Echo", AddEcho, as_=who): True,
        opens("Resolve an Echo", ResolveEcho): sheet.echo_load,
        opens("Reword an Echo", EditEcho): sheet.echo_load,
        opens("Add an item", AddItem, as_=who): True,
        opens("Remove an item", RemoveItem, as_=who): sheet.items,
        opens("Armour", ChangeArmour, as_=who): True,
        opens("Restock", Restock, as_=who): True,
        opens("Standing", SetStanding, as_=who): True,
    }
    return [each for each, apt in buttons.items() if apt and (context.actor.storyteller or not each.storyteller_only)]
