"""Has each campaign's commissioned pictures made, one at a time, off the path of every roll."""

import asyncio
from io import BytesIO

from domain.core.cast import CHARACTERS
from domain.core.commands import Command
from domain.core.engine import Refusal
from domain.tools.art import COMMISSIONS, Commission, FailCommission, OfferArt
from projections.censor import Censor
from services.commands.gateway import Gateway
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.media import Painter, ServiceFailed
from services.runtime.open_campaigns import Listener, OpenCampaigns
from services.runtime.redrawing import redrawn
from services.site.portraits import cropped
from services.store.portrait_files import keep_jpeg
from services.store.restored import was_left_waiting

_STYLE = "An illustration for a tabletop role-playing game, with no lettering."


def prompt_for(commission: Commission, campaign: Campaign) -> str:
    """From the asker's words and the public game, so that no secret leaves the host."""
    game, words = campaign.public_game(), Censor(campaign.game)(commission.words)
    if who := game[CHARACTERS].get(commission.sitter.id) if commission.sitter else None:
        return " ".join(filter(None, [_STYLE, f"A portrait of {who}.", campaign.system.likeness(game, who), words]))
    return f"{_STYLE} {words}"


class PaintingJob(Listener):
    """One that a crash cuts short is taken up when its campaign is next opened."""

    def __init__(self, campaigns: OpenCampaigns, painter: Painter) -> None:
        self._campaigns, self._painter = campaigns, painter
        self.tasks: dict[str, asyncio.Task[None]] = {}

    def wake(self, slug: str) -> None:
        if slug not in self.tasks and (campaign := self._campaigns.if_open(slug)) and campaign.game[COMMISSIONS]:
            self.tasks[slug] = asyncio.create_task(self._attend(slug))

    async def _attend(self, slug: str) -> None:
        locks, name = self._campaigns.database.locks, f"painting {slug}"
        try:
            if await asyncio.to_thread(locks.take, name):
                try:
                    while waiting := await self._campaigns.visit(slug, lambda c: c.ledger.catch_up().game[COMMISSIONS]):
                        await self._fulfil(slug, *list(waiting.items())[-1])
                finally:
                    locks.release(name)
        except Exception as error:
            explain(error, slug)
        finally:
            del self.tasks[slug]

    async def _fulfil(self, slug: str, number: int, commission: Commission) -> None:
        def prompt(campaign: Campaign) -> str:
            if was_left_waiting(campaign.store, number):
                raise Refusal("It was still waiting when the campaign was backed up. Ask for it again.")
            return prompt_for(commission, campaign)

        def kept(campaign: Campaign) -> str:
            jpeg = redrawn(BytesIO(picture))
            return keep_jpeg(campaign.store, cropped(jpeg)[0] if commission.sitter else jpeg)

        ending: Command
        try:
            picture = await self._painter.paint(await self._campaigns.visit(slug, prompt))
            ending = OfferArt(commission=commission, digest=await self._campaigns.visit(slug, kept), number=number)
        except (ServiceFailed, Refusal) as failure:
            ending = FailCommission(number=number, cause=str(failure))
        await self._campaigns.in_turn(slug, lambda c: Gateway(c).require(c.system_principal, ending))
