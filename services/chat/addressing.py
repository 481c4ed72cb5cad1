"""The AI is silent unless it is addressed: by `ai`, by `@ai`, or by a mention of the bot."""

import re

from domain.table.campaign import PREFERENCES, AiMode
from domain.tools.ai_commands import AskTheAi
from services.delivery.bindings import Binding
from services.runtime.open_campaigns import OpenCampaigns


async def line_for_the_ai(campaigns: OpenCampaigns, binding: Binding | None, text: str, bot: object) -> str | None:
    """Only a message that starts so counts, as one may speak of the bot without speaking to it."""
    found = re.fullmatch(rf"\s*(?:@ai\b|<@!?{re.escape(str(bot))}>)[,:\s]*(\S.*)", text, re.IGNORECASE | re.DOTALL)
    if not (found and binding):
        return None
    mode = await campaigns.visit(binding.slug, lambda campaign: campaign.game[PREFERENCES].ai)
    return None if mode is AiMode.OFF else f"{AskTheAi.name} {found[1]}"
