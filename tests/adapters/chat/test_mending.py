"""The bot edits its own cards when words on them are taken back."""

import threading
from functools import partial

import pytest

from services.chat import console
from services.delivery import mending
from services.panels.answering import answer_to
from services.registry import open_alone
from services.runtime.workers import WorkerProcesses
from services.store.ledger import Ledger, heads
from tests.support.arena import ghost_of_zanzibar, run_the_jobs
from tests.support.discord_server import discord_server
from tests.support.either_chat import OnDiscord, OnFluxer
from tests.support.fluxer_server import fluxer_server, until


@pytest.mark.parametrize(
    ("command", "values"), [("strike text", {"text": "Mill Lane"}), ("journal remove", {"entry": "Home"})]
)
async def test_a_posted_card_loses_the_words_that_are_taken_back(chat, command, values):
    await chat.give("Wren", "journal add", text="She lives in Mill Lane", title="Home")
    await chat.give("Odo", "dice", expression="d6")
    assert "Mill Lane" in chat.text(4)
    await chat.give("st", command, **values)
    await chat.settle()
    assert "Mill Lane" not in chat.text(4)


@pytest.fixture
def slow_search(monkeypatch):
    """The search for the cards to mend takes until `may_end` is set, as if the record were years long."""
    search = Ledger.holding_words

    def held(*arguments):
        held.has_begun.set()
        assert held.may_end.wait(60)
        return search(*arguments)

    held.has_begun, held.may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(Ledger, "holding_words", held)
    yield held
    held.may_end.set()


async def give_without_waiting(chat, line):
    server = chat.server
    answer = await answer_to(server.campaigns, server.campaign.slug, "st", lambda each: console.speak(each, line))
    return answer.action.number


async def test_a_roll_is_posted_while_the_cards_to_mend_are_sought_and_a_second_strike_is_not_lost(chat, slow_search):
    await chat.give("Wren", "journal add", text="She lives in Mill Lane", title="Home")
    await chat.give("Wren", "journal add", text="Her aunt is Agnes", title="Kin")
    await give_without_waiting(chat, "st: strike text Mill Lane")
    await until(slow_search.has_begun.is_set)
    await give_without_waiting(chat, "st: strike text Agnes")
    roll = await give_without_waiting(chat, "Bran: dice d6")
    await until(lambda: any(each.startswith(f"#{roll}") for each in chat.footers()))
    slow_search.may_end.set()
    await until(lambda: "Mill Lane" not in chat.text(4) and "Agnes" not in chat.text(5))


async def test_mending_that_a_stop_cut_short_is_taken_up_with_no_further_action(chat, slow_search):
    await chat.give("Wren", "journal add", text="She lives in Mill Lane", title="Home")
    await give_without_waiting(chat, "st: strike text Mill Lane")
    await until(slow_search.has_begun.is_set)
    await chat.bot.chat.outbox.stop(patience=0)
    slow_search.may_end.set()
    assert "Mill Lane" in chat.text(4)
    await chat.bot.chat.resume()
    await until(lambda: "Mill Lane" not in chat.text(4))


async def test_a_long_record_is_searched_by_a_worker(chat, slow_search, monkeypatch, tmp_path):
    monkeypatch.setattr(mending, "READ_IN_A_MOMENT", 0)
    monkeypatch.setattr(chat.server.campaign.workers, "run", WorkerProcesses(partial(open_alone, "", tmp_path)).run)
    await chat.give("Wren", "journal add", text="She lives in Mill Lane", title="Home")
    await give_without_waiting(chat, "st: strike text Mill Lane")
    await until(lambda: "Mill Lane" not in chat.text(4))
    assert not slow_search.has_begun.is_set()


@pytest.mark.parametrize(("serve", "face"), [(discord_server, OnDiscord), (fluxer_server, OnFluxer)])
async def test_a_ghost_that_is_struck_in_its_own_campaign_leaves_the_challengers_cards(database, serve, face, tmp_path):
    home = ghost_of_zanzibar(database)
    async with serve(database) as server:
        chat = face(server)
        await server.bind(system="crawler")
        for line in ("create Mara", "feature arena on", "duel Zanzibar", "arena strike aim"):
            await give_without_waiting(chat, f"st: {line}")
            await chat.settle()
        footers = chat.footers()
        assert ["Zanzibar" in chat.text(number) for number in (3, 4)] == [True, True]
        home.st("strike text Zanzibar")
        run_the_jobs(home.campaigns, "home", tmp_path)
        await server.campaigns.learn(heads(database))
        await until(lambda: "Zanzibar" not in chat.text(3) + chat.text(4))
        assert ("against ███" in chat.text(3), chat.footers()) == (True, footers)
