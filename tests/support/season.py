"""One campaign with a player on every surface, each of whom remembers all that they were ever sent."""

from domain.core.engine import Principal
from services.delivery.bindings import issue_code
from services.features.world.recall import hits_for
from services.members.access import pass_for
from tests.support import discord_server, fluxer_server
from tests.support.fluxer_stand_in import MANAGE_MESSAGES, MANAGE_WEBHOOKS, STORYTELLER_ROLE
from tests.support.public import all_that_is_shown
from tests.support.story_table import StoryTable
from tests.support.web_client import Markup, Site


class Season(StoryTable):
    """The Storyteller, Wren and Ives are on Discord, Odo is on Fluxer, and Sol is in a browser."""

    async def open(self):
        self.people = {"st": self.st, "Wren": self.wren, "Ives": self.discord.join("Ives"), "Odo": self.odo}
        self.answers = {who: [] for who in (*self.people, "Sol")}
        await self.discord.bind()
        self.fluxer.fluxer.permissions |= MANAGE_WEBHOOKS | MANAGE_MESSAGES
        code = issue_code(self.database, self.campaign.slug)
        await self.fluxer.say(self.fluxer.manager, f"!bind <@&{STORYTELLER_ROLE}> code:{code}")
        self.sol = Principal(self.campaign.people.add("Sol"))
        self.cookies = (await self.site.signed_in(self.sol)).cookies

    @property
    def site(self):
        return Site(self.discord.campaigns, self.campaign)

    async def play(self, script):
        """Each line is `who: words`. Words that start with / are a command, and others are a post."""
        for each in script.strip().splitlines():
            who, words = each.strip().split(": ", 1)
            if words.startswith("/"):
                await self.give(who, words[1:].replace("LAST", str(self.campaign.game.public_actions)))
            elif who == "Sol":
                await self._in_the_browser(line=words, say="1")
            else:
                await self.post(self.people[who], words)

    async def give(self, who, line):
        if who == "Sol":
            answer = await self._in_the_browser(line=line)
        elif who == "Odo":
            card = await self.fluxer.say(self.odo, f"!{line}")
            answer = fluxer_server.text(card) if card else ""
        else:
            card = discord_server.private_answer(await self.people[who].slash(self.channel, "type", line=line))
            answer = discord_server.text(card) if card else ""
        self.answers[who].append(answer)
        if self.fluxer.campaigns:
            await self.settle()
        return answer

    def browser(self):
        client = self.site.stranger()
        client.cookies = self.cookies
        return client

    async def _in_the_browser(self, **form):
        client = self.browser()
        csrf = Markup((await client.get("play")).text).hidden["csrf"]
        return Markup((await client.post("play", data={"csrf": csrf, **form})).text, "answer").screen.text

    def in_the_channels(self):
        on_discord = self.channel.history(viewer=self.discord.manager)
        on_fluxer = (each for each in self.fluxer.fluxer.messages.values() if not each["channel_id"].startswith("dm"))
        return [
            [each.content or discord_server.text(each) for each in on_discord],
            [fluxer_server.text(each) if each.get("embeds") else each["content"] for each in on_fluxer],
        ]

    async def all_found_by(self, who, words):
        """On every page, by the API, and by searching for each of the words."""
        campaign, site = self.campaign, self.site
        member = {name: each for each, name in campaign.people.names().items()}["Teller" if who == "st" else who]
        actor = Principal(member, storyteller=who == "st")
        bearer = {"authorization": f"Bearer {campaign.access.new_token(pass_for(actor, campaign.game))}"}
        client = await site.signed_in(actor)
        pages = await all_that_is_shown(site, client, ["world", "earlier", "founding"])
        by_api = await client.get("http://localhost/api/v1/c/the-ford/actions?limit=200", headers=bearer)
        return [
            pages,
            by_api.raise_for_status().text,
            [hits_for(w, campaign, actor) for w in words],
        ]

    def sent_to(self, who):
        """Their answers and direct messages."""
        if who == "Odo":
            direct = map(fluxer_server.text, self.fluxer.direct(self.odo))
        else:
            direct = map(discord_server.text, self.discord.direct(self.people[who])) if who != "Sol" else ()
        return [*self.answers[who], *direct]
