"""`!bind` and `!unbind`, typed by a server manager."""

import re
from dataclasses import replace

from adapters.fluxer.speakers import Speakers
from domain.core.engine import Refusal
from domain.core.wording import Option, find
from services.cards.model import Card
from services.chat.platform import Chat, Speaker
from services.commands.words import split

COMMANDS = ("bind", "unbind")
USAGE = "Type: !bind @Storyteller The Ford, or for an existing campaign: !bind @Storyteller code:…"
_ROLE = re.compile(r"<@&(\d+)>")


async def bind_or_unbind(chat: Chat, speakers: Speakers, speaker: Speaker, line: str) -> Card:
    speaker = replace(speaker, manages_server=await speakers.manages_server(speaker))
    command, *words = split(line)
    if command.source.lower() == "unbind":
        return await chat.unbind(speaker)
    given: dict[str, list[str]] = {"role": [], "name": [], "code": [], "system": []}
    key = "name"
    for word in words:
        if word.key and word.key.lower() not in given:
            raise Refusal(f"“bind” has no field “{word.key}”. {USAGE}")
        key = word.key.lower() or key
        given["role" if _ROLE.fullmatch(word.text) else key].append(word.text)
        key = "name" if word.quoted or _ROLE.fullmatch(word.text) else key
    role, name, code, system = (" ".join(each).strip() for each in given.values())
    if not role:
        raise Refusal(f"Name the Storyteller’s role. {USAGE}")
    if (name or code) and await speakers.is_a_forum(speaker.channel):
        raise Refusal("A forum takes no messages of its own, so cards would be lost. Bind a text channel.")
    roles = [
        Option(each["id"], each["name"], aliases=(f"<@&{each['id']}>",))
        for each in await speakers.roles(speaker.channel)
    ]
    _, card = await chat.bind(speaker, find(role.removeprefix("@"), roles, "role"), name=name, code=code, system=system)
    return card
