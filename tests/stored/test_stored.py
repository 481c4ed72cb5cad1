"""What any release stored opens, whole, in this one. The folders beside this file are never changed.

`as_read` holds what the release that stored a set made of it: every card, the book, the story of each figure on a
sheet, and the snapshot at the end of each game session. `reverts` is long random play, with deep and chained reverts.
`speech` has no rolls, only words that the first release sealed into the record.
"""

import gzip
import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from domain.core import actions
from domain.core.asks import Asked
from domain.core.cast import CHARACTERS
from domain.core.engine import Collection
from domain.core.engine.rulebook import Rulebook
from domain.core.requests import Requested, waiting
from domain.core.revert import REVERTED
from domain.games.chrysalis.overruling import OVERRULED, Overruled
from domain.games.kodranni.rolls.roll_record import Rolled
from domain.games.kodranni.rolls.tide import TideMoved, TideOpened
from domain.games.kodranni.weighing.claims import ClaimSpoken
from domain.games.kodranni.weighing.stages import PassageWritten
from domain.tools.turns.order import ORDER_CARD, TURN_CARD, TurnOrderSet
from projections.censor import BAR
from projections.story.book import book
from projections.story.markdown import plain
from services.api.reports import action_report
from services.jobs.backup import restore
from services.registry import SYSTEMS
from services.site.archiving import archive_files
from services.site.edition import Edition
from services.store import checkpoints
from services.store.ledger import Ledger, stored_rows
from services.store.sqlite import open_sqlite
from tests.support.table import campaigns_on, verified

HERE = Path(__file__).parent
BACKUPS = sorted(HERE.glob("*/*.kodranni"))
REWORDED = Rolled | TideOpened | ClaimSpoken | PassageWritten
WORDED_ANEW = {
    r"Closed at \d+ of \d+\.": "",
    r" \(had \d+, has \d+\)": "",
    r"(A new quest, for \d+ gold)(?! in all)": r"\1 in all",
    r"((?:gains|gives up) .*?) ×\d+": r"\1",
    r", and now has \d+": "",
    "A new quest:": "Taken on:",
    r"NPC discovered: (.*?)\.?\n": r"You meet \1.\n",
}
TALLY = Collection("tally", int, int, 0)


def name_of(backup):
    return f"{backup.parent.name}-{backup.stem}"


def from_its_backup(backup, file):
    database = open_sqlite(file)
    restore(database, backup, SYSTEMS)
    return database


def from_its_database(backup, file):
    file.write_bytes(gzip.decompress(backup.with_name("kodranni.sqlite3.gz").read_bytes()))
    return open_sqlite(file)


@pytest.fixture(params=BACKUPS, ids=name_of)
def backup(request):
    return request.param


@pytest.fixture
def campaign(backup, tmp_path):
    with closing(from_its_database(backup, tmp_path / "kodranni.sqlite3")) as database:
        yield campaigns_on(database).open(backup.stem)


@pytest.fixture
def as_read(backup):
    return json.loads(gzip.decompress((HERE / "as_read" / f"{name_of(backup)}.json.gz").read_bytes()))


