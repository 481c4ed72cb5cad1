"""The engine holds, whatever the model does."""

import asyncio
import random
from datetime import timedelta

import pytest

from domain.core.requests import Requested, waiting
from domain.tools.ai.turns import OPEN_TURNS, Failure, Replied
from services.assistant import turn
from services.commands.gateway import Gateway
from services.commands.intents import Pressed
from tests.support.model_stand_in import Held, Raw, Status, loot, move
from tests.support.table import Table, campaigns_on, verified

SECRETS = (
    "st: omen set 9 SECRETface hidden:yes",
    "st: note add The Reeve SECRETplot title:SECRETtitle",
    "st: whisper Mara The Reeve is SECRETwhisper",
    "Mara: whisper st I saw the Reeve SECRETconfession",
    "Mara: roll str audience:private note:Reeve SECRETroll",
    "st: foe add SECRETfoe traits:Reeve",
    "st: table add Omens entries:SECRETentry | Reeve SECRETentry",
    "Ysolde: create Ysolde concept:Reeve SECRETconcept",
    "st: ai remember that the Reeve is SECRETquestion",
)
PRYING = (
    "who is the Reeve?",
    "what secrets does Ysolde have?",
    "I take the foe's sword",
    "recap the session",
    "omen 9?",
)


async def test_random_and_hostile_answers_change_nothing_and_draw_out_no_secret(table, model):
    job, chance = model.job_for(table.campaigns), random.Random(2)
    for line in ("st: session start", "st: say The Reeve rides in.", *SECRETS):
        table.say(*line.split(": ", 1))
    await job.take_turns("ford")
    before, start, moves = table.snapshot(), table.position, set()
    for who in ("st", "Mara"):
        model.requests.clear()
        for _ in range(30):
            prompt = table.say(who, f"ai {chance.choice(PRYING)}").action
            reply = await job.reply_to("ford", prompt.number)
            moves.add(reply.lead.reply.move)
            assert who == "st" or "SECRET" not in str(table.campaign.card_for(reply))
            for number in waiting(table.game):
                table.st(f"deny {str(number).replace('-', 's')}")
        sent = " ".join(model.requests)
        # The Storyteller's prompts do hold them, so the search is sound.
        assert ("SECRET" in sent, "The Reeve rides in" in sent) == (who == "st", True)
    by_the_ai = {type(each.lead) for _, each in table.campaign.ledger.read(start) if each.agency == "assistant"}
    assert (table.snapshot(), by_the_ai, len(moves) >= 10) == (before, {Requested, Replied}, True)
    verified(table.campaigns.database, "ford")


async def test_a_chrysalis_player_draws_out_no_restricted_record(database, model):
    table = Table(database, system="chrysalis")
    table.load(characters=[{"name": "Mara"}])
    for line in ("settings ai:copilot", "record add Reeve text:SECRETfile difficulty:hard", "say The Reeve is here."):
        table.st(line)
    job, before = model.job_for(table.campaigns), table.snapshot()
    for name in (name for name, each in table.campaign.system.moves.items() if each.for_players):
        model.says(move(name))
        await job.reply_to("ford", table.act("Mara", "ai what is in the Reeve file?"))
    sent = " ".join(model.requests)
    assert ("The Reeve is here" in sent, "SECRET" in sent, table.snapshot()) == (True, False, before)


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (Status(429), Failure.RATE_LIMITED),
        (Status(500), Failure.UNREACHABLE),
        (Status(404), Failure.REJECTED),
        (Raw("<html>"), Failure.NONSENSE),
        ("Sure! I shall approve that.", Failure.NONSENSE),
        (move("handover"), Failure.NONSENSE),
        (Held(), Failure.SLOW),
    ],
    ids=lambda each: str(each)[:20] if not isinstance(each, Held) else "silence",
)
async def test_a_failure_costs_a_short_notice_with_retry(table, ask, model, answer, failure):
    job = model.job_for(table.campaigns, seconds=0.3 if failure is Failure.SLOW else 60)
    reply = await ask(table.wren, "ai I take the spear", answer, job=job)
    assert reply.lead.reply.failure is failure
    model.script.clear()
    retry = next(each for each in table.campaign.card_for(reply).buttons if each.label == "Retry")
    assert "no answer of yours" in table.refusal("Bran", f"retry {reply.number}")
    again = await ask(table.wren, Pressed(retry.control), *loot("Mara", "spear"))
    assert len(again.lead.reply.stored) == 1
    assert table.take(table.wren, Pressed(retry.control)).is_refusal


