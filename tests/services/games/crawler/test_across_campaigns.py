"""The daily dungeon, the arena and saved crawlers, between the campaigns of one host."""

import json
from contextlib import closing
from datetime import timedelta
from urllib.parse import unquote

import pytest

from domain.core.requests import Requested
from domain.games.crawler.combat.arena import DUELS
from domain.games.crawler.combat.ladder import ArenaNews, Result, ratings
from domain.games.crawler.combat.reacting import HABITS
from domain.games.crawler.dungeon.daily import Scored
from services.jobs.backup import back_up, restore
from services.registry import SYSTEMS
from services.site.play import play
from services.store import bulletins
from services.store.sqlite import open_sqlite
from tests.support.arena import HERO, NOON, campaign
from tests.support.crawler_table import BRAN, MARA
from tests.support.table import verified
from tests.support.web_client import Site


def clear_a_floor(table):
    """Returns what each room held."""
    rooms = []
    table.mara("habit dodge" if not table.game[HABITS] else "look")
    while not table.band.spot.is_cleared:
        table.mara("attack" if table.band.fight else "try str" if table.band.spot.obstacle else "explore")
        rooms.append((table.band.spot.room, table.band.spot.obstacle, *(each.name for each in table.band.mobs)))
    return list({room[0]: room for room in reversed(rooms)}.values())


def board(table):
    return [(each.campaign, each.score.floors) for each in table.mara("daily").result.places]


def test_a_date_gives_every_campaign_the_same_dungeon_and_not_the_same_dice(database):
    first, second, later = (campaign(database, slug, "daily") for slug in ("one", "two", "three"))
    second.stack("Mobs", "Goose", "Swan")
    second.st("world rules difficulty:Brutal")
    second.dice.load(*[2] * 3)
    later.now += timedelta(days=1)
    layouts = [
        (table.st("daily start").action.lead.run.modifier, clear_a_floor(table)) for table in (first, second, later)
    ]
    assert layouts[0] == layouts[1] != layouts[2]
    assert not second.dice.loaded


def test_the_board_ranks_by_floors_and_then_by_level_among_those_who_joined_and_pays_one_bonus_a_day(database):
    high, low = campaign(database, "high", "daily"), campaign(database, "low", "daily", sheet=HERO | {"level": 1})
    for table in (high, low):
        table.st("daily start")
        clear_a_floor(table)
    assert board(high) == [("Low", 1), ("High", 1)]
    high.mara("descend")
    clear_a_floor(high)
    assert board(low) == [("High", 2), ("Low", 1)]
    actions = [action for _, action in high.campaign.ledger.read() if any(isinstance(e, Scored) for e in action.events)]
    assert [any(getattr(e, "source", "") == "find" for e in action.events) for action in actions] == [True, False]
    high.st("daily end")
    high.st("feature daily off")
    assert board(low) == [("Low", 1)]
    low.now += timedelta(days=1)
    assert board(low) == []


@pytest.mark.parametrize(
    "line", ["heal 1", "xp Mara 5", "mob add Rat", "set STR 30", "endcombat", "check str 5 faces:20", "create Ringer"]
)
def test_a_run_takes_no_meddling_and_no_dice_by_hand(database, line):
    table = campaign(database, "one", "daily")
    table.st("daily start")
    table.mara("explore")
    assert "is scored" in table.refusal("st", line)


def test_reverted_play_never_scores(database):
    table, watcher = campaign(database, "one", "daily"), campaign(database, "two", "daily")
    table.st("daily start")
    clear_a_floor(table)
    assert board(watcher) == [("One", 1)]
    table.st("revert")
    assert board(watcher) == []
    clear_a_floor(table)
    assert board(watcher) == []
    for line in ("daily end", "daily start"):
        table.st(line)
    clear_a_floor(table)
    assert board(watcher) == [("One", 1)]


def test_a_revert_that_voids_a_run_leaves_its_fight_revertible_with_what_led_to_it(database):
    table = campaign(database, "one", "daily")
    asked = table.act("Mara", "explore")
    table.st("daily start")
    fight = table.act("st", f"approve {asked}")
    table.st(f"revert {table.act('st', 'dice d6')}")
    assert f"later actions depend on it: #{fight} " in table.refusal("st", f"revert {asked}")
    table.st(f"revert {asked} through:{fight}")
    assert "is sound" in verified(database, "one")


