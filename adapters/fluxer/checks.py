"""Checks a token, and the bot's permissions in its channels, without joining the gateway."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from adapters.fluxer.addresses import discover
from adapters.fluxer.connection import Connection, Json, NoAnswer, Rejected, refused_token
from adapters.fluxer.limits import Limits
from adapters.fluxer.speakers import ADMINISTRATOR
from domain.core.engine import Refusal
from services.chat.checkup import Checkup
from services.delivery.bindings import Channel

WHERE = "In Fluxer’s user settings, create an application, and copy its bot’s token."

_ATTACH_FILES, _MANAGE_WEBHOOKS, _MANAGE_MESSAGES = 1 << 15, 1 << 29, 1 << 13
"""For pictures, voices, and deleting a secret that is typed in the open. They are asked for, and never required."""
_SEND_IN_THREADS = 1 << 38
_THREAD_PERMISSIONS = 1 << 34 | 1 << 35 | 1 << 36 | _SEND_IN_THREADS

PERMISSIONS = {
    "View Channel": 1 << 10,
    "Send Messages": 1 << 11,
    "Send Messages in Threads": _SEND_IN_THREADS,
    "Embed Links": 1 << 14,
    "Add Reactions": 1 << 6,
    "Read Message History": 1 << 16,
}


async def check(token: str, api_url: str | None, channels: Sequence[Channel]) -> Checkup:
    api, app = await discover(api_url)
    async with Connection(api, Limits(), lambda *event: None).without_gateway(token) as connection:
        try:
            me = await connection.call("GET", "/users/@me")
            lacking = {channel.id: await lacking_in(connection, me["id"], channel) for channel in channels}
        except Rejected:
            raise refused_token() from None
        except NoAnswer as error:
            advice = "Check this machine’s connection, and KODRANNI_FLUXER_API_URL if it is set."
            raise Refusal(f"Fluxer could not be reached ({error}). {advice}") from None
    wanted = sum(PERMISSIONS.values()) | _ATTACH_FILES | _MANAGE_WEBHOOKS | _MANAGE_MESSAGES
    invite = f"{app}/oauth2/authorize?client_id={me['id']}&scope=bot&permissions={wanted}"
    return Checkup(me["username"], invite, lacking)


async def lacking_in(connection: Connection, bot: str, channel: Channel) -> list[str]:
    server = channel.server
    try:
        place = await connection.call("GET", "/channels/{channel_id}", channel_id=channel.id)
        member = await connection.call("GET", "/guilds/{guild_id}/members/{user_id}", guild_id=server, user_id=bot)
        roles = await connection.call("GET", "/guilds/{guild_id}/roles", guild_id=server)
    except Rejected:
        return ["View Channel"]
    held = _bits(roles, [server, *member["roles"]], "permissions")
    if held & ADMINISTRATOR:
        return []
    # A channel's overwrites apply in turn: everyone's, then the roles' together, then the member's own.
    overwrites = place.get("permission_overwrites") or []
    for ids in ([server], member["roles"], [bot]):
        held = held & ~_bits(overwrites, ids, "deny") | _bits(overwrites, ids, "allow")
    if not any(int(role["permissions"]) & _THREAD_PERMISSIONS for role in roles):
        # A Fluxer without threads discards their permissions, so nobody could grant this one.
        held |= _SEND_IN_THREADS
    return [name for name, bit in PERMISSIONS.items() if not held & bit]


def _bits(entries: Sequence[Json], ids: Sequence[str], key: str) -> int:
    return reduce(or_, (int(each[key]) for each in entries if each["id"] in ids), 0)
