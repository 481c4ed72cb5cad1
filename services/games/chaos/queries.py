"""What a player can ask to see: the scene, a sheet, the world and the decks."""

from collections.abc import Iterator
from typing import Annotated

from domain.core.campaign import PREFERENCES, AiMode, ChangeSettings
from domain.core.cast import Presence, characters
from domain.core.engine import Context, Frozen, Game, Named
from domain.core.fields import Pick
from domain.core.wording.prose import Narration
from domain.games.chaos.adventure.encounters import encounter_in
from domain.games.chaos.adventure.standing import foe_in_brief, previously, whereabouts
from domain.games.chaos.core.scenes import SCENE, decks_referee
from domain.games.chaos.core.tables import DECKS, Table, built_in, lines_of
from domain.games.chaos.refereeing import DrawCard
from domain.tools.ai.commands import has_a_game_master
from domain.tools.solo import HERO, LOOK
from projections.games.chaos.snapshot import ChaosSheet, sheet_of
from services.cards.model import Block, Button, Card, Fact, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.commands.sheets import ShownSheet, shown_sheet
from services.games.chaos.offering import table_choices
from services.runtime.campaign import Campaign


def teller(context: Context) -> str:
    return "the AI" if has_a_game_master(context) else "the decks" if decks_referee(context.game) else "the Storyteller"


def offer_of_the_ai(context: Context) -> list[Button]:
    is_unused = context.has_model and context.game[PREFERENCES].ai is AiMode.OFF
    return [runs("Let the AI be the game master", ChangeSettings, ai=AiMode.SOLO)] if is_unused else []


def scene_blocks(game: Game) -> Iterator[Block]:
    scene = game[SCENE]
    if scene.text:
        yield Narration(scene.text)
    if foe := encounter_in(game):
        yield Fact(foe.creature.name, foe_in_brief(foe))
    elif scene.obstacle:
        yield Fact("In the way", scene.obstacle.text)


def scene_cards(game: Game) -> list[Card]:
    return [Card(whereabouts(game), tuple(scene_blocks(game)))]


class Standing(Frozen):
    whereabouts: str
    previously: str
    told_by: str
    choices: tuple[str, ...]


class Look(Query[Standing], command=LOOK, aliases=("previously", "where", "l")):
    """See where things stand, and what you can do."""

    button = "What now?"
    is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Standing:
        game = campaign.public_game()
        choices = tuple(each.label for each in table_choices(game))
        return Standing(
            whereabouts=whereabouts(game), previously=previously(game), told_by=teller(context), choices=choices
        )

    def card(self, result: Standing, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game = campaign.public_game()
        facts = {"Previously": result.previously, "Told by": result.told_by}
        if not caller.surface.has_controls:
            facts["You can"] = " · ".join(result.choices)
        body = (*scene_blocks(game), *(Fact(label, text) for label, text in facts.items() if text))
        return Card(result.whereabouts, body, buttons=(*table_choices(game), *offer_of_the_ai(context)))


_ANYONE = Pick("character", characters(Presence.PLAYING), bare=True, key="as", suggest=HERO.suggest)


class ShowSheet(Query[ShownSheet[ChaosSheet]], command="sheet", example="sheet Mara"):
    """See a character's Traits, Health and gear, your own unless you name another."""

    is_live = True
    character: Annotated[Named, _ANYONE]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> ShownSheet[ChaosSheet]:
        return shown_sheet(self.character, sheet_of, context, campaign, caller)

    def card(self, result: ShownSheet[ChaosSheet], context: Context, campaign: Campaign, caller: Caller) -> Card:
        sheet = result.sheet
        facts = {
            "Traits": " · ".join(f"{trait} {score}" for trait, score in sheet.traits.items()),
            "Health": f"{sheet.health.current} of {sheet.health.max}{', and shaken' if sheet.shaken else ''}",
            "Silver": str(sheet.silver),
            "Gear": ", ".join(str(each.item) for each in sheet.gear),
            "Failed career": sheet.career,
            "Trouble": sheet.trouble,
        }
        status = "" if sheet.status == "active" else sheet.status
        return Card(
            ", ".join(filter(None, [sheet.name, sheet.archetype.lower(), status])),
            (*(Fact(label, text) for label, text in facts.items() if text), *result.links(campaign, caller)),
            tone=Tone.GRAVE if sheet.status == "dead" else Tone.PLAIN,
        )


class DeckSizes(Frozen):
    decks: dict[str, dict[Table, int]]


class ShowDecks(Query[DeckSizes], command="cards"):
    """See the four decks' tables, and how to add your own cards."""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> DeckSizes:
        return DeckSizes(decks={d: {table: len(lines_of(context.game, table)) for table in built_in(d)} for d in DECKS})

    def card(self, result: DeckSizes, context: Context, campaign: Campaign, caller: Caller) -> Card:
        decks = (Fact(deck, ", ".join(f"{t} {n}" for t, n in tables.items())) for deck, tables in result.decks.items())
        advice = "A random table of yours called “Creatures” replaces those cards, and “More Creatures” adds to them."
        return Card("The four decks", (*decks, advice), buttons=(opens("Draw a card", DrawCard),))
