"""What a player can ask to see: where things stand, a sheet, the loot and the bestiary."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.core.cast import Presence, characters, plays
from domain.core.commands import CommandSpec, Who
from domain.core.engine import Context, Frozen, Game, Named, order
from domain.core.fields import Number, Pick, among
from domain.core.wording import clipped, listed, signed
from domain.core.wording.prose import Narration
from domain.games.crawler.character.editing import LearnAttack, LearnSkill, SetFigure, WriteBio
from domain.games.crawler.character.inventory import AddItem, Drop, Equip, Give, Stow
from domain.games.crawler.combat.encounters import AddMob, in_brief
from domain.games.crawler.core.bands import Band, band_attended
from domain.games.crawler.core.bestiary import mob_on
from domain.games.crawler.core.decks import DEEPEST_FLOOR, Table, cards_of, fit_for
from domain.games.crawler.core.items import Berth
from domain.games.crawler.core.levels import cost_of_leaving
from domain.games.crawler.core.sheets import HB
from domain.games.crawler.core.spots import whereabouts
from domain.games.crawler.core.stats import modifier
from domain.games.crawler.play.autoplay import bands, terms_of
from domain.tools import journal
from domain.tools.ai.commands import has_a_game_master
from domain.tools.journal import writings
from domain.tools.solo import LOOK, hero
from projections.games.crawler.snapshot import CrawlerSheet, sheet_of
from services.cards.model import LONGEST_LABEL, Block, Card, Fact, Tone, opens, runs, that_fit
from services.commands.intents import Caller, Ordered
from services.commands.queries import Query, Shortcut
from services.commands.sheets import ShownSheet, shown_sheet
from services.features.tools.journal_cards import Entries, ListQuests
from services.games.crawler.fight_cards import fight_panel, next_buttons
from services.runtime.campaign import Campaign

MOST_SHOWN = 12


def standing_card(band: Band) -> Card:
    if band.fight:
        return fight_panel(band, band.fight)
    spot = band.spot
    facts = {
        "In the way": str(spot.obstacle or ""),
        "Loot": listed((item for _, item in band.loot), most=8),
        "The party": listed(f"{who} {band.game[HB][who.id]}" for who in band.crawlers),
    }
    body: list[Block] = [Narration(spot.text)] if spot.text else []
    body += (Fact(label, text) for label, text in facts.items() if text)
    return Card(f"Daily dungeon · {whereabouts(spot)}" if band.daily else whereabouts(spot), tuple(body))


def scene_cards(game: Game) -> list[Card]:
    return [replace(standing_card(band), buttons=()) for band in bands(game)]


class Standing(Frozen):
    whereabouts: str
    run_by: str
    choices: tuple[str, ...]


class Look(Query[Standing], command=LOOK, aliases=("combat", "where", "l")):
    """See the room or the fight, and what you can do."""

    button = "What now?"
    is_live = True

    def _band(self, context: Context, campaign: Campaign) -> Band:
        return Band(campaign.public_game(), band_attended(context).scene)

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Standing:
        band = self._band(context, campaign)
        run_by = "the AI" if has_a_game_master(context) else "the engine" if band.is_solo else "the Storyteller"
        choices = tuple(each.label for each in next_buttons(band) if each.is_for(context.actor))
        return Standing(whereabouts=whereabouts(band.spot), run_by=run_by, choices=choices)

    def card(self, result: Standing, context: Context, campaign: Campaign, caller: Caller) -> Card:
        card = standing_card(band := self._band(context, campaign))
        facts = {"Run by": result.run_by, "You can": "" if caller.surface.has_controls else " · ".join(result.choices)}
        body = (*card.body, *(Fact(label, text) for label, text in facts.items() if text))
        buttons = (each._replace(is_in_hand=False) for each in next_buttons(band) if each.is_for(context.actor))
        return replace(card, body=body, buttons=tuple(buttons))


class Tab(StrEnum):
    IDENTITY = "identity"
    COMBAT = "combat"
    SKILLS = "skills"
    INVENTORY = "inventory"
    STORY = "story"


_EDITS: dict[Tab, tuple[type[CommandSpec], ...]] = {
    Tab.IDENTITY: (SetFigure,),
    Tab.COMBAT: (LearnAttack,),
    Tab.SKILLS: (LearnSkill,),
    Tab.INVENTORY: (Equip, Stow, Give, Drop, AddItem),
    Tab.STORY: (WriteBio,),
}
LONGEST_FACT = 330


def _facts(sheet: CrawlerSheet, tab: Tab) -> dict[str, str]:
    ready = [each for each in sheet.inventory if each.equipped]
    match tab:
        case Tab.IDENTITY:
            return {
                "Stats": " · ".join(f"{stat} {n} ({signed(modifier(n))})" for stat, n in sheet.stats.items()),
                "HB": str(sheet.hb),
                "XP": f"{sheet.xp}/{cost_of_leaving(sheet.level)}",
                "Gold": str(sheet.gold),
                "Standing": str(sheet.standing or ""),
                "Inspiration": "held" if sheet.inspiration else "",
            }
        case Tab.COMBAT:
            figures = {"Evade": sheet.evade, "DR": sheet.dr, "Mana": sheet.mana.max and sheet.mana, **sheet.figures}
            return {
                "Figures": " · ".join(f"{name} {figure}" for name, figure in figures.items() if figure or name == "DR"),
                "Attacks": listed((each.attack for each in sheet.attacks), most=8),
                "Gifts": listed(each.gift for each in sheet.gifts),
            }
        case Tab.SKILLS:
            return {"Skills": listed((each.skill for each in sheet.skills), most=20) or "none"}
        case Tab.INVENTORY:
            return {
                "Hotlist": listed(each.name for each in ready if each.slot is Berth.HOTLIST) or "empty",
                "Worn": listed(each.item for each in ready if each.slot is not Berth.HOTLIST),
                "Deep Inventory": listed(each.name for each in reversed(sheet.inventory) if not each.equipped),
            }
        case Tab.STORY:
            return {entry.capitalize(): text for entry, text in sheet.story.items()} | {
                "Deeds": " · ".join(f"{feat} {count}" for feat, count in sheet.deeds.items()),
                "Achievements": listed(each.name for each in sheet.achievements),
            }


class ShowSheet(Query[ShownSheet[CrawlerSheet]], command="sheet", example="sheet Mara inventory"):
    """See a tab of a crawler's sheet, your own unless you name another."""

    is_live = True
    character: Annotated[Named, Pick("character", characters(Presence.PLAYING), bare=True, key="as", suggest=hero)]
    tab: Annotated[Tab, Pick("tab", among(Tab, {Tab.STORY: ("bio", "achievements", "deeds")}), bare=True)] = (
        Tab.IDENTITY
    )

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> ShownSheet[CrawlerSheet]:
        return shown_sheet(self.character, sheet_of, context, campaign, caller)

    def card(self, result: ShownSheet[CrawlerSheet], context: Context, campaign: Campaign, caller: Caller) -> Card:
        sheet, who = result.sheet, self.character
        facts = _facts(sheet, self.tab).items()
        longest = LONGEST_FACT if self.tab is Tab.STORY else 3 * LONGEST_FACT
        tabs = (runs(tab.title(), ShowSheet, as_=who, tab=tab) for tab in Tab if tab is not self.tab)
        is_theirs = context.actor.storyteller or plays(context.game, context.actor, who)
        edits = (opens(spec.caption(), spec, as_=who) for spec in _EDITS[self.tab] if is_theirs)
        return Card(
            f"{sheet.name} · {sheet.calling}" + (f" · {sheet.status}" if sheet.status != "active" else ""),
            (*(Fact(label, clipped(text, longest)) for label, text in facts if text), *result.links(campaign, caller)),
            buttons=(*tabs, *edits),
            tone=Tone.PLAIN if sheet.status == "active" else Tone.GRAVE,
        )


