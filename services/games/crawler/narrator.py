"""What the AI is told of a turn: the story in plain words, without its dice."""

from collections.abc import Iterator

from domain.core.engine import Event, Game, Named
from domain.core.wording import clipped, listed
from domain.games.crawler.character.achievements import TROPHIES
from domain.games.crawler.character.checks import Checked
from domain.games.crawler.combat.attacking import Attacked
from domain.games.crawler.combat.encounters import Described, FightBegan
from domain.games.crawler.combat.endings import FightEnded
from domain.games.crawler.combat.loot import LootTaken
from domain.games.crawler.combat.mob_turns import MobAttacked
from domain.games.crawler.combat.reacting import Reacted
from domain.games.crawler.core.bands import Band, band_of
from domain.games.crawler.core.combat_stats import attacks_of
from domain.games.crawler.core.items import ItemLost, worn
from domain.games.crawler.core.levels import LevelGained
from domain.games.crawler.core.sheets import STORY, Entry
from domain.games.crawler.core.worlds import WORLD
from domain.games.crawler.core.wounds import Healed, Hurt, MobHurt
from domain.games.crawler.play.voices import the_dungeon
from domain.tools.journal import Kind, writings
from domain.tools.scenes import MAIN
from services.systems.moves import Narrator

_SAMPLES = (
    (
        "Setting: The place is The Allotments. Tam is here. The enemies are Compost Hound.\n"
        'The player said: "I swing at the dog"\n'
        "What happened: Tam misses Compost Hound, with Spade.",
        "Tam swings, and murders a perfectly good cabbage. The hound, untouched, looks embarrassed for us all.",
    ),
)


def _voice(game: Game) -> str:
    dungeon, tone = the_dungeon(game), game[WORLD].tone
    manner = f"You narrate in the present tense, in a {tone} tone, and invent no new mob or loot."
    return f"You are {dungeon.name}, {dungeon.nature}. {manner}"


def _setting(game: Game, who: Named | None) -> list[str]:
    band = band_of(game, who) if who else Band(game, MAIN)
    facts = (
        f"The place is {band.spot.floor_name or 'a dungeon'}.",
        f"{listed(band.crawlers, most=6)} {'are' if band.crawlers[1:] else 'is'} here." if band.crawlers else "",
        f"The enemies are {listed(band.living, most=6)}." if band.living else "",
        f"In the way: {band.spot.obstacle.name}." if band.spot.obstacle else "",
    )
    return list(filter(None, (*facts, *_gossip(game, who), *_the_world(game))))


def _gossip(game: Game, who: Named | None) -> Iterator[str]:
    if who:
        story, trophies = game[STORY.of(who)], list(game[TROPHIES.of(who)])[-2:]
        yield story[Entry.EPITHET] and f"{who} is called {story[Entry.EPITHET]}."
        if trophies:
            yield f"{who} is known for {listed(trophies)}."
        yield story[Entry.LEGEND][-150:]


def _the_world(game: Game) -> Iterator[str]:
    world, rules = game[WORLD], writings(game, Kind.RULE)[-2:]
    yield world.preset.text
    if world.tropes:
        yield f"Its themes are {listed(each.name for each in world.tropes)}."
    yield from (f"House rule: {clipped(str(each.text), 120)}" for each in rules)


def likeness(game: Game, who: Named) -> str:
    story = game[STORY.of(who)]
    gear = [each.name for each in worn(game, who)] + [each.name for each in attacks_of(game, who)[:1]]
    kind = f"{story[Entry.RACE]} {story[Entry.CLASS] or 'adventurer'}".strip()
    return f"{kind}, with {listed(gear)}." if gear else f"{kind}."


def _gist(event: Event) -> str:
    match event:
        case Attacked():
            return f"{event.outcome}."
        case MobAttacked():
            return f"{event.mob} {event.blow.verb} {event.target}."
        case Checked():
            return f"{event.headline}."
        case MobHurt():
            return f"{event.mob} is still alive." if event.hb.current else f"{event.mob} dies."
        case Hurt():
            return f"{event.character} {'collapses' if event.fells else 'is hurt' if event.points else 'is unhurt'}."
        case Healed():
            return f"{event.character} feels better."
        case LootTaken():
            return f"{event.character} picks up {event.thing}."
        case LevelGained():
            return f"{event.character} gains a level."
        case Reacted():
            return f"{event.character} tries to {event.reaction.stance}."
    return event.told() if isinstance(event, Described | FightBegan | FightEnded | ItemLost) else ""


NARRATOR = Narrator(_voice, _setting, _gist, _SAMPLES)
