"""What the AI is sent, in a short campaign and in a long one."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.campaigns import SLUG, give, long_campaign, new_campaign, play
from benchmarks.measure import Result, seconds
from domain.tools.ai.turns import Failure
from services.assistant.job import AssistantJob
from services.assistant.model import Completion, ModelFailed, Prompt
from services.assistant.turn import Limits
from services.registry import SYSTEMS
from services.runtime.open_campaigns import OpenCampaigns
from services.store.sqlite import open_sqlite

WORDS = "when did the Wolf last meet the Margrave?"
"""One name is on thousands of cards. The other is on none, so the whole record is searched."""


class Measuring:
    def __init__(self) -> None:
        self.size = 0

    async def complete(self, prompt: Prompt) -> Completion:
        self.size = prompt.size
        raise ModelFailed(Failure.NONSENSE)


def _sizes(file: Path) -> Iterator[tuple[str, int, float]]:
    with closing(open_sqlite(file)) as database:
        campaigns, model = OpenCampaigns(database, SYSTEMS), Measuring()
        campaigns.has_model = True
        campaign, job = campaigns.open(SLUG), AssistantJob(campaigns, model, Limits())
        campaign.history()
        give(campaign, "settings", ai="copilot")
        for name in (name for name, move in campaign.system.moves.items() if move.for_storyteller):
            model.size = 0
            give(campaign, "ai", text=WORDS, **{"ai-move": name})
            taken = seconds(lambda: asyncio.run(job.take_turns(SLUG)))
            yield name, model.size, taken


def prompts(home: Path) -> Iterator[Result]:
    with closing(open_sqlite(short := home / "prompts" / "short.sqlite3")) as database:
        play(new_campaign(database), 1000, sessions=1)
    long = Path(shutil.copy(long_campaign(home), short.with_name("long.sqlite3")))
    pairs = [(few, many) for few, many in zip(_sizes(short), _sizes(long), strict=True) if few[1]]
    (name, few, _), (_, many, _) = max(pairs, key=lambda pair: pair[1][1] / pair[0][1])
    slowest = max(many[2] for _, many in pairs)
    detail = f"“{name}”: {many:,} characters against {few:,}. The slowest prompt took {slowest:.1f} s to build."
    yield Result("The prompt that grows most, at 100,000 events against 1,000", many / few, "×", 1.2, detail)
