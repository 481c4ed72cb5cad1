"""`kodranni`, with discord.py pointed at a stand-in and no rate limit: python -m tests.support.launch URL serve …"""

import sys

from adapters.cli.main import main
from adapters.fluxer import bot, limits
from services.runtime import open_campaigns, rate_limit
from tests.support.redirect import point_discord_at

point_discord_at(sys.argv.pop(1))
open_campaigns.RateLimit = lambda: rate_limit.RateLimit(burst=1_000_000_000, double_tap=0)
bot.Limits = lambda: limits.Limits(window=0.01)
main()