class ShowBag(Shortcut, command="bag", aliases=("inventory", "inv")):
    """See what your crawler carries."""

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        return Ordered(order(ShowSheet.name, tab=Tab.INVENTORY))


class Bestiary(Frozen):
    floor: int
    mobs: dict[str, str]


def _this_floor(context: Context) -> int:
    return band_attended(context).spot.floor


class ShowBestiary(Query[Bestiary], command="bestiary", who=Who.STORYTELLER, example="bestiary 3"):
    """See the mobs and bosses of a floor, to build an encounter from."""

    screened = True
    floor: Annotated[int, Number("Floor", 1, DEEPEST_FLOOR, bare=True, suggest=_this_floor)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Bestiary:
        cards = ((c, t) for t in (Table.MOBS, Table.BOSSES) for c in fit_for(cards_of(context.game, t), self.floor, 0))
        mobs = [mob_on(card, self.floor, is_boss=table is Table.BOSSES) for card, table in cards][:MOST_SHOWN]
        blows = {mob.name: f"{in_brief(mob)}, {signed(mob.hit)} to hit, for {mob.damage}" for mob in mobs}
        return Bestiary(floor=self.floor, mobs=blows)

    def card(self, result: Bestiary, context: Context, campaign: Campaign, caller: Caller) -> Card:
        adds = that_fit(runs(clipped(f"Add {name}", LONGEST_LABEL), AddMob, name=name) for name in result.mobs)
        floors = (floor for floor in (self.floor - 1, self.floor + 1) if 1 <= floor <= DEEPEST_FLOOR)
        others = (runs(f"Floor {floor}", ShowBestiary, floor=floor) for floor in floors)
        return Card(f"The bestiary of floor {self.floor}", tuple(result.mobs.values()), buttons=(*adds, *others))


class ListPaidQuests(ListQuests, command="quest list", aliases=("quests",)):
    """See the quests, with what is left of each and what it pays."""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Entries:
        quests = super().result(context, campaign, caller).entries
        terms = (terms_of(context.game, each.id) for each in writings(context.game, journal.Kind.QUEST))
        return Entries(
            entries=tuple(
                each.model_copy(update={"text": f"{own} {each.text}".strip()})
                for each, own in zip(quests, terms, strict=True)
            )
        )