def test_after_a_run_the_party_is_back_where_it_was_as_it_was(database):
    table = campaign(database, "one", "daily", sheet=MARA | {"hb": {"current": 4, "max": 10}})
    table.st("floor set 3")
    table.st("daily start")
    assert (table.snapshot().floor, table.hb()) == (1, 10)
    table.mara("explore")
    table.mara("daily end")
    assert (table.snapshot().floor, table.hb(), table.combat, table.sheet("Mara").gold) == (3, 4, None, 25)


def test_elo_starts_at_1000_with_k_32_in_the_order_that_duels_were_fought():
    def news(*results):
        return ArenaNews(
            campaign="",
            ghosts=(),
            results=tuple(Result(at=NOON + timedelta(days=d), winner=w, loser=x) for d, w, x in results),
        )

    assert ratings([news((0, "a", "b"))], NOON) == {"a": 1016, "b": 984}
    rated = ratings([news((1, "b", "a")), news((0, "a", "b"), (-90, "a", "b"))], NOON)
    assert (round(rated["a"], 2), round(rated["b"], 2)) == (998.53, 1001.47)


def fight_it_out(table, *names):
    while table.game[DUELS]:
        (duel,) = table.game[DUELS].values()
        last = table.say(duel.to_strike.duellist.name, "arena strike aim")
    return last


def ladder(table):
    return [(each.name, each.campaign, each.rating) for each in table.st("arena").result.rungs]


def test_a_ghost_from_another_campaign_is_fought_and_both_sheets_are_as_they_were(database):
    home, away = campaign(database, "home", "arena"), campaign(database, "away", sheet=BRAN)
    assert "No opponent" in home.refusal("Mara", "duel Ghost of Bran")
    away.st("feature arena on")
    away.say("Bran", "arena enter")
    before = home.sheet("Mara"), away.sheet("Bran")
    home.mara("duel Ghost of Bran")
    last = fight_it_out(home)
    assert ("is rated 1016" in last.text, (home.sheet("Mara"), away.sheet("Bran"))) == (True, before)
    assert ladder(home) == ladder(away) == [("Mara", "Home", 1016), ("Bran", "Away", 984)]
    assert "cannot be reverted" in home.refusal("st", f"revert {last.action.number}")
    away.st("strike text Bran")
    assert ladder(home)[1][0] == "███"


def test_a_live_duel_takes_turns_and_can_be_declined_or_yielded(database):
    table = campaign(database, "home", "arena", sheet=MARA)
    table.load(characters=[BRAN | {"hb": {"max": 99}}])
    table.mara("duel Bran")
    assert "Bran’s turn" in table.refusal("Mara", "arena strike aim")
    assert ("called off" in table.say("Bran", "arena yield").text, ladder(table)) == (True, [])
    table.mara("duel Bran")
    table.say("Bran", "arena strike guard")
    table.mara("arena strike lunge")
    table.now += timedelta(days=1)
    table.dice.load(1, 1, 1)
    assert table.mara("arena strike aim").text.count("fumbles") == 2
    table.say("Bran", "arena yield")
    assert ladder(table) == [("Mara", "Home", 1016), ("Bran", "Home", 984)]


def test_a_bulletin_that_arrives_late_does_not_replace_a_later_one(database):
    for position in (5, 12, 9):
        bulletins.post(database, "kind", "ford", position, Result(at=NOON, winner=str(position), loser=""))
    assert json.loads(bulletins.read(database, "kind")["ford"])["winner"] == "12"


