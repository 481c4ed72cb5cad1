"""The public pages of a crawl."""

from domain.games.crawler.character.achievements import Rarity
from domain.games.crawler.core.items import Berth
from domain.games.crawler.core.levels import cost_of_leaving
from domain.games.crawler.core.stats import level_bonus, modifier
from projections.games.crawler.snapshot import CrawlerSheet, CrawlerSnapshot
from projections.site import SECTIONS as USUAL_SECTIONS
from projections.site import Page, cast_pages

SECTIONS = USUAL_SECTIONS | {"index.html": "Party"}


def _sheet(sheet: CrawlerSheet) -> Page:
    modifiers = {stat: modifier(score) for stat, score in sheet.stats.items()}
    boons = [line for line in sheet.inventory if line.equipped and line.slot is not Berth.HOTLIST]
    shown = {
        "sheet": sheet,
        "modifiers": modifiers,
        "level_bonus": level_bonus(sheet.level),
        "hit_bonus": sum(each.hit for each in (*boons, *(g for g in sheet.gifts if g.level <= sheet.level))),
        "next_level": cost_of_leaving(sheet.level),
        "slots": [each for each in Berth if each is not Berth.HOTLIST],
        "trophies": sorted(sheet.achievements, key=lambda each: -list(Rarity).index(each.rarity)),
    }
    return Page(sheet.name, "crawler/sheet.html", shown, sheet.calling)


def pages_of(snapshot: CrawlerSnapshot) -> dict[str, Page]:
    return cast_pages(Page(snapshot.name, "crawler/party.html", {"crawl": snapshot}), snapshot.characters, _sheet)
