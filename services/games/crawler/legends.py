"""My crawlers: saving one with their legend, and bringing one into another campaign."""

import json
from collections.abc import Mapping
from typing import Annotated
from urllib.parse import quote

from pydantic import ValidationError

from domain.core.campaign import PREFERENCES
from domain.core.cast import CHARACTERS, PRESENCE, Presence, cast, check_room, is_storyteller, newcomer, plays
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Event, Events, Frozen, Game, MemberId, Named, Refusal, order
from domain.core.fields import NAME_LENGTH, FileText, Text
from domain.core.members import Registrant, members
from domain.core.wording import clipped, counted, listed
from domain.games.crawler.character.achievements import Rarity
from domain.games.crawler.character.editing import longest
from domain.games.crawler.core.feats import Feat
from domain.games.crawler.core.sheets import Entry
from domain.games.crawler.core.worlds import LEGENDS
from domain.tools.solo import HERO
from projections.censor import Censor
from projections.games.crawler.lines import PoolLine
from projections.games.crawler.snapshot import CrawlerSheet, sheet_of
from projections.site import Page
from services.cards.censoring import censored
from services.cards.model import LONGEST_LABEL, Card, Fact, Style, opens, runs
from services.commands.founding import first_problem
from services.commands.intents import Caller, Ordered
from services.commands.queries import Query, Shortcut
from services.games.crawler.importing import crawler_from
from services.games.crawler.strikes_elsewhere import struck_in
from services.members import codes
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket, PrivateStore, digest, in_any_campaign
from services.systems.system import MemberPage

MOST_SAVED = 20
LARGEST_FILE = 200_000


def legend_of(sheet: CrawlerSheet, campaign: str) -> str:
    """With how things stand after this campaign, if that is new. The oldest part goes when there is no room."""
    famed = sorted(sheet.achievements, key=lambda each: -list(Rarity).index(each.rarity))[:2]
    deeds = [counted(n, one, many) for feat, one, many in _FAMED if (n := sheet.deeds.get(feat))]
    tally = listed([f"level {sheet.level}", *deeds, *(f"“{each.name}”" for each in famed)])
    legend = sheet.story.get(Entry.LEGEND, "")
    if legend.endswith(f": {tally}."):
        return legend
    return f"{legend} After {campaign}: {tally}.".strip()[-longest(Entry.LEGEND) :]


_FAMED = ((Feat.FLOORS, "floor", "floors"), (Feat.BOSSES, "boss", "bosses"), (Feat.KILLS, "kill", "kills"))


def for_the_road(game: Game, who: Named) -> CrawlerSheet:
    sheet = sheet_of(game, game[CHARACTERS][who.id])
    story = sheet.story | {Entry.LEGEND.value: legend_of(sheet, game[PREFERENCES].name)}
    return sheet.model_copy(update={"story": story, "portrait": ""})


class Saved(Frozen):
    code: str
    sheet: CrawlerSheet


class Kept(Saved):
    """It lies in the private store of the campaign where it was saved, and so is backed up and erased with that."""

    character: int
    owner: str
    member: str
    account: str = ""


_KEPT = Bucket("saved-legend", Kept)


def _owner(campaign: Campaign, caller: Caller) -> str:
    """A chat account is known in every campaign, and a browser's member only in this one."""
    return digest(caller.account.key if caller.account else f"{campaign.slug} {caller.actor.member}")


def _own(campaign: Campaign, caller: Caller) -> list[tuple[str, Kept]]:
    """Each with the slug of its campaign."""
    return in_any_campaign(campaign.store.database, _KEPT, holding=_owner(campaign, caller))


def _within_reach(campaign: Campaign, caller: Caller) -> list[tuple[str, Kept]]:
    """One's own from any campaign, and for the Storyteller all that were saved in this one."""
    here = [(campaign.slug, each) for each in campaign.store.all(_KEPT).values()] if caller.actor.storyteller else []
    return list({each.code: (slug, each) for slug, each in (*_own(campaign, caller), *here)}.values())