def holds(now, then):
    """A later release may add keys, and nothing else."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_a_stored_campaign_opens_whole_from_its_database_and_its_backup(campaign, backup, tmp_path):
    database = campaign.store.database
    verified(database, campaign.slug)
    for (_, row), (_, action) in zip(stored_rows(database, campaign.slug), campaign.ledger.read(), strict=True):
        for now, then in zip(action.model_dump(mode="json")["events"], json.loads(row)["events"], strict=True):
            # An event that is upcast, or that holds one, is held to its card below.
            assert holds(now, then) or re.findall("'topic': '.*?'", str(now)) != re.findall("'topic': '.*?'", str(then))
    snapshot = json.loads(dict(archive_files(campaign))["campaign.json"])
    assert holds(snapshot, json.loads(backup.with_suffix(".json").read_bytes()))
    assert "Wren" in campaign.people.names().values()
    with closing(from_its_backup(backup, tmp_path / "restored.sqlite3")) as restored:
        assert campaigns_on(restored).open(campaign.slug).game == campaign.game


def facts_in(text):
    """Its numbers and its names, in whatever sentences."""
    return set(re.findall(r"\d+|(?<=[^\n.:] )[A-ZÍ]\w+", text))


def is_told_otherwise_now(action, game):
    """These say how an overruled roll was ruled, what a waiting request would now do, and how the turns now stand."""
    is_overruled = action.number in game[OVERRULED] or isinstance(action.lead, Overruled)
    return (
        is_overruled
        or action.number in waiting(game)
        or (isinstance(action.lead, TurnOrderSet) and action.number in (game[ORDER_CARD], game[TURN_CARD]))
    )


def test_its_cards_say_what_they_said(campaign, as_read):
    for (_, action), then in zip(campaign.ledger.read(), as_read["cards"], strict=True):
        # A turn order now marks who has left play, and a request names the member who has no character yet.
        now = action_report(action, campaign.card_in_full(action)).text
        now = now if " (out)" in then else now.replace(" (out)", "")
        then, now = (
            each.replace("Messages already in chat stay.", "The bot mends its own cards.") for each in (then, now)
        )
        for old, new in WORDED_ANEW.items():
            then, now = (re.sub(old, new, each) for each in (then, now))
        then, now = (re.sub(r"^A ([\w ]+) is written", r"A new \1", each) for each in (then, now))
        then, now = (re.sub(r"^[\w ]+ is (removed|admitted)", r"A member is \1", each) for each in (then, now))
        then, now = (re.sub(r"[\w ]+ now plays ([^.]+)\.", r"\1 has a new player.", each) for each in (then, now))
        if then.startswith("A player asks"):
            then = then.replace("A player", campaign.people.names()[action.lead.member], 1)
        if is_told_otherwise_now(action, campaign.game) or "(taken out)" in now:
            assert now.splitlines()[-1] == then.splitlines()[-1]
        elif then.startswith("The town above"):
            # Its prices have moved to its buttons.
            said = now + str([each.label for each in campaign.card_in_full(action).all_buttons])
            assert [name for name in re.findall(r"(?m)^([\w ]+): \d+ gold", then) if name not in said] == []
        elif isinstance(action.lead, Requested | Asked):
            # These have gained lines, and no longer wait for someone who has left play.
            said = then.partition("Waiting for:")[0]
            assert (now.splitlines()[0], facts_in(said) - facts_in(now)) == (then.splitlines()[0], set())
        elif isinstance(action.lead, REWORDED) or any(isinstance(each, TideMoved) for each in action.events):
            # They now say who wins, where they gave a signed margin, and a Tide's sides go by name.
            assert [fact for fact in facts_in(then.replace("Margin: 0", "")) if fact not in now] == []
            assert now.splitlines()[-1] == then.splitlines()[-1]
        else:
            assert now == then


def words_of(markdown):
    return " ".join(re.findall(r"[^\W_]+", markdown.casefold()))


def test_its_story_is_told_as_it_was(campaign, as_read):
    chronicle = campaign.chronicle(campaign.history())
    then, now = as_read["book"].splitlines(), words_of("".join(book(chronicle)))
    figures = {str(who): chronicle.makings(who) for who in campaign.game[CHARACTERS]}
    # A reopened quest is no longer told as done, nor an overruled roll as it fell.
    corrected = [*(plain(each.rolled.told()) for each in campaign.game[OVERRULED].values()), "is done.", "So ruled"]
    # The book is laid out otherwise now, leaves out the set-up, and words a Tide's ending and a day's heading anew.
    corrected += ["enters the story", "falls to", "rises to", "Closed at", "Side B", "## Of late", "Ruler’s seat"]
    assert [line for line in then if not any(part in line for part in corrected) and words_of(line) not in now] == []
    for who, made in as_read["figures"].items():
        assert figures[who].keys() == made.keys()
        for figure, changes in made.items():
            for change, was in zip(figures[who][figure].changes, changes, strict=True):
                # A strike now also finds its words across a comma.
                told = [old if BAR in str(new) else new for new, old in zip(change, was, strict=True)]
                told[2], was[2] = (
                    re.sub(r" \(had \d+, has \d+\)| ×\d+|, and now has \d+", "", each) for each in (told[2], was[2])
                )
                if figure == "Standing":
                    # It names the axes, and one that was renamed by a reverted action now never bore that name.
                    told[3], was[3] = (re.sub(r" in [^,]*", "", value) for value in (told[3], was[3]))
                assert told == was
    endings = [each.model_dump(mode="json") for each in Edition(campaign).snapshots_from(1)]
    assert holds(endings, as_read["sessions"])


def replayed(campaign, rulebook):
    campaign.store.take(checkpoints.CHECKPOINTS, "")
    return Ledger(campaign.store.database, campaign.slug, rulebook).view.game


def test_it_opens_to_the_same_game_though_revert_no_longer_reaches_as_far(campaign, monkeypatch):
    monkeypatch.setattr(actions, "REVERT_REACH", 5)
    game = replayed(campaign, campaign.system.rulebook)
    assert (game, len(game.revertible) <= 10) == (campaign.game, True)


@pytest.mark.parametrize(
    "backup", [each for each in BACKUPS if each.stem == "kodranni" and each.parent.name != "speech"], ids=name_of
)
def test_it_opens_to_the_same_game_though_a_roll_now_keeps_a_tally(campaign, monkeypatch):
    def evolve(roll, game, as_released=Rolled.evolve):
        as_released(roll, game)
        game[TALLY][0] += 1

    monkeypatch.setattr(Rolled, "evolve", evolve)
    rules = campaign.system.rulebook
    game = replayed(campaign, Rulebook([*rules.collections.values(), *rules.events.values(), TALLY]))
    standing = (action for _, action in campaign.ledger.read() if action.number not in game[REVERTED])
    assert game.collections.pop((TALLY.name, 0)) == {
        0: sum(isinstance(e, Rolled) for each in standing for e in each.events)
    }
    assert game == campaign.game


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_kind_of_event_is_in_a_stored_campaign(system):
    lines = (
        line for each in BACKUPS if each.stem == system for line in gzip.decompress(each.read_bytes()).splitlines()
    )
    stored = {topic for line in lines for topic in re.findall(r'"topic":"([\w.-]+)"', line.decode())}
    missing = SYSTEMS[system].rulebook.events.keys() - stored
    assert not missing, f"Play {sorted(missing)} in tests/stored/, and run its make.py."
