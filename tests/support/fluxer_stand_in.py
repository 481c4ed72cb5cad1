"""Fluxer's REST API and gateway on loopback, with its documented limits, and faults to order."""

import asyncio
import json
import re
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count
from time import monotonic

from aiohttp import web

from tests.support.fluxer_limits import breaches, files_shown
from tests.support.uploads import BODY, FILES, body_and_files

TOKEN = "a-good-token"
GUILD, CHANNEL, STORYTELLER_ROLE, MANAGER_ROLE = "100", "200", "300", "301"
BOT = {"id": "1", "username": "Kodranni", "bot": True}
SEND_MESSAGES_IN_THREADS = 1 << 38
ATTACH_FILES, MANAGE_MESSAGES, MANAGE_WEBHOOKS = 1 << 15, 1 << 13, 1 << 29
ALL_IT_NEEDS = 85056 | SEND_MESSAGES_IN_THREADS
ROLES = [
    {"id": STORYTELLER_ROLE, "name": "Storyteller", "permissions": "0"},
    {"id": MANAGER_ROLE, "name": "Managers", "permissions": "32"},
]
PER_TEN_SECONDS = {"create": 20, "update": 20, "delete": 20, "reactions": 30, "read": 100, "open": 40}
PER_TEN_SECONDS |= {"speak": 10, "reword": 5, "unsay": 5}


def error(status, code, **more):
    return web.json_response({"code": code, "message": code, **more}, status=status)


