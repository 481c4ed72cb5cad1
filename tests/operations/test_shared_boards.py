"""The leaderboard and the ladder, while two processes play a campaign each on one PostgreSQL."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle

from domain.games.crawler.combat.ladder import RESULTS
from services.store.postgres import open_postgres
from tests.support.arena import HERO, campaign, ghost_of_zanzibar
from tests.support.process import Program

DUELS = 6


def say(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def until(words, process, *lines):
    assert any(words in say(process, line)["text"] for line, _ in zip(cycle(lines), range(500))), words


def play(process, name, rival, floors):
    for _ in range(DUELS):
        assert say(process, f"{name}: duel Ghost of {rival}")["ok"]
        until("is rated", process, f"{name}: arena strike aim")
    assert say(process, "st: daily start")["ok"]
    for _ in range(floors):
        until("On the leaderboard", process, *(f"{name}: {deed}" for deed in ("attack", "try str", "explore")))
        say(process, f"{name}: descend")


def elo(results):
    rated = dict.fromkeys((results[0].winner, results[0].loser), 1000)
    for each in sorted(results, key=lambda each: each.at):
        expected = 1 / (1 + 10 ** ((rated[each.loser] - rated[each.winner]) / 400))
        rated[each.winner] += 32 * (1 - expected)
        rated[each.loser] -= 32 * (1 - expected)
    return sorted(map(round, rated.values()), reverse=True)


def test_both_processes_see_every_score_and_every_duel_once(postgres, tmp_path):
    url = postgres.new_database()
    with closing(open_postgres(url)) as database, ExitStack() as stack, ThreadPoolExecutor() as threads:
        tables = {}
        for slug, name in (("east", "Mara"), ("west", "Bran")):
            tables[slug] = table = campaign(database, slug, "daily", "arena", sheet=HERO | {"name": name})
            table.say(name, "habit dodge")
            table.say(name, "arena enter")
        east, west = (
            stack.enter_context(Program(tmp_path, database_url=url).start("play", slug, "--json")) for slug in tables
        )
        list(threads.map(play, (east, west), ("Mara", "Bran"), ("Bran", "Mara"), (1, 2)))

        results = [each for table in tables.values() for each in table.game[RESULTS].values()]
        assert len(results) == 2 * DUELS
        for process in (east, west):
            board, ladder = (say(process, f"st: {query}")["text"] for query in ("daily", "arena"))
            assert board.index("West") < board.index("2 floors") < board.index("East") < board.index("1 floor")
            first, second = map(str, elo(results))
            assert ladder.index(first) < ladder.rindex(second)


def test_a_strike_in_a_terminal_reaches_the_archive_of_a_campaign_that_no_process_has_open(postgres, tmp_path):
    url, www = postgres.new_database(), tmp_path / "www"
    program = Program(tmp_path, database_url=url)
    with closing(open_postgres(url)) as database:
        ghost_of_zanzibar(database)
        away = campaign(database, "away", "arena")
        for line in ("duel Zanzibar", "arena strike lunge"):
            away.mara(line)
    program.out("publish", "away", "--folder", www)
    assert any("Zanzibar" in each.read_text(encoding="utf-8") for each in www.rglob("*.html"))
    program.out("play", "home", stdin="st: strike text Zanzibar\n")
    assert [each.name for each in www.rglob("*.*") if b"Zanzibar" in each.read_bytes()] == []
