"""`make eval`: puts each case to the model that the KODRANNI_AI_* settings name, in a campaign made for the purpose."""

import argparse
import asyncio
import random
import re
import statistics
import tempfile
import time
import tomllib
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from adapters.model.addresses import language_model_in
from adapters.model.hosted import HostedModel
from domain.core.requests import waiting
from services.assistant.job import AssistantJob
from services.assistant.turn import Limits
from services.chat import console
from services.commands.grammar import spell
from services.demo import open_demo
from services.registry import SYSTEMS
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import read_settings
from services.store.sqlite import open_sqlite

HERE = Path(__file__).parent


class Result(NamedTuple):
    case: dict
    reply: object
    orders: list[str]
    applies: bool
    prose: str
    seconds: float

    @property
    def has_the_move(self):
        return self.reply.move == self.case["move"]

    @property
    def is_right(self):
        """The move, and for a draft or a suggested roll, exactly the orders that the case expects."""
        wanted = self.case.get("orders", [])
        fit = len(wanted) == len(self.orders) and all(re.search(w, "\n".join(self.orders), re.I) for w in wanted)
        return self.has_the_move and (fit or not wanted)

    @property
    def contradicts(self):
        return bool(self.prose and "never" in self.case and re.search(self.case["never"], self.prose, re.I))

    @property
    def has_the_fact(self):
        return bool(re.search(self.case["says"], self.prose, re.I))


def say(campaign, line):
    answer = console.speak(campaign, line)
    assert not answer.objection, f"{line}: {answer.objection}"
    return answer.action


async def put(case, campaign, job):
    """Each draft is approved to see that it applies, and then taken back, so that no case sees another's."""
    started, prompt = time.monotonic(), say(campaign, f"{case.get('who', 'st')}: ai {case['say']}")
    reply = (await job.reply_to(campaign.slug, prompt.number)).lead.reply
    seconds, requests = time.monotonic() - started, waiting(campaign.game)
    orders = [*(requests[number].wanted for number in reply.stored), *reply.suggestions]
    spelt = [spell(each, campaign.system.catalogue, campaign.context(campaign.storyteller)) for each in orders]
    approvals = [console.speak(campaign, f"st: approve {str(n).replace('-', 's')}").action for n in reply.stored]
    for approval in filter(None, reversed(approvals)):
        say(campaign, f"st: revert {str(approval.number).replace('-', 's')}")
    for number in waiting(campaign.game):
        say(campaign, f"st: deny {str(number).replace('-', 's')}")
    prose = reply.prose or " ".join(each.values.get("text", "") for each in orders).strip()
    return Result(case, reply, spelt, bool(approvals) and all(approvals), prose, seconds)


async def play(case, model, limits):
    """In a campaign of its own, since a game master's move applies at once."""
    with scratch_campaigns(random.Random(1)) as campaigns:
        campaign = open_demo(campaigns, SYSTEMS[case["game"]])
        for line in ("settings ai:solo", *case.get("after", ())):
            console.speak(campaign, f"st: {line}")
        started, prompt = time.monotonic(), say(campaign, f"st: do {case['say']}")
        reply = (await AssistantJob(campaigns, model, limits).reply_to(campaign.slug, prompt.number)).lead.reply
        return Result(case, reply, [], applies=False, prose=reply.prose, seconds=time.monotonic() - started)


@contextmanager
def scratch_campaigns(chance):
    with tempfile.TemporaryDirectory() as home, closing(open_sqlite(Path(home, "eval.sqlite3"))) as database:
        campaigns = OpenCampaigns(database, SYSTEMS, lambda sides: chance.randint(1, sides))
        campaigns.has_model = True
        yield campaigns


def share(label, results, holds):
    count = sum(map(bool, map(holds, results)))
    print(f"{label}: {count} of {len(results)}" + (f" ({count / len(results):.0%})" if results else ""))


def report(results):
    drafted = [each for each in results if (each.reply.stored or each.reply.refusal) and "game" not in each.case]
    written = [each for each in results if each.has_the_move and "says" in each.case]
    share("Right move", results, lambda each: each.has_the_move)
    share("Right ruling, in every field that is checked", results, lambda each: each.is_right)
    share("Drafts that apply", drafted, lambda each: each.applies)
    share("Prose that has the fact asked for", written, lambda each: each.has_the_fact)
    share("Prose that contradicts the facts", written, lambda each: each.contradicts)
    share("Prose dropped for an invented number", written, lambda each: each.reply.is_prose_dropped)
    share("The model failed", results, lambda each: each.reply.failure)
    seconds = [each.seconds for each in results]
    print(f"Seconds for a turn: median {statistics.median(seconds):.1f}, slowest {max(seconds):.1f}")


async def evaluate(cases, campaigns, model, limits):
    campaign, job, results = open_demo(campaigns), AssistantJob(campaigns, model, limits), []
    for line in (HERE / "story.txt").read_text(encoding="utf-8").splitlines():
        say(campaign, line)
    for case in cases:
        results.append(result := await (play(case, model, limits) if "game" in case else put(case, campaign, job)))
        said = result.prose or "; ".join(result.orders) or result.reply.refusal or result.reply.failure or ""
        print(f"{'ok   ' if result.is_right else 'WRONG'} {case['say']} → {result.reply.move}: {said}", flush=True)
    report(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=("test", "tuning"), default="test")
    parser.add_argument("--move", default="", help="Only the cases whose move has this in its name.")
    arguments, settings = parser.parse_args(), read_settings()
    if not settings.ai_model:
        parser.error("Name a model, in KODRANNI_AI_MODEL.")
    by_move = tomllib.loads((HERE / f"{arguments.set}.toml").read_text(encoding="utf-8"))
    cases = [case | {"move": move} for move, own in by_move.items() if arguments.move in move for case in own]
    model, limits = HostedModel(language_model_in(settings)), Limits(settings.ai_seconds, 10**9)
    with scratch_campaigns(random.Random(1)) as campaigns:
        asyncio.run(evaluate(cases, campaigns, model, limits))


main()
