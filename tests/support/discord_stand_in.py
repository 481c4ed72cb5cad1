"""Discord's REST API and gateway on loopback, for what simcord leaves out: sockets, nonces and other processes."""

import asyncio
import json
from collections import defaultdict
from functools import partial
from itertools import count

from aiohttp import web

from services.systems.system import EVERYDAY
from tests.support.discord_limits import breaches, files_shown
from tests.support.drivers import typed_line
from tests.support.uploads import BODY, FILES, body_and_files

TOKEN = "a.good.token"
GUILD, CHANNEL, STORYTELLER_ROLE = "7000", "7001", "7002"
BOT = {"id": "7003", "username": "Kodranni", "discriminator": "0", "avatar": None, "bot": True}
BOTS_ROLE = "7004"
ALL_IT_NEEDS = "274877975552"


def answer(body, status=200):
    # discord.py does not read JSON whose content type has a charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"content-type": "application/json"})


async def _give(body, request):
    return answer(body())


def parts_of(component):
    yield component
    for each in component.get("components", ()):
        yield from parts_of(each)


def text_of(message):
    return "\n".join(p["content"] for p in parts_of(message) if p.get("type") == 10).replace("**", "").replace("\\", "")


class DiscordStandIn:
    def __init__(self):
        self.messages, self.nonces, self.sockets, self.overwrites, self.commands = {}, {}, [], [], {}
        self.answers = defaultdict(lambda: asyncio.get_running_loop().create_future())
        self.shards, self.posted = [], asyncio.Queue()
        self.mischief = None
        """Given the handler of a send to the channel, it answers in its place."""
        self.upload_mischief, self.files, self.pictured, self.withdrawn = None, {}, asyncio.Queue(), set()
        """The same for an upload; files by message; messages as they get one; interactions left with no answer."""
        self._ids, self.sequence = count(1 << 40), 0
        self.breaches, self.threads = [], {}
        self.registration_refusals = defaultdict(list)
        """By server, the answers that its next registrations get."""
        self.app = web.Application(middlewares=[self._gate])
        self.app.on_cleanup.append(self._fail_on_breaches)
        application = {"id": BOT["id"], "name": "K", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
        application |= {"bot_public": True, "bot_require_code_grant": False}
        fixed = {
            "/users/@me": lambda: BOT,
            "/oauth2/applications/@me": lambda: application,
            "/guilds/{g}": self._guild,
            "/guilds/{g}/members/{u}": lambda: {"user": BOT, "roles": [], "flags": 0},
        }
        for path, body in fixed.items():
            self.app.router.add_get(path, partial(_give, body))
        self.app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.put("/applications/{a}/commands", self._register),
                web.put("/applications/{a}/guilds/{g}/commands", self._register),
                web.post("/interactions/{i}/{token}/callback", self._callback),
                web.delete("/webhooks/{a}/{token}/messages/@original", self._withdraw),
                web.get("/channels/{c}", self._place),
                web.post("/channels/{c}/messages", self._send),
                web.get("/channels/{c}/messages", self._history),
                web.patch("/channels/{c}/messages/{m}", self._edit),
                web.delete("/channels/{c}/messages/{m}", self._delete),
            ]
        )

    def join(self, name, *roles):
        user = {"id": str(next(self._ids)), "username": name, "discriminator": "0", "avatar": None}
        return {"user": user, "roles": list(roles), "flags": 0, "permissions": "32"}

    def slash(self, member, command, values):
        if command not in ("bind", "roll", "sheet", *EVERYDAY):
            command, values = "type", {"line": typed_line(command, values)}
        options = [{"name": key, "type": 3, "value": text} for key, text in values.items()]
        return self._interaction(member, 2, {"id": "1", "type": 1, "name": command, "options": options})

    def press(self, member, message, control):
        return self._interaction(member, 3, {"component_type": 2, "custom_id": control}) | {"message": message}

    async def deliver(self, interaction):
        await self._emit(self.sockets[-1], "INTERACTION_CREATE", interaction)

    async def mention_the_bots_role(self, member):
        """Without the content intent, Discord blanks the text of a message that does not mention the bot itself."""
        message = {"id": str(next(self._ids)), "channel_id": CHANNEL, "guild_id": GUILD, "type": 0, "content": ""}
        author = {"author": member["user"], "member": member, "mentions": [], "mention_roles": [BOTS_ROLE]}
        await self._emit(self.sockets[-1], "MESSAGE_CREATE", message | author)

    async def ask(self, interaction):
        await self.deliver(interaction)
        await self.answers[interaction["id"]]
        return self.answers.pop(interaction["id"]).result()

    def _interaction(self, member, kind, data):
        interaction = {
            "id": str(next(self._ids)),
            "application_id": BOT["id"],
            "type": kind,
            "version": 1,
        }
        interaction["token"] = interaction["id"]
        place = {"guild_id": GUILD, "channel": self._channel(), "app_permissions": ALL_IT_NEEDS}
        return interaction | place | {"data": data, "member": member, "attachment_size_limit": 1}

    def _channel(self):
        channel = {"id": CHANNEL, "guild_id": GUILD, "type": 0, "name": "table", "position": 0}
        return channel | {"permission_overwrites": self.overwrites}

    def _guild(self):
        roles = [
            {"id": GUILD, "name": "@everyone", "permissions": ALL_IT_NEEDS},
            {"id": STORYTELLER_ROLE, "name": "ST"},
            {"id": BOTS_ROLE, "name": "Kodranni", "managed": True, "tags": {"bot_id": BOT["id"]}},
        ]
        return {"id": GUILD, "name": "A server", "roles": roles, "channels": [self._channel()]}

    @web.middleware
    async def _gate(self, request, handler):
        is_open = request.path.startswith(("/gateway", "/interactions", "/webhooks"))
        if not is_open and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        request[BODY], request[FILES] = await body_and_files(request)
        if refused := breaches(request.method, request.path, request[BODY], list(request[FILES])):
            self.breaches += refused
            return answer({"message": "Invalid Form Body", "code": 50035}, 400)
        return await handler(request)

    async def _fail_on_breaches(self, app):
        """The bot gets over a 400 by itself, so the test fails as its server closes."""
        assert not self.breaches, "\n".join(self.breaches)

    async def _place(self, request):
        return answer(self.threads.get(request.match_info["c"]) or self._channel())

    async def _emit(self, socket, name, data):
        self.sequence += 1
        await socket.send_json({"op": 0, "t": name, "s": self.sequence, "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame.json()["op"] == 2:
                self.shards.append(frame.json()["d"].get("shard"))
                ready = {
                    "user": BOT,
                    "guilds": [],
                    "session_id": "s",
                    "resume_gateway_url": f"ws://{request.host}/gateway",
                }
                await self._emit(socket, "READY", ready)
                await self._emit(socket, "GUILD_CREATE", self._guild())
                self.sockets.append(socket)
        return socket

    async def _register(self, request):
        if refusals := self.registration_refusals[request.match_info.get("g")]:
            return refusals.pop(0)
        self.commands[request.match_info.get("g")] = await request.json()
        return answer([])

    async def _callback(self, request):
        interaction, body = request.match_info["i"], await request.json()
        if self.answers[interaction].done():
            return answer({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        self.answers[interaction].set_result(body.get("data", {}))
        return answer({"interaction": {"id": interaction, "response_message_id": str(next(self._ids))}})

    async def _withdraw(self, request):
        self.withdrawn.add(request.match_info["token"])
        return web.Response(status=204)

    async def _send(self, request):
        body = await request.json()

        async def store():
            if body["nonce"] not in self.nonces:
                message = {"id": str(next(self._ids)), "channel_id": CHANNEL, "author": BOT, "type": 0, "content": ""}
                message |= {"flags": body["flags"], "components": body["components"], "mentions": []}
                self.nonces[body["nonce"]] = self.messages[message["id"]] = message
                self.posted.put_nowait(message)
            return answer(self.nonces[body["nonce"]])

        return await (self.mischief(store) if self.mischief else store())

    async def _delete(self, request):
        self.messages.pop(request.match_info["m"], None)
        return web.Response(status=204)

    async def _history(self, request):
        before = int(request.query.get("before", 1 << 62))
        older = [each for each in reversed(self.messages.values()) if int(each["id"]) < before]
        return answer(older[: int(request.query["limit"])])

    async def _edit(self, request):
        message, body, uploads = self.messages.get(request.match_info["m"]), request[BODY], request[FILES]
        if message is None:
            return answer({"message": "Unknown Message", "code": 10008}, 404)

        async def store():
            files = uploads if "attachments" in body else self.files.get(message["id"], {})
            if not set(files_shown(body)) <= files.keys():
                self.breaches.append("a picture whose file the message does not have")
            message["components"], self.files[message["id"]] = body["components"], files
            if uploads:
                self.pictured.put_nowait(message)
            return answer(message)

        return await (self.upload_mischief(store) if uploads and self.upload_mischief else store())
