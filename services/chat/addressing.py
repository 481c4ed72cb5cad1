"""The AI is silent unless it is addressed: by its command, by an @ and its name, or by a mention of the bot."""

import re

from domain.core.campaign import PREFERENCES, AiMode
from domain.tools.ai.commands import AskTheAi
from services.delivery.bindings import Binding
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns


async def line_for_the_ai(campaigns: OpenCampaigns, binding: Binding | None, text: str, bot: object) -> str | None:
    """Only a message that starts so counts, as one may speak of the bot without speaking to it."""
    named = re.sub(rf"^\s*<@!?{re.escape(str(bot))}>", f"@{AskTheAi.name} ", text)
    if not (binding and (found := re.fullmatch(r"\s*(@\w+)\b[,:\s]*(\S.*)", named, re.DOTALL))):
        return None

    def line(campaign: Campaign) -> str | None:
        catalogue = campaign.system.catalogue
        # A game whose own voice answers when there is no model has its own form of the command.
        is_mute = campaign.game[PREFERENCES].ai is AiMode.OFF and catalogue.get(AskTheAi.name) is AskTheAi
        return None if is_mute else catalogue.addressed(f"{found[1]} {found[2]}")

    return await campaigns.visit(binding.slug, line)
