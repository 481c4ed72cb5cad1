"""The real fluxer-py, connected to the stand-in, and drivers that play there."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

from aiohttp.test_utils import TestServer
from emoji import is_emoji

from adapters.fluxer.bot import Bot
from adapters.fluxer.keys import DONE, ONWARD, YES
from adapters.fluxer.limits import Limits
from domain.games.chrysalis.handbook import SKILLS, Stat
from domain.games.kodranni.sheet.skills import ARCHETYPES
from services.systems.catalogue import reply_key
from tests.support.drivers import Driver, actions_shown, line_for
from tests.support.fluxer_stand_in import CHANNEL, MANAGER_ROLE, STORYTELLER_ROLE, TOKEN, StandIn
from tests.support.table import LoadedDice, campaigns_on

HURRIED = 0.01
"""Ten seconds of Fluxer's limits pass in this long, unless a test is about them."""


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def markdown(message):
    (embed,) = message["embeds"]
    return "\n".join(filter(None, [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]))


def text(message):
    return markdown(message).replace("**", "").replace("\\", "").replace("\u200b", "")


def legend(message):
    """Emoji by label, as a person reads them off the card."""
    keys = {}
    for line in text(message).splitlines():
        sign = None
        # Several keys may share a line, and a label may hold the same dot that parts them.
        for part in line.split(" · "):
            first, _, rest = part.partition(" ")
            if rest and (is_emoji(first) or re.fullmatch("[🇦-🇿]", first)):
                sign, keys[first] = first, rest
            elif sign:
                keys[sign] += f" · {part}"
    return {label: sign for sign, label in keys.items()}


class Server:
    def __init__(self, fluxer, api_url, database, dice, campaigns):
        self.fluxer, self.api_url, self.database, self.dice, self.campaigns = fluxer, api_url, database, dice, campaigns
        self.manager, self.st = fluxer.join("Manager", MANAGER_ROLE), fluxer.join("Teller", STORYTELLER_ROLE)
        self.bot = self._playing = None

    @property
    def campaign(self):
        return self.campaigns.open("the-ford")

    async def start(self):
        self.campaigns = self.campaigns or campaigns_on(self.database, self.dice)
        self.bot = Bot(self.campaigns, self.api_url, Limits(self.fluxer.window))
        self._playing = asyncio.create_task(self.bot.play(TOKEN))
        await until(lambda: self.bot.connection.bot_id)
        await self.settle()

    async def stop(self):
        self._playing.cancel()
        with suppress(asyncio.CancelledError):
            await self._playing
        self.campaigns = self.fluxer.socket = None

    def is_idle(self):
        is_told = self.fluxer.socket is not None and self.bot.connection._gateway._sequence == len(self.fluxer.events)
        return is_told and not (self.bot.tasks or self.bot.chat.outbox._tasks)

    async def settle(self):
        await until(self.is_idle)

    async def say(self, user, line, **where):
        """Returns the speaker's own card, as it then stands, if the bot gave or changed one."""
        return await self._answer_to(user, self.fluxer.say(user, line, **where))

    async def tap(self, user, message, label):
        return await self._answer_to(user, self.fluxer.tap(user, message, legend(message).get(label, label)))

    async def _answer_to(self, user, deed):
        since = self.fluxer.mark()
        await deed
        await self.settle()
        return self.answer_since(since, user)

    def answer_since(self, since, user):
        own = [each for each in self.fluxer.cards() if text(each).endswith(f"for {user['username']}")]
        fresh = [each for each in own + self.direct(user) if each["touched"] > since]
        return fresh[0] if fresh else None

    def direct(self, user):
        return self.fluxer.cards(f"dm{user['id']}")

    def card(self, number, place=CHANNEL):
        (card,) = [each for each in self.fluxer.cards(place) if number in actions_shown(text(each))]
        return card

    async def bind(self, system="kodranni"):
        return await self.say(self.manager, f"!bind <@&{STORYTELLER_ROLE}> The Ford system:{system}")


@asynccontextmanager
async def fluxer_server(database, window=HURRIED, campaigns=None):
    fluxer = StandIn(window)
    async with TestServer(fluxer.app) as http:
        server = Server(fluxer, str(http.make_url("/v1")), database, LoadedDice(), campaigns)
        await server.start()
        try:
            yield server
        finally:
            await server.stop()