def _as_it_reads(slug: str, kept: Kept, context: Context) -> Saved:
    return Saved(code=kept.code, sheet=censored(kept.sheet, Censor.of(struck_in(slug, context))))


class SaveCrawler(Query[Saved], command="legend save"):
    """Save your crawler as they are now, with their legend. Its code brings them into any campaign on this host."""

    needs = LEGENDS
    button = "Save my crawler"
    verb = "Save"
    screened = True
    for_people_only = True
    character: Annotated[Named, HERO]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Saved:
        if context.game[PRESENCE][self.character.id] is Presence.DEAD:
            raise Refusal(f"{self.character} is dead, and goes nowhere.")
        own = _own(campaign, caller)
        earlier = [each for slug, each in own if (slug, each.character) == (campaign.slug, self.character.id)]
        if not earlier and len(own) >= MOST_SAVED:
            raise Refusal(f"You have {MOST_SAVED} crawlers saved. Drop one with “legend forget”.", code=Code.LIMIT)
        kept = Kept(
            code=earlier[0].code if earlier else codes.new(),
            sheet=for_the_road(campaign.public_game(), self.character),
            character=self.character.id,
            owner=_owner(campaign, caller),
            member=caller.actor.member,
            account=caller.account.id if caller.account else "",
        )
        campaign.store.put(_KEPT, codes.key_for(kept.code), kept)
        return Saved(code=kept.code, sheet=kept.sheet)

    def card(self, result: Saved, context: Context, campaign: Campaign, caller: Caller) -> Card:
        body = (
            Fact("Legend", result.sheet.story[Entry.LEGEND]),
            Fact("To bring them to another campaign here", f"legend bring {result.code}"),
            "For another host, the site’s Legends page has them as a file.",
        )
        return Card(f"{result.sheet.name} is saved.", body)


class MyCrawlers(Frozen):
    saved: tuple[Saved, ...]


class ListCrawlers(Query[MyCrawlers], command="legend list", aliases=("legends",)):
    """See the crawlers that you have saved. The Storyteller also sees all that were saved in this campaign."""

    needs = LEGENDS
    button = "My crawlers"
    screened = True
    for_people_only = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> MyCrawlers:
        saved = (_as_it_reads(slug, each, context) for slug, each in _within_reach(campaign, caller))
        return MyCrawlers(saved=tuple(sorted(saved, key=lambda each: each.sheet.name)))

    def card(self, result: MyCrawlers, context: Context, campaign: Campaign, caller: Caller) -> Card:
        body = tuple(Fact(each.sheet.name, f"{each.sheet.calling} · {each.code}") for each in result.saved)
        brings = (
            runs(clipped(f"Bring {each.sheet.name}", LONGEST_LABEL), BringCrawler, code=each.code)
            for each in result.saved[:MOST_SAVED]
        )
        save = runs(SaveCrawler.button, SaveCrawler, Style.PRIMARY)
        return Card("My crawlers" if body else "You have saved no crawler.", body, buttons=(*brings, save))


_CODE = Text("Its code", 30, bare=True, example="ABCD-EFGH-JKMN")


class ForgetCrawler(ListCrawlers, command="legend forget", example="legend forget ABCD-EFGH-JKMN"):
    """Drop a crawler that you have saved, or as Storyteller any that was saved in this campaign."""

    button = "Forget a saved crawler"
    verb = "Forget"
    code: Annotated[str, _CODE]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> MyCrawlers:
        key = codes.key_for(self.code)
        home = next((slug for slug, each in _within_reach(campaign, caller) if codes.key_for(each.code) == key), None)
        if home is None:
            raise Refusal("You have saved no crawler under that code.", code=Code.UNKNOWN)
        PrivateStore(campaign.store.database, home).discard(_KEPT, key)
        return super().result(context, campaign, caller)


