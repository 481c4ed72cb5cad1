"""Discord and Fluxer behind one face, for what must hold on both."""

import re

import discord

from tests.support import discord_server, fluxer_server
from tests.support.drivers import line_for
from tests.support.fluxer_stand_in import ATTACH_FILES, STORYTELLER_ROLE


class OnDiscord:
    def __init__(self, server):
        self.server, self.people = server, {"st": server.st}

    @property
    def bot(self):
        return self.server.env.bot

    def join(self, name, *, is_storyteller=False):
        self.people[name] = self.server.join(name, *[self.server.role] * is_storyteller)

    async def give(self, who, command, /, **values):
        await self.people[who].slash(self.server.channel, command, **values)

    async def press(self, who, number, start_of_label):
        card = self.server.card(number)
        label = next(each for each in discord_server.screen(card).buttons if each.startswith(start_of_label))
        await self.people[who].click(card, label=label)

    async def settle(self):
        await self.bot.chat.outbox.finish(patience=30)

    def footers(self):
        return [discord_server.text(each).splitlines()[-1].removeprefix("-# ") for each in self.server.cards()]

    def text(self, number):
        return discord_server.text(self.server.card(number))

    def pinged(self, number):
        """Those whom the card names, and whom the request that posted it allowed to be pinged."""
        sends = (each.json for each in self.server.env.http_requests if each.method == "POST" and each.json)
        sent = next(each for each in sends if f"-# #{number}'" in str(each))
        named = set(re.findall(r"<@(\d+)>", discord_server.markdown(self.server.card(number))))
        assert named == set(map(str, sent["allowed_mentions"].get("users", ())))
        return {name for name, member in self.people.items() if str(member.id) in named}

    def direct(self, who):
        return [discord_server.text(each) for each in self.server.direct(self.people[who])]

    def picture(self, number):
        """Its alt text and its bytes, or None. Of two, it is the portrait that stands beside the text."""
        card = self.server.card(number)
        files = [self.server.env.backend.cdn.get(each.url) for each in card.attachments]
        return (*discord_server.alt_texts(card), files[-1]) if files else None

    def uploads(self):
        edits = (each.json for each in self.server.env.http_requests if each.method == "PATCH")
        return sum(bool(each.get("attachments")) for each in edits)

    def forbid_files(self):
        for role in self.server.env.backend.guilds[self.server.guild.id].roles.values():
            role.permissions &= ~discord.Permissions(attach_files=True, administrator=True).value

    def refuse_edits(self):
        self.server.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013, times=None)

    async def delete(self, number):
        await self.server.card(number).delete()


class OnFluxer:
    def __init__(self, server):
        self.server, self.fluxer, self.people = server, server.fluxer, {"st": server.st}

    @property
    def bot(self):
        return self.server.bot

    def join(self, name, *, is_storyteller=False):
        self.people[name] = self.fluxer.join(name, *[STORYTELLER_ROLE] * is_storyteller)

    async def give(self, who, command, /, **values):
        await self.server.say(self.people[who], "!" + line_for(self.server.campaign.system.catalogue[command], values))

    async def press(self, who, number, start_of_label):
        card = self.server.card(number)
        label = next(each for each in fluxer_server.legend(card) if each.startswith(start_of_label))
        await self.server.tap(self.people[who], card, label)

    async def settle(self):
        await self.server.settle()

    def footers(self):
        return [each for card in self.fluxer.cards() if (each := fluxer_server.text(card).splitlines()[-1])[0] == "#"]

    def text(self, number):
        return fluxer_server.text(self.server.card(number))

    def pinged(self, number):
        card = self.server.card(number)
        named = set(re.findall(r"<@(\d+)>", card.get("content", "")))
        assert named == set(card["allowed_mentions"]["users"])
        return {name for name, user in self.people.items() if user["id"] in named}

    def direct(self, who):
        return [fluxer_server.text(each) for each in self.server.direct(self.people[who])]

    def picture(self, number):
        card = self.server.card(number)
        alt_texts = [each["image"]["description"] for each in card["embeds"] if "image" in each]
        return next(iter([*zip(alt_texts, card.get("files", {}).values(), strict=True)]), None)

    def uploads(self):
        return self.fluxer.requests.count("upload")

    def forbid_files(self):
        self.fluxer.permissions &= ~ATTACH_FILES

    def refuse_edits(self):
        self.fluxer.fail("update", 403, times=100)

    async def delete(self, number):
        del self.fluxer.messages[self.server.card(number)["id"]]
