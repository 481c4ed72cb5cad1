"""The site without a browser: plain forms, as a visitor with scripts switched off would use them."""

from html.parser import HTMLParser

import httpx

from adapters.web.app import build_app
from services.members.access import pass_for
from services.site.personal import page_standing_for
from tests.support.drivers import Screen, TappingDriver, line_for


class Markup(HTMLParser):
    """The text and form controls inside the element with a given id, or in the whole page."""

    def __init__(self, html, within=None):
        super().__init__()
        self.words, self.buttons, self.menus, self.chosen, self.boxes, self.hidden = [], {}, {}, set(), {}, {}
        self._within, self._tag, self._depth, self._labelled, self._menu = within, None, 0, None, None
        self._box, self.controls = None, []
        self.feed(html)

    @property
    def screen(self):
        text = "\n".join(" ".join(line.split()) for line in "".join(self.words).split("\0"))
        return Screen(text, self.buttons, self.menus, self.chosen)

    def handle_starttag(self, tag, attributes):
        a = dict(attributes)
        if self._within and a.get("id") == self._within:
            self._tag = tag
        self._depth += tag == self._tag
        if self._within and not self._depth:
            return
        if tag == "select":
            self._menu = a["name"]
        elif tag == "button" and a.get("name") == "control" and "hidden" not in a:
            self._labelled = (self.buttons, a["value"])
            self.controls.append(a["value"])
            self.chosen |= {a["value"]} if a.get("aria-pressed") == "true" else set()
        elif tag == "option" or a.get("type") == "checkbox":
            menu = a.get("name", self._menu)
            self._labelled = (self.menus.setdefault(menu, {}), a["value"])
            self.chosen |= {(menu, a["value"])} if a.keys() & {"selected", "checked"} else set()
        elif tag in ("input", "textarea") and "name" in a:
            (self.hidden if a.get("type") == "hidden" else self.boxes)[a["name"]] = a.get("value", "")
            self._box = a["name"] if tag == "textarea" else None

    def handle_endtag(self, tag):
        if tag == "textarea":
            self._box = None
        if self._depth or not self._within:
            self.words.append({"p": "\0", "h2": "\0", "b": ":"}.get(tag, ""))
        if tag == self._tag:
            self._depth -= 1
            self._tag = self._tag if self._depth else None

    def handle_data(self, data):
        if self._box:
            self.boxes[self._box] = data
        elif self._labelled and data.strip():
            labels, label = self._labelled[0], data.strip()
            labels[label if label not in labels else f"{label} ({len(labels)})"] = self._labelled[1]
            self._labelled = None
        elif self._depth or not self._within:
            self.words.append(data)


class Site:
    def __init__(self, campaigns, campaign, **services):
        self.app, self.campaign = build_app(campaigns, **services), campaign

    def stranger(self):
        base = f"http://localhost{self.campaign.access.root}"
        return httpx.AsyncClient(transport=httpx.ASGITransport(self.app), base_url=base, follow_redirects=True)

    def link_for(self, actor):
        return "http://localhost" + self.campaign.access.sign_in_link(pass_for(actor, self.campaign.game))

    async def signed_in(self, actor):
        client = self.stranger()
        client.csrf = Markup((await client.post(self.link_for(actor))).text).hidden["csrf"]
        return client

    async def viewer(self):
        client = self.stranger()
        assert (await client.get("http://localhost" + self.campaign.share_link())).status_code == 200
        return client


class WebDriver(TappingDriver):
    def __init__(self, table, clients):
        super().__init__(table.campaign, table.dice)
        self.clients, self.page, self.answer = clients, "", None

    @classmethod
    async def seat(cls, table, players):
        site = Site(table.campaigns, table.campaign)
        actors = {"st": table.campaign.storyteller} | {name: table.player(name) for name in players}
        return cls(table, {who: await site.signed_in(actor) for who, actor in actors.items()})

    def card(self, number):
        """An exchange is one card, which is that of the roll that answered."""
        return next(filter(None, (Markup(self.page, f"action{each}").screen.text for each in (number, number + 1))))

    async def give(self, who, form, card, values):
        """What has a page of its own is typed here, and tapped in the browser tests."""
        if not page_standing_for(self.campaign, form.name):
            return await super().give(who, form, card, values)
        client = self.clients[who]
        self.page = (await client.post("play", data={"csrf": client.csrf, "line": line_for(form, values)})).text
        return Markup(self.page, "answer").screen.text

    async def tap_on_card(self, who, number, label):
        return await self.tap_card(who, number, label)

    async def tap(self, who, control, **more):
        client = self.clients[who]
        boxes = self.answer.boxes if self.answer and control.startswith("panel") else {}
        self.page = (await client.post("play", data={"csrf": client.csrf, "control": control, **boxes, **more})).text
        self.answer = Markup(self.page, "answer")
        return self.answer.screen

    async def help(self, who):
        return await self.tap(who, Markup((await self.clients[who].get("play")).text).buttons["Help"])

    async def tap_card(self, who, number, label):
        buttons = Markup((await self.clients[who].get("play")).text, f"action{number}").buttons
        # On one's own latest card, Revert goes by another name.
        return await self.tap(who, buttons[label if label in buttons else {"Revert": "Ask to undo"}[label]])

    async def choose(self, who, control, value):
        return await self.tap(who, control, **{control: value})

    async def write(self, who, screen, values):
        keys = [key for key in values if f"text.{key}" in self.answer.boxes]
        assert keys, f"nowhere to put {values} in:\n{screen}"
        self.answer.boxes |= {f"text.{key}": values.pop(key) for key in keys}
        return screen