class BringCrawler(Shortcut, command="legend bring", example="legend bring ABCD-EFGH-JKMN"):
    """Ask to bring a saved crawler into this campaign."""

    needs = LEGENDS
    button = "Bring a saved crawler"
    verb = "Bring them"
    screened = True
    for_people_only = True
    code: Annotated[str, _CODE]
    called: Annotated[str, Text("Another name, if theirs is taken", NAME_LENGTH, key="name")] = ""

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        if not (found := in_any_campaign(campaign.store.database, _KEPT, key=codes.key_for(self.code))):
            raise Refusal("No crawler is saved under that code, on this host.", code=Code.UNKNOWN)
        saved = _as_it_reads(*found[0], context)
        return Ordered(order(ImportCrawler.name, sheet=saved.sheet.model_dump_json(), name=self.called or None))


class LegendArrived(Event, topic="crawler.legend-arrived.1"):
    """All that the Storyteller needs to judge a newcomer by."""

    name: str
    figures: str
    legend: str

    def evolve(self, game: Game) -> None:
        """The sheet follows."""

    def told(self) -> str:
        return f"{self.name} walks in. {self.figures}. {self.legend}".strip()


def _sheet_in(text: str) -> CrawlerSheet:
    try:
        return CrawlerSheet.model_validate(json.loads(text))
    except ValidationError as invalid:
        raise Refusal(first_problem(invalid), code=Code.INVALID) from None
    except (ValueError, RecursionError):
        raise Refusal("That is not a crawler’s file, which is JSON from the Legends page.", code=Code.INVALID) from None


class ImportCrawler(Command, command="legend import", who=Who.BY_REQUEST):
    """Ask to bring in a crawler from their file."""

    needs = LEGENDS
    button = "Bring a crawler from a file"
    for_people_only = True
    sheet: Annotated[str, FileText("The crawler’s file", LARGEST_FILE, bare=True)]
    called: Annotated[str, Text("Another name, if theirs is taken", NAME_LENGTH, key="name")] = ""
    player: Annotated[MemberId, Registrant("player", members(), suggest=lambda t: t.actor.member, when=is_storyteller)]

    def decide(self, context: Context) -> Events:
        game, sheet = context.game, _sheet_in(self.sheet)
        if sheet.status == "dead":
            raise Refusal(f"{sheet.name} is dead, and goes nowhere.")
        check_room(game, self.player)
        who = newcomer(game, self.called or sheet.name)
        rested = {"status": "active", "hb": PoolLine(max=sheet.hb.max), "mana": PoolLine(max=sheet.mana.max)}
        sheet = sheet.model_copy(update=rested)
        events = crawler_from(game, who, sheet, self.player)
        title = ", ".join(filter(None, [who.name, sheet.story.get(Entry.EPITHET)]))
        past = " ".join(filter(None, map(sheet.story.get, (Entry.LEGEND, Entry.TRAUMA))))
        yield LegendArrived(name=title, figures=_figures(sheet), legend=past)
        yield from events


def _figures(sheet: CrawlerSheet) -> str:
    figures = {"HB": sheet.hb.max, "Evade": sheet.evade, "DR": sheet.dr, "gold": sheet.gold, **sheet.stats}
    shown = [sheet.calling, *(f"{name} {figure}" for name, figure in figures.items() if figure)]
    attacks = listed((each.attack for each in sheet.attacks), most=6)
    return " · ".join(filter(None, [*shown, attacks, counted(len(sheet.inventory), "item")]))


def _page(context: Context, query: Mapping[str, str]) -> Page:
    LEGENDS.require(context.game, context.actor)
    game = Censor(context.game).game(context.game)
    own = (
        who
        for who in cast(game, Presence.PLAYING, Presence.RETIRED)
        if context.actor.storyteller or plays(game, context.actor, who)
    )
    sheets = [for_the_road(game, who) for who in own]
    files = [(each, f"data:application/json,{quote(each.model_dump_json())}") for each in sheets]
    commands = [opens(spec.caption(), spec) for spec in (SaveCrawler, ListCrawlers, BringCrawler, ImportCrawler)]
    return Page("Legends", "crawler/legends.html", {"actor": context.actor, "files": files, "commands": commands})


LEGENDS_PAGE = MemberPage("Legends", _page, lambda game, actor: LEGENDS.is_on(game))
