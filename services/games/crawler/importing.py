"""The events that add a snapshot's crawlers to a game. A fight and its loot stay behind."""

from domain.core.campaign import Imported
from domain.core.cast import Entered, Presence, party
from domain.core.casting import RetirementSet
from domain.core.engine import Code, Events, Game, MemberId, Named, Refusal
from domain.core.wording import Option, by_name, fold
from domain.games.crawler.character.achievements import Achieved, Trophy
from domain.games.crawler.character.editing import longest
from domain.games.crawler.character.making import BARE_EVADE, USUAL_HB
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.combat_stats import boons_of
from domain.games.crawler.core.feats import Feat, FeatsRecalled
from domain.games.crawler.core.items import has_room, issue
from domain.games.crawler.core.levels import cost_of_leaving
from domain.games.crawler.core.purses import STARTING_GOLD, Source, share_gold
from domain.games.crawler.core.sheets import HIGHEST_LEVEL, MOST_LEARNT, Entry, Figure, Pool, SheetWritten
from domain.games.crawler.core.spots import spot_changed
from domain.games.crawler.core.stats import STAT_NAMES, USUAL_SCORE, Stat, modifier
from domain.tools.scenes import MAIN
from projections.games.crawler.lines import PoolLine
from projections.games.crawler.snapshot import OTHER_FIGURES, CrawlerSheet, CrawlerSnapshot
from projections.public import imported_cast

_STATS = [Option(stat, stat, aliases=STAT_NAMES[stat]) for stat in Stat]


def import_events(game: Game, snapshot: CrawlerSnapshot) -> Events:
    if not snapshot.characters:
        raise Refusal("The snapshot holds no characters.")
    is_a_new_crawl, band = not party(game), Band(game, MAIN)
    yield Imported(characters=len(snapshot.characters))
    if is_a_new_crawl and not band.fight and snapshot.floor != band.spot.floor:
        yield spot_changed(band, floor=snapshot.floor, floor_name="", room=0)
    yield from imported_cast(game, snapshot.characters, crawler_from)


def _pool(line: PoolLine, usual: int, name: str) -> Pool:
    most = max(line.current or 0, usual) if line.max is None else line.max
    if (current := most if line.current is None else line.current) > most:
        raise Refusal(f"{name} is {current}/{most}, which is more than all of it.")
    return Pool(current=current, most=most)


def _check(sheet: CrawlerSheet, hb: Pool, story: dict[Entry, str]) -> None:
    attacks = [each for each in sheet.attacks if not each.from_item]
    if not hb.most:
        raise Refusal("A crawler’s maximum HB is at least 1.")
    if sheet.status == "incapacitated" and hb.current:
        raise Refusal(f"An incapacitated crawler has 0 HB, and not {hb.current}.")
    if sheet.xp >= cost_of_leaving(sheet.level) and sheet.level < HIGHEST_LEVEL:
        raise Refusal(f"“xp” is progress within the level, so at level {sheet.level} it is under {sheet.level * 100}.")
    if len(attacks) > MOST_LEARNT:
        raise Refusal(f"A sheet holds at most {MOST_LEARNT} attacks.", code=Code.LIMIT)
    for lines in (attacks, sheet.skills):
        if len({fold(each.name) for each in lines}) < len(lines):
            raise Refusal("Two attacks, or two skills, have one name.")
    if long := next((entry for entry, text in story.items() if len(text) > longest(entry)), None):
        raise Refusal(f"The {long} takes at most {longest(long):,} characters.", code=Code.LIMIT)


def crawler_from(game: Game, who: Named, sheet: CrawlerSheet, player: MemberId | None = None) -> Events:
    scores = dict.fromkeys(Stat, USUAL_SCORE) | dict(by_name(sheet.stats, _STATS, "stat"))
    is_down = sheet.status == "incapacitated" and sheet.hb.current is None
    hb = _pool(sheet.hb.model_copy(update={"current": 0}) if is_down else sheet.hb, USUAL_HB, "HB")
    story = dict(by_name(sheet.story, [Option(each, each) for each in Entry], "story entry"))
    _check(sheet, hb, story)
    yield Entered(character=who, presence=Presence.PLAYING, player=player)
    yield SheetWritten(
        character=who,
        scores=tuple(scores.items()),
        enhanced=tuple(by_name(sheet.enhanced, _STATS, "stat")),
        figures=tuple(by_name(sheet.figures, [Option(each, each) for each in OTHER_FIGURES], "figure")),
        story=tuple(story.items()),
        attacks=tuple(each.attack for each in sheet.attacks if not each.from_item),
        skills=tuple(each.skill for each in sheet.skills),
        gifts=tuple(each.gift for each in sheet.gifts),
        hb=hb,
        mana=_pool(sheet.mana, 0, "Mana"),
        level=sheet.level,
        xp=sheet.xp,
    )
    yield from _belongings(game, who, sheet)
    # A snapshot's Evade and DR count the gear in, and the sheet's own do not.
    boons, usual_evade = boons_of(game, who), BARE_EVADE + modifier(scores[Stat.DEX])
    evade = usual_evade if sheet.evade is None else sheet.evade - boons.evade
    dr = 0 if sheet.dr is None else sheet.dr - boons.dr
    yield SheetWritten(character=who, figures=((Figure.EVADE, evade), (Figure.DR, dr)))
    yield from _past(who, sheet)


def _belongings(game: Game, who: Named, sheet: CrawlerSheet) -> Events:
    yield from share_gold(game, [who], STARTING_GOLD if sheet.gold is None else sheet.gold, Source.PURSE)
    for line in sheet.inventory:
        if line.equipped and not has_room(game, who, line.slot):
            raise Refusal(f"There is no room to equip {line.name}: “{line.slot}” holds {line.slot.room}.")
        yield from issue(game, who, line.item, is_readied=line.equipped)


def _past(who: Named, sheet: CrawlerSheet) -> Events:
    if deeds := tuple(by_name(sheet.deeds, [Option(each, each) for each in Feat], "deed")):
        yield FeatsRecalled(character=who, counts=deeds)
    yield from (Achieved(character=who, trophy=Trophy(**dict(each))) for each in sheet.achievements)
    if sheet.inspiration:
        yield SheetWritten(character=who, is_inspired=True)
    if sheet.status in ("retired", "dead"):
        yield RetirementSet(character=who, retired=True)