def test_a_saved_crawler_comes_with_their_legend_once_the_storyteller_approves(database):
    old = campaign(database, "old", "legends", sheet=MARA | {"deeds": {"bosses": 2}, "story": {"epithet": "the Damp"}})
    new = campaign(database, "new", "legends", sheet=BRAN)
    code, sol = old.mara("legend save").result.code, new.player("Sol")
    asked = new.take(sol, f"legend bring {code.lower()}")
    assert all(
        each in asked.text
        for each in ("Mara, the Damp walks in", "After Old: level 6 and 2 bosses", "Axe (STR +2, 1d8)")
    )
    assert (len(new.snapshot().characters), "{" in asked.text) == (1, False)
    new.st(f"approve {asked.action.number}")
    assert new.take(sol, "legend save").result.sheet.story["legend"] == "After Old: level 6 and 2 bosses."
    assert new.take(sol, "check sneak 5").action.lead.roll.modifier == 6
    assert old.mara("legend save").result.code == code
    assert old.mara(f"legend forget {code}").result.saved == ()
    assert "No crawler is saved" in new.take(sol, f"legend bring {code}").objection


async def test_a_crawlers_file_goes_to_any_campaign_and_a_bad_one_changes_nothing(database):
    table = campaign(database, "old", "legends", sheet=MARA)
    page = (
        await (await Site(table.campaigns, table.campaign).signed_in(table.player("Wren", "Mara"))).get("legends")
    ).text
    file = unquote(page.partition("data:application/json,")[2].partition('"')[0])
    assert "already a character called Mara" in table.refusal("st", f"legend import\n{file}")
    assert [
        "not a crawler’s file" in table.refusal("st", "legend import\n[["),
        "At level" in table.refusal("st", 'legend import\n{"name": "X", "level": 0}'),
    ] == [True] * 2
    table.st(f"legend import name:Twin\n\ufeff{file}")
    assert table.sheet("Twin").attacks == table.sheet("Mara").attacks


@pytest.mark.parametrize("feature", ["arena", "daily"])
def test_where_campaigns_compete_even_a_new_crawlers_edit_is_a_request(database, feature):
    table = campaign(database, "pit", feature, sheet=MARA)
    assert isinstance(table.mara("set HB 999").action.lead, Requested)


def test_in_a_duel_the_tactics_are_under_the_thumb(database):
    table = campaign(database, "pit", "arena", sheet=MARA)
    table.mara("duel Gary")
    hand = play(table.campaign, table.player("Wren", "Mara"), {}).context["hand"]
    assert [each.button.label.split()[0] for each in hand.chips] == ["Aim", "Lunge", "Guard", "Call"]


@pytest.fixture
def saved(database):
    old = campaign(database, "old", "legends", sheet=MARA | {"story": {"epithet": "of Zanzibar"}})
    old.wren = old.player("Wren", "Mara")
    old.code = old.take(old.wren, "legend save").result.code
    return old


def test_a_strike_reaches_a_saved_legend(saved, database):
    new = campaign(database, "new", "legends", sheet=BRAN)
    saved.st("strike text Zanzibar")
    assert "Zanzibar" not in str(saved.take(saved.wren, "legend list").result)
    assert "Mara, of ███ walks in" in new.st(f"legend bring {saved.code}").text


def test_a_strike_reaches_a_saved_legend_though_the_switching_on_of_legends_was_reverted(database):
    old, new = campaign(database, "old", sheet=MARA | {"name": "Zanzibar"}), campaign(database, "new", "legends")
    switch = old.act("st", "feature legends on")
    code = old.st("legend save as:Zanzibar").result.code
    old.st(f"revert {switch}")
    old.st("strike text Zanzibar")
    assert "███ walks in" in new.st(f"legend bring {code}").text


@pytest.mark.parametrize("line", ["member erase Wren confirm:yes", "legend forget {}"])
def test_the_storyteller_can_delete_a_saved_legend_and_erasing_its_player_does(saved, line):
    saved.st(line.format(saved.code))
    assert "No crawler is saved" in saved.refusal("st", f"legend bring {saved.code}")


def test_a_backup_holds_the_saved_legends(saved, database, tmp_path):
    back_up(database, "old", tmp_path / "old.kodranni")
    with closing(open_sqlite(tmp_path / "elsewhere.sqlite3")) as elsewhere:
        restore(elsewhere, tmp_path / "old.kodranni", SYSTEMS)
        assert "Mara" in campaign(elsewhere, "new", "legends", sheet=BRAN).st(f"legend bring {saved.code}").text
