import json

import pytest

from domain.core.actions import REVERT_REACH
from tests.support.public import archive_of, words_on


@pytest.fixture(autouse=True)
def mara(table):
    table.character("Mara", foundations={"Strength": 2})
    table.st("session start The thaw")


def test_a_game_session_tells_its_notable_rolls_and_not_the_rest(table):
    table.roll("Mara", "str", faces=[6, 6], omen=13)
    table.roll("Mara", "dex", faces=[2], omen=10)
    told = words_on(table, "chronicle.html")
    assert ("Mara rolls 2 Marks on Strength." in told, "Dexterity" in told) == (True, False)


def test_a_tide_is_plotted_across_game_sessions_less_its_reverted_steps(table):
    tide = table.act("st", "tide open The ford a:3 b:3 size:small")
    table.roll("Mara", f"dex to:{tide}", faces=[2], omen=1)
    table.st("session end")
    table.roll("Mara", f"dex to:{tide}", faces=[2], omen=1)
    table.st("revert")
    table.roll("Mara", f"dex to:{tide}", faces=[2], omen=20)
    assert "from 0 to 5: 3, 2, 3" in archive_of(table)["sessions/1/story.html"].decode()


def test_a_vetoed_echo_and_a_reverted_death_leave_the_story(table):
    table.say("Mara", "echo add Be the best weight:1")
    death = table.act("st", "death Mara She held the ford")
    assert all(part in words_on(table, "chronicle.html") for part in ("Be the best", "The fallen", "She held the ford"))
    table.st(f"revert {death}")
    table.st("echo veto Be the best")
    assert not any(part in words_on(table, "chronicle.html") for part in ("Be the best", "The fallen", "She held"))


def test_a_past_sheet_stands_as_it_was_less_what_was_reverted_later(table):
    slip = table.act("st", "trait add Mara Cursed")
    for line in ("exertion Mara -1", "fortune Surplus 0", "session end", "exertion Mara -1", "fortune Surplus 3"):
        table.st(line)
    assert "Cursed" in words_on(table, "sessions/1/sheets/mara.html")
    table.st("session start")
    table.st("session end")
    table.st(f"revert {slip}")
    for _ in range(REVERT_REACH + 1):
        table.st("npc Wolf foundation:1")
    table.st("session start")
    table.st("session end")
    first, second = (words_on(table, f"sessions/{n}/sheets/mara.html") for n in (1, 2))
    assert ("Exertion 2 of 3" in first, "Exertion 1 of 3" in second, "Cursed" in first + second) == (True, True, False)
    assert "Surplus Crisis" in words_on(table, "sessions/1/index.html")


def test_a_figure_opens_to_the_actions_that_made_it(table):
    table.roll("Mara", "str exertion:1", faces=[6, 6, 1])
    table.st(f"revert {table.act('st', 'exertion Mara -2')}")
    request = table.act("Mara", "item add Spear")
    table.st(f"approve {request}")
    record = words_on(table, "records/mara.html")
    assert "Exertion 2 Mara rolls 2 Marks on Strength. #3, game session 1 3 A snapshot is imported" in record
    assert ("Mara gains Spear" in record, "Request" in record) == (True, False)


def test_the_record_of_a_weighed_character_starts_where_they_entered_play(table):
    for line in ("create Ysolde", "draft skill slash 3", "draft skill slash 2"):
        table.say("Ysolde", line)
    table.st("finalise Ysolde confirm:yes")
    record = words_on(table, "records/ysolde.html")
    assert ("Rank 2, Practice 0 Ysolde is weighed" in record, "Rank 3" in record) == (True, False)


def test_struck_words_leave_every_page_and_file_name_past_ones_included(table):
    table.character("Ann O’Dell", items=[{"name": "Planned route", "note": "From ANN  O'DELL"}])
    table.roll("Ann", "str note:ann o’dell weeps", faces=[6])
    table.st("death Ann O’Dell")
    table.st("session end")
    table.st("character rename Ann name:Nobody")
    strike = table.say("st", "strike text Ann O'Dell").action.number
    table.st("strike text ann")
    everything = " ".join(f"{path} {content.decode(errors='ignore')}" for path, content in archive_of(table).items())
    assert ("dell" in everything.lower(), "███ weeps" in everything, "Planned" in everything) == (False, True, True)
    assert json.loads(archive_of(table)["campaign.json"])["characters"][1]["items"][0]["note"] == "From ███"
    assert "DELL" not in table.st("sheet Nobody").text
    table.st(f"revert s{-strike}")
    assert "o’dell weeps" in words_on(table, "chronicle.html")


def test_days_follow_the_campaigns_time_zone(table):
    days = set()
    for zone in ("kiritimati", "pago pago"):
        table.st(f"settings time-zone:{zone}")
        days.add(archive_of(table)["chronicle.html"].decode().partition('datetime="')[2][:10])
    assert len(days) == 2
