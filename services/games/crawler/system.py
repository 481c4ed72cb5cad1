"""The Crawler as a rule system."""

from functools import partial
from itertools import chain

from domain.core.engine.rulebook import declared_in
from domain.games import crawler
from domain.games.crawler.character import (
    achievements,
    checks,
    classes,
    editing,
    forges,
    inventory,
    making,
    standing,
)
from domain.games.crawler.combat import (
    arena,
    attacking,
    encounters,
    endings,
    initiative,
    loot,
    mob_turns,
    phases,
    reacting,
)
from domain.games.crawler.core import (
    effects,
    levels,
    purses,
    worlds,
    wounds,
)
from domain.games.crawler.dungeon import branches, daily, floors, obstacles, own_cards, quests, world_setup
from domain.games.crawler.play import (
    autoplay,
    current_card,
    deeds,
    fair_play,
    lessons,
    own_words,
    residents,
    town,
    voices,
)
from domain.tools.ai.commands import Act, AskTheAi
from domain.tools.turns.initiative import Initiative
from domain.tools.world.promises import AddPromise
from projections.games.crawler import tales
from projections.games.crawler.pages import SECTIONS, pages_of
from projections.games.crawler.snapshot import CrawlerSnapshot, snapshot_of
from projections.site import SHARED_STYLES
from services.assistant.part import COPILOT, GAME_MASTER
from services.assistant.table_moves import IGNORE
from services.cards.model import runs
from services.features.core.part import SHARED_SHORTCUTS, TABLE
from services.features.extras.part import EXTRAS, SPLITTING
from services.features.home.part import HOME
from services.features.tools.again import RollAgain
from services.features.tools.journal_cards import ListQuests
from services.features.tools.part import TOOLS
from services.features.world.entry_cards import ShowEntry
from services.games.crawler import boards, fight_cards, legends, queries, roll_cards, town_cards, world_cards
from services.games.crawler.drafts import DRAFTS
from services.games.crawler.importing import import_events
from services.games.crawler.moves import MOVES
from services.games.crawler.narrator import NARRATOR, likeness
from services.games.crawler.screen import SCREEN
from services.games.crawler.strikes_elsewhere import RELAY
from services.systems.catalogue import Chapters
from services.systems.system import Demo, Explanation, Part, System

# fmt: off
_CHAPTERS: Chapters = {
    "In the dungeon": (
        queries.Look, own_words.Do, checks.Check, obstacles.Try, floors.Explore, floors.Rest, floors.Descend,
        floors.GiveUp, voices.AskTheDungeon, voices.AskTheCompanion, RollAgain,
    ),
    "In a fight": (
        attacking.MakeAttack, reacting.React, reacting.SetHabit, inventory.Use, attacking.Pass, endings.Flee,
        wounds.TakeDamage, wounds.Heal, initiative.RollInitiative, phases.NextPhase, endings.EndCombat,
    ),
    "Your crawler": (
        making.Create, queries.ShowSheet, queries.ShowBag,
        editing.SetFigure, editing.LearnAttack, editing.LearnSkill, editing.Unlearn,
        editing.WriteBio, purses.ChangeGold,
    ),
    "Loot and gear": (
        loot.TakeLoot, inventory.Equip, inventory.Stow, inventory.Give, inventory.Drop, inventory.AddItem,
    ),
    "Running a fight": (
        encounters.GenerateEncounter, queries.ShowBestiary, encounters.AddMob, encounters.RemoveMob,
        encounters.StartEncounter, mob_turns.DeclareFor, mob_turns.AttackWith, mob_turns.DamageMob, effects.SetEffect,
        loot.AddLoot,
    ),
    "Running the crawl": (
        checks.AskCheck, own_words.AskTurn, checks.Inspire, levels.AwardXp, quests.AddPaidQuest, floors.SetFloor,
        queries.ListPaidQuests, voices.Tune, residents.SetUnlock,
    ),
    "Setting up the world": (
        world_cards.ShowWorld, world_setup.SetPreset, world_setup.SetRules, world_setup.ToggleTrope,
        world_setup.SetTone,
    ),
    "Town and forges": (
        town.VisitTown, town.Buy, town.Sell, town.AcceptNotice, standing.CallFavour, forges.ForgeSpell,
        forges.ForgeClass, forges.ForgeRace,
    ),
    "Beyond this campaign": (
        boards.ShowLeaderboard, daily.StartDaily, daily.EndDaily, boards.ShowLadder, arena.Challenge, arena.Strike,
        arena.Yield, arena.LeaveGhost, legends.ListCrawlers, legends.SaveCrawler, legends.BringCrawler,
        legends.ImportCrawler, legends.ForgetCrawler,
    ),
}
# fmt: on

_RULES = Part(
    declared=declared_in(crawler, legends),
    chapters=_CHAPTERS,
    cards=[fight_cards.CARDS, roll_cards.CARDS, town_cards.CARDS, world_cards.CARDS, boards.CARDS],
    telling=[tales.TELLING],
    gates=[partial(fair_play.play_fair, set(chain(*_CHAPTERS.values()))), branches.only_in_peace],
    features=worlds.FEATURES,
    bulletins=boards.BULLETINS,
    member_pages={"legends": legends.LEGENDS_PAGE, "ladders": boards.LADDERS_PAGE},
    reactions=[
        branches.follow_the_split,
        daily.keep_score,
        autoplay.run_the_dungeon,
        autoplay.close_quests,
        autoplay.inspire_the_bold,
        quests.pay_for_a_quest,
        deeds.tally,
        achievements.achieve,
        classes.reveal_class,
        standing.admire,
        residents.unlock_contacts,
        voices.speak_up,
        lessons.teach,
        current_card.mark_the_move,
        own_cards.check_own_cards,
    ],
    explains=[Explanation("The rules", rule, rule.wording) for rule in lessons.Rule],
    moves=(*DRAFTS, *MOVES),
    replaces=[Act, AskTheAi, AddPromise, ListQuests, ShowEntry, Initiative, IGNORE],
)

CRAWLER = System(
    name="crawler",
    title="The Crawler",
    parts=(_RULES, HOME, TOOLS, SPLITTING, EXTRAS, COPILOT, GAME_MASTER, TABLE),
    shortcuts=(
        runs("Sheet", queries.ShowSheet),
        runs("Bag", queries.ShowSheet, tab=queries.Tab.INVENTORY),
        runs("Look", queries.Look),
        *(each for each in SHARED_SHORTCUTS if not each.storyteller_only),
    ),
    own_everyday=("do", "attack", "sheet"),
    snapshot_model=CrawlerSnapshot,
    snapshot=snapshot_of,
    pages=pages_of,
    sections=SECTIONS,
    styles=(*SHARED_STYLES, "crawler"),
    scene=queries.scene_cards,
    screen=SCREEN,
    narrator=NARRATOR,
    likeness=likeness,
    relay=RELAY,
    import_events=import_events,
    demo=Demo("The Crawler", lines=lambda: ["st: settings ai:solo", "st: create build:Brawler"]),
)