class FluxerDriver(Driver):
    def __init__(self, server, players):
        super().__init__(server.campaign, server.dice)
        self.server = server
        self.people = {"st": server.st} | {name: server.fluxer.join(name) for name in players}

    def card(self, number):
        return text(self.server.card(number))


class TypedFluxerDriver(FluxerDriver):
    async def give(self, who, form, card, values):
        parent = self.server.card(card[0]) if card and reply_key(form) else None
        answer = await self.server.say(self.people[who], "!" + line_for(form, values), reply_to=parent)
        if form.is_proofread:
            await self.server.say(self.people[who], form.verb, place=answer["channel_id"], reply_to=answer)
        return answer and text(answer)


class ReactingFluxerDriver(FluxerDriver):
    """Types `!help` to get a first card, and after that only free text."""

    async def give(self, who, form, card, values):
        user, server = self.people[who], self.server
        shown = server.card(card[0]) if card else await server.say(user, "!help")
        for label in card[1:] if card else (self.chapter_of(form), form.caption()):
            shown = await self._tap(user, await self._leafed_to(user, shown, label), label)
        confirm = values.pop("confirm", None)
        titles = {each.title: values[each.key] for each in form.parameters if each.key in values}
        while shown and "Cancel" in legend(shown):
            if "Done" in legend(shown):
                shown = await self._answer(user, shown, titles)
            elif door := next(
                (
                    label
                    for label in legend(shown)
                    if label.startswith(tuple(f"{t.partition(', as:')[0]}: " for t in titles))
                ),
                None,
            ):
                shown = await self._tap(user, shown, door)
            elif titles and (more := _next_page(shown)):
                shown = await self._tap(user, shown, more)
            else:
                submit = next((label for label, emoji in legend(shown).items() if emoji == YES), None)
                shown = await self._tap(user, shown, confirm or submit)
                break
        return shown and text(shown)

    async def _leafed_to(self, user, shown, label):
        while label not in legend(shown):
            more = "More" if "More" in legend(shown) else _next_page(shown)
            assert more, f"no {label} in {text(shown)}"
            shown = await self._tap(user, shown, more)
        return shown

    async def _tap(self, user, message, label):
        emoji = legend(message)[label]
        assert message["reactions"][emoji] == ["1"], "the bot's reaction, and no tap left on it"
        return await self.server.tap(user, message, emoji)

    async def _answer(self, user, shown, titles):
        asked = re.search(r"\*\*(.+?):?\*\*", markdown(shown).rpartition("\n\n")[2])[1].replace("\\", "")
        if asked not in titles:
            return await self._sign(user, shown, DONE)
        wanted, keys = titles[asked], legend(shown)
        choice = next((label for label in keys if _is(wanted, label)), None)
        archetype = next((f"{name}…" for name, skills in self._groups().items() if wanted in skills), None)
        if not choice and archetype in keys:
            return await self._tap(user, shown, archetype)
        if not choice and ONWARD in keys.values():
            return await self._sign(user, shown, ONWARD)
        del titles[asked]
        if choice:
            return shown if choice.endswith("(chosen)") else await self._tap(user, shown, choice)
        assert "reply to this card" in text(shown), f"no choice {wanted} in {text(shown)}"
        return await self.server.say(user, wanted, place=shown["channel_id"], reply_to=shown)

    def _groups(self):
        skills = self.campaign.game[SKILLS].values()
        return ARCHETYPES | {stat: [each.name for each in skills if each.stat is stat] for stat in Stat}

    async def _sign(self, user, shown, sign):
        return await self._tap(user, shown, next(label for label, emoji in legend(shown).items() if emoji == sign))


def _next_page(shown):
    """None on the last page."""
    pages = filter(None, (re.fullmatch(r"More \((\d+) of (\d+)\)", label) for label in legend(shown)))
    return next((page[0] for page in pages if page[1] != page[2]), None)


def _is(wanted, label):
    name = label.removesuffix(" (chosen)").partition(" · ")[0]
    return name.removeprefix("+") == wanted or (len(wanted) > 2 and name.startswith(wanted))
