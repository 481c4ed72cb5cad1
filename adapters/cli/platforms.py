"""The chat platforms, as `setup` and `doctor` see them. Their libraries load late, to spare other commands."""

import asyncio
from collections.abc import Callable, Sequence

from domain.core.engine import Refusal
from services.chat.checkup import Checkup
from services.chat.live_trial import Finding
from services.delivery.bindings import Channel
from services.registry import SYSTEMS
from services.runtime.settings import Settings

PLATFORMS = ("discord", "fluxer")


def where_to_get_a_token(platform: str) -> str:
    from adapters.discord import checks as discord
    from adapters.fluxer import checks as fluxer

    return discord.WHERE if platform == "discord" else fluxer.WHERE


def check_token(platform: str, token: str, settings: Settings, channels: Sequence[Channel] = ()) -> Checkup:
    from adapters.discord import checks as discord
    from adapters.fluxer import checks as fluxer

    if not (token.isascii() and token.isprintable() and token.split() == [token]):
        raise Refusal("A token is one word of plain letters, digits and signs. Copy it again.")
    if platform == "discord":
        return asyncio.run(discord.check(token, channels))
    return asyncio.run(fluxer.check(token, settings.fluxer_api, channels))


def try_channel(platform: str, token: str, settings: Settings, place: str, ask: Callable[[str], None]) -> list[Finding]:
    from adapters.discord.trial import try_discord
    from adapters.fluxer.trial import try_fluxer

    if platform == "discord":
        return asyncio.run(try_discord(token, place, SYSTEMS.default, ask))
    return asyncio.run(try_fluxer(token, settings.fluxer_api, place, ask))
