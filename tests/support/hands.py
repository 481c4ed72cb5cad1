"""A table's hands on each surface. They tap what they can read, and count every tap."""

from collections import Counter

from simcord.components import walk_components

from tests.support import discord_server, fluxer_server
from tests.support.drivers import line_for
from tests.support.web_client import Markup, Site


def labelled(label, labels):
    """The one that reads so, or else the first that begins so."""
    plain = {each.removeprefix("✓ "): each for each in labels}
    return plain.get(label) or next((each for name, each in plain.items() if name.startswith(label)), None)


class Hands:
    """Ticking an entry of a menu is one tap, and so is sending what was typed into a form."""

    def __init__(self, campaign, dice):
        self.campaign, self.dice, self.taps = campaign, dice, Counter()

    @property
    def latest(self):
        return self.campaign.ledger.catch_up().game.public_actions

    async def tap(self, who, *labels, on=None):
        """The first label is on the public card `on`, if one is named. The rest are on whatever answers."""
        for label in labels:
            self.taps[who] += 1
            await self._tap(who, label, on)
            on = None

    def line(self, command, values):
        return line_for(self.campaign.system.catalogue[command], values)


class OnDiscord(Hands):
    @classmethod
    async def seat(cls, server, players):
        await server.bind()
        hands = cls(server.campaign, server.dice)
        hands.server, hands.answers = server, {}
        hands.people = {"st": server.st} | {name: server.join(name) for name in players}
        return hands

    def text(self, number):
        return discord_server.text(self.server.card(number))

    def messages(self):
        return len(self.server.cards())

    def _panel(self, who):
        return discord_server.private_answer(self.answers[who])

    def shown(self, who):
        return discord_server.text(self._panel(who))

    async def type(self, who, command, /, **values):
        self.answers[who] = await self.people[who].slash(self.server.channel, command, **values)

    async def _tap(self, who, label, on):
        message = self.server.card(on) if on else self._panel(who)
        screen = discord_server.screen(message)
        if button := labelled(label, screen.buttons):
            self.answers[who] = await self.people[who].click(message, label=button)
        else:
            entry = labelled(label, [each for entries in screen.menus.values() for each in entries])
            assert entry, f"no {label} in {screen}"
            self.answers[who] = await discord_server.pick(self.people[who], message, entry)

    async def tick(self, who, key, *labels):
        self.taps[who] += len(labels)
        screen = discord_server.screen(self._panel(who))
        control, entries = next(each for each in screen.menus.items() if f"|choose|{key}|" in each[0])
        values = [entries[label] for label in labels]
        self.answers[who] = await self.people[who].select(self._panel(who), values, custom_id=control)

    async def write(self, who, **values):
        self.taps[who] += 1
        form = self.answers[who]
        parts = walk_components(form.modal["components"])
        boxes = {
            each["custom_id"]: each.get("value") or "" for each in parts if each["type"] == discord_server.TEXT_BOX
        }
        self.answers[who] = await self.people[who].submit_modal(form, boxes | values)


class OnFluxer(Hands):
    @classmethod
    async def seat(cls, server, players):
        await server.bind()
        hands = cls(server.campaign, server.dice)
        hands.server, hands.answers = server, {}
        hands.people = {"st": server.st} | {name: server.fluxer.join(name) for name in players}
        return hands

    def text(self, number):
        return fluxer_server.text(self.server.card(number))

    def messages(self):
        """A person's own card, which goes when they are done with it, is not counted."""
        return sum(fluxer_server.text(each).splitlines()[-1].startswith("#") for each in self.server.fluxer.cards())

    def shown(self, who):
        return fluxer_server.text(self.answers[who])

    async def type(self, who, command, /, **values):
        self.answers[who] = await self.server.say(self.people[who], "!" + self.line(command, values))

    async def _tap(self, who, label, on):
        message = self.server.card(on) if on else self.answers[who]
        key = labelled(label, fluxer_server.legend(message))
        assert key, f"no {label} in {fluxer_server.text(message)}"
        self.answers[who] = await self.server.tap(self.people[who], message, key)

    async def reply(self, who, words):
        self.taps[who] += 1
        card = self.answers[who]
        self.answers[who] = await self.server.say(self.people[who], words, place=card["channel_id"], reply_to=card)


class InTheBrowser(Hands):
    @classmethod
    async def seat(cls, table, players):
        hands, site = cls(table.campaign, table.dice), Site(table.campaigns, table.campaign)
        actors = {"st": table.campaign.storyteller} | {name: table.player(name) for name in players}
        hands.table, hands.pages = table, {}
        hands.clients = {who: await site.signed_in(actor) for who, actor in actors.items()}
        return hands

    def text(self, number):
        return str(self.table.card(number))

    def messages(self):
        return sum(action.audience is None and not action.folds_into for _, action in self.campaign.ledger.read())

    def shown(self, who):
        return Markup(self.pages[who], "answer").screen.text

    async def _post(self, who, path="play", **fields):
        client = self.clients[who]
        self.pages[who] = (await client.post(path, data={"csrf": client.csrf, **fields})).text

    async def type(self, who, command, /, **values):
        await self._post(who, line=self.line(command, values))

    async def _tap(self, who, label, on):
        page = (await self.clients[who].get("play")).text if on else self.pages[who]
        if on and f'id="action{on}"' not in page:
            # A roll that was opposed is on the card of its exchange, which follows it.
            label, on = f"{label} #{on}", on + 1
        shown = Markup(page, f"action{on}" if on else "answer")
        if button := labelled(label, shown.buttons):
            return await self._post(who, control=shown.buttons[button], **shown.boxes)
        menus = {control: entries for control, entries in shown.menus.items() if labelled(label, entries)}
        assert menus, f"no {label} in {shown.screen}"
        control, entries = next(iter(menus.items()))
        return await self._post(who, control=control, **{control: entries[labelled(label, entries)]})

    async def buy(self, who, what, level):
        """A pip on the Weighing page."""
        self.taps[who] += 1
        pips = Markup((await self.clients[who].get("weighing")).text).controls
        await self._post(
            who, "weighing", control=next(each for each in pips if what in each and each[-1] == str(level))
        )

    async def send(self, who, verb, **values):
        self.taps[who] += 1
        shown = Markup(self.pages[who], "answer")
        written = {f"text.{key}": text for key, text in values.items()}
        await self._post(who, control=shown.buttons[verb], **shown.boxes | written)