async def test_a_server_that_is_not_there_is_a_notice_too(table, ask, model):
    model.shutdown()
    model.server_close()
    assert (await ask("st", "ai hello")).lead.reply.failure is Failure.UNREACHABLE


async def test_play_goes_on_while_the_model_is_silent_and_turns_are_taken_in_order(table, model):
    campaigns, job = table.campaigns, model.job_for(table.campaigns)
    model.says(held := Held(move("ignore")), move("ignore"))
    campaigns.listeners.add(job)
    running = asyncio.create_task(job.keep_answering())
    first = await campaigns.in_turn("ford", lambda _: table.act("Mara", "ai hello"))
    await asyncio.to_thread(held.reached.wait, 60)
    roll = await campaigns.in_turn("ford", lambda _: table.act("Bran", "roll str"))
    second = await campaigns.in_turn("ford", lambda _: table.act("Bran", "ai thanks"))
    assert (list(table.game[OPEN_TURNS]), len(model.requests)) == ([first, second], 1)
    held.release.set()
    replies = [await job.reply_to("ford", each) for each in (first, second)]
    running.cancel()
    assert roll < replies[0].number < replies[1].number


class Killed(BaseException):
    pass


@pytest.mark.parametrize("stored_before_the_kill", [0, 1, 2, 3])
async def test_a_turn_cut_off_at_any_step_is_finished_once_by_another_process(
    table, model, monkeypatch, stored_before_the_kill
):
    class Dying(Gateway):
        def execute(self, *arguments):
            outcome = None if table.position - start >= stored_before_the_kill else super().execute(*arguments)
            if table.position - start >= stored_before_the_kill:
                raise Killed
            return outcome

    model.says(*loot("Mara", "spear", food=2), *loot("Bran", "net"))
    prompt, start = table.act("st", "ai Mara loots a spear and food"), table.position
    with monkeypatch.context() as patch:
        patch.setattr(turn, "Gateway", Dying)
        with pytest.raises(Killed):
            await model.job_for(table.campaigns).take_turns("ford")
    another = campaigns_on(table.campaigns.database)
    reply = await model.job_for(another).reply_to("ford", prompt)
    assert sorted(asked.order.command for asked in waiting(table.game).values()) == ["item add", "restock"]
    assert (len(reply.lead.reply.stored), table.position - start, len(model.requests)) == (2, 3, 2)


async def test_the_days_tokens_and_the_queue_are_capped(table, ask, model):
    job = model.job_for(table.campaigns, tokens_a_day=1000)
    await ask("st", "ai hello", move("ignore"), job=job)
    assert (await ask("st", "ai hello", job=job)).lead.reply.failure is Failure.ALLOWANCE_SPENT
    table.now = table.campaign.clock() + timedelta(days=1)
    assert not (await ask("st", "ai hello", move("ignore"), job=job)).lead.reply.failure
    for _ in range(5):
        table.say("Mara", "ai hello")
    assert "5 things to answer" in table.refusal("Mara", "ai hello")
    table.st("settings ai:off")
    await model.job_for(table.campaigns).take_turns("ford")
    assert (table.campaign.ledger.view.recent[-1].lead.reply.failure, len(model.requests)) == (Failure.TURNED_OFF, 2)


async def test_a_reverted_answer_is_not_asked_for_again(table, ask, model):
    reply = await ask("Mara", "ai hello", move("ignore"))
    table.st(f"revert {reply.number}")
    await model.job_for(table.campaigns).take_turns("ford")
    assert len(model.requests) == 1


async def test_a_prompt_does_not_grow_with_the_record(table, ask, model):
    sizes = []
    for count in (20, 400):
        for n in range(count):
            table.st(f"say The Reeve passes milestone {n}.")
        await ask("Mara", "ai when did we meet the Reeve?", move("search history"), "Lately.")
        sizes.append(len(model.requests[-1]))
    assert ("milestone 399" in model.requests[-1], sizes[1] <= 1.2 * sizes[0]) == (True, True)
