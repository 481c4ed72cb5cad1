import asyncio
from datetime import UTC, datetime

import icalendar
import pytest

from domain.tools.evenings import EveningEnded, EveningNears, EveningPlanned
from services.jobs.timers import fire_due_timers
from tests.support.public import archive_of
from tests.support.table import Table
from tests.support.two_players import with_two_players
from tests.support.web_client import Site


@pytest.fixture
def table(database):
    """It is Monday, six days before Oslo's clocks go forward."""
    table = with_two_players(Table(database))
    table.now = datetime(2031, 3, 24, 12, tzinfo=UTC)
    table.st("settings time-zone:Europe/Oslo")
    return table


def at(table, when):
    """The events that the timers bring once the clock has come to this."""
    before, table.now = table.position, datetime.fromisoformat(when)
    for _ in range(3):
        asyncio.run(fire_due_timers(table.campaigns))
    return [type(action.lead) for _, action in table.campaign.ledger.read(before)]


def planned(table):
    return table.st("session next").result.at.isoformat()


@pytest.mark.parametrize(
    "when",
    [
        "friday 19:30",
        "Fri 7:30pm",
        "2031-03-28 19:30",
        "28 March at 19.30",
        "March 28th, 7:30 PM",
        "28.03.2031 19:30",
        "2031-03-28T18:30Z",
    ],
)
def test_a_time_is_read_however_it_is_written(table, when):
    assert table.st(f"session plan {when}").posted.data["at"] == "2031-03-28T19:30:00+01:00"


@pytest.mark.parametrize(
    ("when", "why"),
    [
        ("4/5 19:30", "more than one way"),
        ("friday 7:30", "more than one way"),
        ("2031-03-30 02:30", "does not exist"),
        ("2031-10-26 02:30", "comes twice"),
        ("thursday 28 March 19:30", "is a Friday"),
        ("2031-02-30 19:30", "is no date"),
        ("2031-03-01 19:30", "is past"),
        ("friday", "no time of day"),
    ],
)
def test_a_doubtful_time_is_asked_about(table, when, why):
    assert why in table.refusal("st", f"session plan {when}")


def test_it_reminds_twice_and_then_repeats_at_the_same_local_hour(table):
    table.st("session plan friday 19:30 every:week")
    clock = ("27T19:00", "27T19:31", "28T18:00", "28T18:31", "28T22:00", "28T23:31")
    assert [at(table, f"2031-03-{each}+01:00") for each in clock] == [
        [],
        [EveningNears],
        [],
        [EveningNears],
        [],
        [EveningPlanned],
    ]
    assert planned(table) == "2031-04-04T19:30:00+02:00"


@pytest.mark.parametrize(
    ("back", "sent"), [("28T18:15", [EveningNears]), ("28T19:00", [EveningNears]), ("29T09:00", [EveningEnded])]
)
def test_a_host_that_was_off_sends_one_reminder_or_none(table, back, sent):
    table.st("session plan friday 19:30")
    assert at(table, f"2031-03-{back}+01:00") == sent
    assert EveningNears not in at(table, "2031-03-28T19:20+01:00")


def test_a_host_that_returns_during_the_evening_reminds_nobody_and_the_series_goes_on(table):
    table.st("session plan friday 19:30 every:week")
    assert EveningNears not in at(table, "2031-03-28T20:00+01:00")
    assert at(table, "2031-03-29T09:00+01:00") == [EveningPlanned]


def test_moving_or_calling_off_one_evening_leaves_its_series(table):
    old = table.st("session plan friday 19:30 every:fortnight").posted
    table.press(table.wren, old, "Yes")
    assert "Yes: Wren" in str(table.card(old.number))
    moved = table.st("session plan saturday 18:00").posted
    assert ("Wren" in str(moved), "plan has changed" in table.press(table.odo, old, "Yes").objection) == (False, True)
    table.st("session cancel")
    assert planned(table) == "2031-04-11T19:30:00+02:00"
    table.st("session cancel all:yes")
    assert (table.st("session next").result.at, at(table, "2031-05-01T12:00Z")) == (None, [])


def test_times_are_put_to_a_vote_and_one_is_settled_on(table):
    poll = table.st("session poll friday 19:30, saturday 18:00").posted
    for player, labels in ((table.wren, "ABB"), (table.odo, "B")):
        for label in labels:
            table.press(player, poll, f"I can: {label}")
    assert [each for each in str(table.card(poll.number)).splitlines() if each.startswith("Can")] == [
        "Can: Wren",
        "Can: Odo and Wren",
    ]
    table.press(table.campaign.storyteller, poll, "Settle on B")
    assert (planned(table), table.card(poll.number).buttons) == ("2031-03-29T18:00:00+01:00", ())


async def test_the_calendar_file_moves_its_one_entry_and_is_not_in_the_archive(table):
    client, entries = await Site(table.campaigns, table.campaign).signed_in(table.wren), []
    table.st("settings name:Salt; and, marrow")
    for when in ("friday 19:30", "saturday 18:00"):
        table.st(f"session plan {when}")
        entries += icalendar.Calendar.from_ical((await client.get("evening.ics")).content).events
    first, moved = entries
    assert (moved.start, moved["summary"]) == (datetime(2031, 3, 29, 17, tzinfo=UTC), "Salt; and, marrow")
    assert (first["uid"], first["sequence"] < moved["sequence"]) == (moved["uid"], True)
    assert not any(b"next evening" in text for text in archive_of(table).values())
