"""Mobs from their cards, made fit for a floor and a party."""

from collections import Counter
from collections.abc import Iterable, Iterator

from domain.core.engine import Context
from domain.core.fields import NAME_LENGTH
from domain.core.wording import fold
from domain.games.crawler.core.bands import Band, Mob
from domain.games.crawler.core.decks import Card, Table, Tag, ailment_on, any_of, cards_of, fit_for, floor_of, item_on
from domain.games.crawler.core.items import INVENTORY, Item
from domain.games.crawler.core.rumours import foretold
from domain.games.crawler.core.sheets import HIGHEST_POOL
from domain.games.crawler.core.worlds import Tweak, scaled
from domain.tools.free_dice.plain_dice import plain_dice

BOSS_PAYS = 5
MOST_GENERATED = 8


def usual_mob(name: str, floor: int, *, is_boss: bool) -> Mob:
    """For whatever its card or the Storyteller leaves unsaid."""
    might = 3 if is_boss else 1
    hb, xp = (5 + 2 * floor) * might, (15 + 10 * floor) * might
    return Mob(name=name, hb=hb, evade=10 + floor // 3, hit=2 + floor // 2, is_boss=is_boss, xp=xp, gold=2 + 2 * floor)


def mob_on(card: Card, floor: int, *, is_boss: bool) -> Mob:
    """Each floor below its own makes it a little harder."""
    tags = (Tag.HB, Tag.EVADE, Tag.DR, Tag.HIT, Tag.XP, Tag.GOLD)
    written = {tag.value: max(0, card.tags[tag]) for tag in tags if tag in card.tags}
    mob, deeper = (
        usual_mob(card.name, floor, is_boss=is_boss).model_copy(update=written),
        max(0, floor - floor_of(card)),
    )
    return mob.model_copy(
        update={
            "text": card.text,
            "hb": min(HIGHEST_POOL, mob.hb + mob.hb * deeper // 8),
            "hit": mob.hit + deeper // 2,
            "damage": str(plain_dice(card.dice.get(Tag.DAMAGE, mob.damage)).plus(deeper // 2)),
            "leaves": ailment_on(card),
            "move": next(iter(card.more), mob.move),
        }
    )


def pay_for(mob: Mob) -> int:
    return mob.gold * (BOSS_PAYS if mob.is_boss else 1)


def _promised(name: str, cards: list[Card]) -> Card | None:
    return next((each for each in cards if each.name == name), None)


def boss_card(context: Context, band: Band, floor: int) -> Card:
    """The one that the band has been told of, if that belongs here."""
    cards = fit_for(cards_of(band.library, Table.BOSSES), floor, reach=0)
    told_of = foretold(band, floor).boss or (band.spot.boss if band.spot.floor == floor else "")
    return _promised(told_of, cards) or any_of(context, cards)


def _in_this_world(mob: Mob, band: Band, harder: int) -> Mob:
    """`harder` is the director's, in percent."""
    figures = {
        "hb": max(1, min(HIGHEST_POOL, scaled(mob.hb, band.tweak(Tweak.MOB_HB) + harder))),
        "hit": mob.hit + band.tweak(Tweak.MOB_HIT) + round(harder / 30),
        "damage": str(plain_dice(mob.damage).plus(band.tweak(Tweak.MOB_DAMAGE))),
        "xp": scaled(mob.xp, band.tweak(Tweak.XP) + harder),
        "gold": scaled(mob.gold, band.tweak(Tweak.GOLD)),
    }
    return mob.model_copy(update=figures)


def generated_mobs(context: Context, band: Band, *, with_boss: bool, harder: int = 0) -> list[Mob]:
    """A party can gang up on one mob, so it meets more than one each. A boss grows with the party too."""
    floor, heads = band.spot.floor, max(1, len(band.crawlers))
    count = (heads - 1) * 3 // 2 if with_boss else heads * 3 // 2 + (heads + 1) // 2 * (context.dice(2) - 1)
    cards = fit_for(cards_of(band.library, Table.MOBS), floor, reach=1)
    first = _promised(foretold(band, floor).mob if band.spot.room <= 1 else "", cards) or any_of(context, cards)
    kinds = [mob_on(card, floor, is_boss=False) for card in (first, any_of(context, cards))]
    mobs = [kinds[place % 2] for place in range(min(MOST_GENERATED, count))]
    if with_boss:
        boss = mob_on(boss_card(context, band, floor), floor, is_boss=True)
        mobs.insert(0, boss.model_copy(update={"hb": boss.hb * heads, "xp": boss.xp * (heads + 1) // 2}))
    return [_in_this_world(mob, band, harder) for mob in mobs]


def generated_loot(context: Context, band: Band, count: int, *, has_the_prize: bool = False) -> list[Item]:
    cards = fit_for(cards_of(band.library, Table.ITEMS), band.spot.floor, reach=1)
    prize = _promised(foretold(band, band.spot.floor).prize if has_the_prize else "", cards)
    # The daily dungeon is the same for everyone, whatever they carry.
    seen = {item.name for who in band.crawlers if not band.daily for item in band.game[INVENTORY.of(who)].values()}
    drawn = list[Card]()
    for _ in range(min(MOST_GENERATED, count)):
        fresh = [e for e in cards if e not in (prize, *drawn) and (item_on(e).is_consumable or e.name not in seen)]
        drawn.append(any_of(context, fresh or cards))
    return list(map(item_on, [prize, *drawn[1:]] if prize else drawn))


def told_apart(mobs: Iterable[Mob], taken: Iterable[str] = ()) -> Iterator[Mob]:
    """Numbers those that share a name."""
    mobs, used = list(mobs), set(map(fold, taken))
    counts = Counter(fold(mob.name) for mob in mobs)
    for mob in mobs:
        numbered = (f"{mob.name[: NAME_LENGTH - 3]} {n}" for n in range(1, 100))
        names = [mob.name, *numbered] if counts[fold(mob.name)] == 1 else numbered
        used.add(fold(name := next(each for each in names if fold(each) not in used)))
        yield mob.model_copy(update={"name": name})