class StandIn:
    def __init__(self, window):
        self.window = window
        self.members, self.messages, self.nonces, self.parents = {BOT["id"]: {"user": BOT, "roles": []}}, {}, {}, {}
        self.refuses_direct_messages, self.faults, self.requests, self.throttled = set(), [], [], 0
        self.socket, self.session, self.events, self.identifies, self.connections = None, None, [], 0, 0
        self.overwrites, self.mischief, self.hanging, self.history_breaks_off = [], None, False, False
        self.permissions, self.blocked_phrases, self.breaches = ALL_IT_NEEDS | ATTACH_FILES, [], []
        self.forums, self.private, self.archived, self.locked = set(), set(), set(), set()
        self.audit_log, self.attachments, self.webhooks, self.shows_history = [], {}, {}, True
        self.endpoints = {"webapp": "https://web.fluxer.example"}
        self.accepts_resume, self.closes_with = True, None
        self._ids, self._allowance = count(1000), {}
        self.app = web.Application(middlewares=[self._gate])
        self.app.on_cleanup.append(self._fail_on_breaches)
        message, reaction = "/v1/channels/{c}/messages/{m}", "/v1/channels/{c}/messages/{m}/reactions/{emoji}"
        self.app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/.well-known/fluxer", self._discovery),
                web.get("/v1/gateway/bot", self._gateway_url),
                web.get("/v1/users/@me", self._me),
                web.get("/v1/guilds/{g}", self._guild),
                web.get("/v1/guilds/{g}/roles", self._roles),
                web.get("/v1/guilds/{g}/members/{u}", self._member),
                web.get("/v1/channels/{c}", self._channel),
                web.patch("/v1/channels/{c}", self._unarchive),
                web.post("/v1/users/@me/channels", self._open_direct, name="open"),
                web.post("/v1/channels/{c}/messages", self._create, name="create"),
                web.get("/v1/channels/{c}/messages", self._history, name="read"),
                web.patch(message, self._update, name="update"),
                web.delete(message, self._delete, name="delete"),
                web.delete(message + "/reactions", self._clear_reactions, name="reactions.clear"),
                web.get("/v1/channels/{c}/webhooks", self._list_webhooks),
                web.post("/v1/channels/{c}/webhooks", self._create_webhook),
                web.delete("/v1/webhooks/{w}", self._delete_webhook),
                web.post("/v1/webhooks/{w}/{token}", self._execute_webhook, name="speak"),
                web.patch("/v1/webhooks/{w}/{token}/messages/{m}", self._change_by_webhook, name="reword"),
                web.delete("/v1/webhooks/{w}/{token}/messages/{m}", self._change_by_webhook, name="unsay"),
                web.get("/v1/channels/{c}/attachments/{id}/{name}", self._attachment),
                web.get(reaction, self._reactors, name="reactions.list"),
                web.put(reaction + "/{u}", self._react, name="reactions.add"),
                web.delete(reaction + "/{u}", self._unreact, name="reactions.remove"),
            ]
        )

    # What people do

    def join(self, name, *roles, bot=False):
        user = {"id": str(next(self._ids)), "username": name, "bot": bot}
        self.members[user["id"]] = {"user": user, "roles": list(roles)}
        return user

    async def say(self, user, text, place=CHANNEL, reply_to=None, at=None, attachments=()):
        body = {"content": text, "attachments": list(attachments)} | (
            {"message_reference": {"message_id": reply_to["id"]}, "referenced_message": _public(reply_to)}
            if reply_to
            else {}
        )
        return await self._store(user, place, body, at)

    async def say_by_webhook(self, webhook, name, text, place=CHANNEL, **more):
        author = {"id": webhook, "username": name, "bot": True}
        return await self._store(author, place, {"content": text, "webhook_id": webhook, **more})

    async def edit(self, message, text):
        message |= {"content": text, "edited_timestamp": datetime.now(UTC).isoformat()}
        await self.emit("MESSAGE_UPDATE", _public(message) | self._whereabouts("", message["channel_id"]))

    async def remove(self, message):
        del self.messages[message["id"]]
        await self.emit("MESSAGE_DELETE", {"id": message["id"]} | self._whereabouts("", message["channel_id"]))

    async def tap(self, user, message, emoji):
        holders = self.messages[message["id"]]["reactions"][emoji]
        if user["id"] not in holders:
            holders.append(user["id"])
            await self._reaction_event("MESSAGE_REACTION_ADD", user["id"], message, emoji)

    async def untap(self, user_id, message, emoji):
        holders = self.messages[message["id"]]["reactions"][emoji]
        holders[:] = [each for each in holders if each != user_id]
        await self._reaction_event("MESSAGE_REACTION_REMOVE", user_id, message, emoji)

    def cards(self, place=CHANNEL):
        own = (each for each in self.messages.values() if each["author"] is BOT and each["channel_id"] == place)
        return [each for each in own if each["embeds"]]

    def mark(self):
        return next(self._ids)

    def fail(self, route, status, *, after_doing_it=False, times=1):
        self.faults += [(route, status, after_doing_it)] * times

    def hang(self, route, *, after_doing_it):
        self.hanging = False
        self.fail(route, None, after_doing_it=after_doing_it)

    # The gateway

    async def emit(self, name, data):
        self.events.append({"op": 0, "t": name, "s": len(self.events) + 1, "d": json.loads(json.dumps(data))})
        if self.socket is not None and not self.socket.closed:
            await self.socket.send_json(self.events[-1])

    async def drop(self, code=4000):
        socket, self.socket = self.socket, None
        await socket.close(code=code)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connections += 1
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif self.closes_with:
                await socket.close(code=self.closes_with)
            elif op == 2:
                self.identifies += 1
                self.socket, self.session, self.events = socket, f"session{next(self._ids)}", []
                await self.emit("READY", {"session_id": self.session, "user": BOT, "guilds": []})
            elif self.accepts_resume and data["session_id"] == self.session:
                replayed = data["seq"]
                while replayed < len(self.events):
                    await socket.send_json(self.events[replayed])
                    replayed += 1
                self.socket = socket
                await self.emit("RESUMED", {})
            else:
                await socket.close(code=4007)
        return socket

    def _whereabouts(self, user_id, place):
        if place.startswith("dm"):
            return {"channel_id": place, "channel_type": 1}
        member = self.members.get(user_id)
        return {"channel_id": place, "channel_type": self._type_of(place), "guild_id": GUILD, "member": member}

    def _type_of(self, place):
        return 15 if place in self.forums else 12 if place in self.private else 11 if place in self.parents else 0

    async def _reaction_event(self, name, user_id, message, emoji):
        tap = {"user_id": user_id, "message_id": message["id"], "emoji": {"name": emoji}}
        await self.emit(name, tap | self._whereabouts(user_id, message["channel_id"]))

    async def _store(self, author, place, body, at=None):
        mentions = [
            each["user"] for each in self.members.values() if f"<@{each['user']['id']}>" in body.get("content", "")
        ]
        stamp = (at or datetime.now(UTC)).isoformat()
        message = body | {"id": str(next(self._ids)), "channel_id": place, "author": author, "timestamp": stamp}
        message |= {"mentions": mentions, "reactions": defaultdict(list), "touched": next(self._ids)}
        self.messages[message["id"]] = message
        await self.emit("MESSAGE_CREATE", _public(message) | self._whereabouts(author["id"], place))
        return message

    # REST

    @web.middleware
    async def _gate(self, request, handler):
        if request.path in ("/gateway", "/.well-known/fluxer"):
            return await handler(request)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, "UNAUTHORIZED")
        body, files = request[BODY], request[FILES] = await body_and_files(request)
        if refused := breaches(request.method, request.path, body, request.query, list(files)):
            self.breaches += refused
            return error(400, "INVALID_FORM_BODY")
        route = request.match_info.route.name or ""
        bucket, place = route.partition(".")[0], request.match_info.get("c") or request.match_info.get("w")
        limits = [("global", 50, self.window / 10)]
        limits += [((bucket, place), PER_TEN_SECONDS[bucket], self.window)] if bucket else []
        if wait := max(self._spend(*limit) for limit in limits):
            self.throttled += 1
            return error(429, "RATE_LIMITED", retry_after=wait, **{"global": False})
        if "m" in request.match_info and request.match_info["m"] not in self.messages:
            return web.Response(status=204) if route == "reactions.remove" else error(404, "UNKNOWN_MESSAGE")
        route = "upload" if files and route != "speak" else route
        self.requests.append(route)
        if refusal := self._refusal(request.method, route, place, body):
            return error(*refusal)
        if fault := next((each for each in self.faults if each[0] == route), None):
            self.faults.remove(fault)
            if fault[2]:
                await handler(request)
            if fault[1] is None:
                self.hanging = True
                await asyncio.Event().wait()
            return error(fault[1], "INJECTED", retry_after=0.01)
        if self.mischief and route == "create" and re.search(r'"text": "#\d+"', await request.text()):
            return await self.mischief(lambda: handler(request))
        return await handler(request)

    def _refusal(self, method, route, place, body):
        if any(phrase in str(body) for phrase in self.blocked_phrases):
            return 403, "CONTENT_BLOCKED"
        if route == "upload" and not self.permissions & ATTACH_FILES:
            return 403, "MISSING_PERMISSIONS"
        if route == "create" and place in self.forums:
            return 400, "CANNOT_SEND_MESSAGES_IN_NON_TEXT_CHANNEL"
        if route == "create" and place in self.parents and not self.permissions & SEND_MESSAGES_IN_THREADS:
            return 403, "MISSING_PERMISSIONS"
        if place in self.archived and route in ("update", "upload", "reactions.add"):
            return 400, "THREAD_ARCHIVED"
        if place in self.locked and method in ("POST", "PATCH", "PUT"):
            return 400, "THREAD_LOCKED"
        return None

    async def _fail_on_breaches(self, app):
        """The bot gets over a 400 by itself, so the test fails as its server closes."""
        assert not self.breaches, "\n".join(self.breaches)

    async def _discovery(self, request):
        return web.json_response({"endpoints": {"api_public": f"http://{request.host}"} | self.endpoints})

    async def _unarchive(self, request):
        self.archived.discard(request.match_info["c"])
        return await self._channel(request)

    def _spend(self, bucket, size, seconds):
        now = monotonic()
        left, then = self._allowance.get(bucket, (size, now))
        left = min(size, left + (now - then) * size / seconds)
        self._allowance[bucket] = (left - (left >= 1), now)
        return 0 if left >= 1 else (1 - left) * seconds / size

    async def _gateway_url(self, request):
        return web.json_response({"url": f"ws://{request.host}/gateway"})

    async def _guild(self, request):
        return web.json_response({"id": GUILD, "owner_id": "2"})

    async def _roles(self, request):
        return web.json_response([{"id": GUILD, "name": "@everyone", "permissions": str(self.permissions)}, *ROLES])

    async def _member(self, request):
        member = self.members.get(request.match_info["u"])
        return web.json_response(member) if member else error(404, "UNKNOWN_MEMBER")

    async def _me(self, request):
        return web.json_response(BOT)

    async def _channel(self, request):
        place = request.match_info["c"]
        channel = {"guild_id": GUILD, "type": self._type_of(place), "parent_id": self.parents.get(place)}
        return web.json_response(channel | {"permission_overwrites": self.overwrites})

    async def _open_direct(self, request):
        return web.json_response({"id": f"dm{(await request.json())['recipient_id']}", "type": 1})

    async def _create(self, request):
        place, body = request.match_info["c"], await request.json()
        if place.removeprefix("dm") in self.refuses_direct_messages:
            return error(400, "CANNOT_SEND_MESSAGES_TO_USER")
        self.archived.discard(place)
        if earlier := self.nonces.get(body["nonce"]):
            return (
                web.json_response(_public(earlier)) if earlier["channel_id"] == place else error(404, "UNKNOWN_MESSAGE")
            )
        if "message_reference" in body and body["message_reference"]["message_id"] not in self.messages:
            return error(404, "UNKNOWN_MESSAGE")
        self.nonces[body["nonce"]] = message = await self._store(BOT, place, body)
        return web.json_response(_public(message))

    async def _update(self, request):
        body, message = request[BODY], self.messages[request.match_info["m"]]
        # A file that an embed shows is no longer among its message's attachments, so only a new one can be named.
        files = request[FILES]
        if not set(files_shown(body)) <= files.keys():
            self.breaches.append("a picture whose file does not come with it")
            return error(400, "CANNOT_REFERENCE_ATTACHMENTS_WITHOUT_ATTACHMENTS")
        message |= body | {"touched": next(self._ids), "files": files}
        return web.json_response(_public(message))

    async def _delete(self, request):
        if self.messages[request.match_info["m"]]["author"] is not BOT and not self.permissions & MANAGE_MESSAGES:
            return error(403, "MISSING_PERMISSIONS")
        self.audit_log.append(self.messages[request.match_info["m"]])
        await self.remove(self.audit_log[-1])
        return web.Response(status=204)

    async def _list_webhooks(self, request):
        if not self.permissions & MANAGE_WEBHOOKS:
            return error(403, "MISSING_PERMISSIONS")
        place = request.match_info["c"]
        return web.json_response([each for each in self.webhooks.values() if each["channel_id"] == place])

    async def _create_webhook(self, request):
        webhook = {"id": str(next(self._ids)), "token": "hush", "channel_id": request.match_info["c"], "user": BOT}
        return web.json_response(self.webhooks.setdefault(webhook["id"], webhook))

    async def _delete_webhook(self, request):
        del self.webhooks[request.match_info["w"]]
        return web.Response(status=204)

    async def _execute_webhook(self, request):
        if (webhook := self.webhooks.get(request.match_info["w"])) is None:
            return error(404, "UNKNOWN_WEBHOOK")
        body, place = request[BODY], request.query.get("thread_id", webhook["channel_id"])
        if (message := self.nonces.get(body["nonce"])) is None:
            more = {"avatar_url": body.get("avatar_url"), "files": request[FILES]}
            message = await self.say_by_webhook(webhook["id"], body["username"], body["content"], place, **more)
            self.nonces[body["nonce"]] = message
        return web.json_response(_public(message)) if request.query.get("wait") == "true" else web.Response(status=204)

    async def _change_by_webhook(self, request):
        message = self.messages[request.match_info["m"]]
        if message.get("webhook_id") != request.match_info["w"] or message["webhook_id"] not in self.webhooks:
            return error(404, "UNKNOWN_MESSAGE")
        await (self.edit(message, request[BODY]["content"]) if request.method == "PATCH" else self.remove(message))
        return web.json_response(_public(message))

    async def _clear_reactions(self, request):
        self.messages[request.match_info["m"]]["reactions"].clear()
        return web.Response(status=204)

    async def _attachment(self, request):
        """As an instance with `proxy_attachments_through_api` serves them: only with the token."""
        return web.Response(body=self.attachments[request.match_info["name"]])

    async def _history(self, request):
        if self.history_breaks_off and "before" in request.query:
            return error(403, "MISSING_PERMISSIONS")
        before, place = int(request.query.get("before", 1 << 62)), request.match_info["c"]
        page = [m for m in reversed(self.messages.values()) if m["channel_id"] == place and int(m["id"]) < before]
        page = page[: min(100, int(request.query["limit"]))] if self.shows_history else []
        return web.json_response([_public(each) | {"reactions": _tallies(each)} for each in page])

    async def _reactors(self, request):
        holders = self.messages[request.match_info["m"]]["reactions"][request.match_info["emoji"]]
        return web.json_response([{"id": each, "username": each} for each in holders])

    async def _react(self, request):
        message, emoji = self.messages[request.match_info["m"]], request.match_info["emoji"]
        if len({*filter(message["reactions"].get, message["reactions"]), emoji}) > 30:
            return error(400, "MAX_REACTIONS")
        await self.tap(BOT, message, emoji)
        return web.Response(status=204)

    async def _unreact(self, request):
        await self.untap(request.match_info["u"], self.messages[request.match_info["m"]], request.match_info["emoji"])
        return web.Response(status=204)


def _tallies(message):
    held = ((emoji, users) for emoji, users in message["reactions"].items() if users)
    return [{"emoji": {"name": emoji}, "count": len(users), "me": BOT["id"] in users} for emoji, users in held]


def _public(message):
    return {key: value for key, value in message.items() if key not in ("reactions", "touched", "nonce", "files")}
