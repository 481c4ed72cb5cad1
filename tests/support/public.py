"""Everything that the public can get at."""

import asyncio
import posixpath
import re
from urllib.parse import urlencode, urlsplit

from domain.core.commands import Command
from domain.core.engine import RawCommand, numbered
from domain.core.fields import ActionNumber
from services.commands.completion import complete
from services.commands.intents import Ordered
from services.site.archive_folder import MANIFEST
from services.site.archiving import archive_files
from tests.support.web_client import Markup


def archive_of(table):
    table.campaign.ledger.catch_up()
    return dict(archive_files(table.campaign, "https://ford.example/"))


def words_on(table, path):
    return " ".join(Markup(archive_of(table)[path].decode()).screen.text.split())


class Stream:
    """A page's event stream, read straight from the application, since httpx would wait for its end."""

    def __init__(self, site, client, page):
        cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
        scope = {
            "type": "http",
            "method": "GET",
            "path": f"{site.campaign.access.root}live",
            "query_string": urlencode({"page": page}).encode(),
            "headers": [(b"cookie", cookie.encode())],
        }
        self._sent = asyncio.Queue()
        self._task = asyncio.create_task(site.app(scope, asyncio.Event().wait, self._sent.put))

    async def next(self):
        """The next page, or why there is none."""
        async with asyncio.timeout(30):
            while True:
                body = (await self._sent.get()).get("body", b"").decode()
                if body and "event: alive" not in body:
                    return body

    def close(self):
        self._task.cancel()


async def all_that_is_shown(site, client, also=()):
    """Each page, stream and file that a visitor can ask for, as one text."""
    shown = []
    pages = [path for path, _ in archive_files(site.campaign) if path.endswith(".html")]
    for path in [*pages, "play", "desk", "audit", *site.campaign.system.member_pages, *also]:
        stream = Stream(site, client, path)
        shown += [(await client.get(path)).text, await stream.next()]
        stream.close()
    return "\n".join(shown + [(await client.get(path)).text for path in ("campaign.json", "book.md")])


def all_that_is_said(table, actor, secrets=0):
    """What each command shows, offers in its menu and suggests, and says of each secret number so far, or to come."""
    ledger, said = table.campaign.ledger, []
    so_far = {action.number for _, action in ledger.read() if action.number < 0}
    guesses = sorted(map(numbered, so_far | {-ledger._secret_id(serial + 1) for serial in range(secrets)}))
    for spec in table.campaign.system.catalogue.values():
        numbers = [each.key for each in spec.parameters if isinstance(each.field, ActionNumber)]
        orders = [RawCommand(spec.name, {}), *(RawCommand(spec.name, {key: n}) for key in numbers for n in guesses)]
        for order in orders:
            answer = table.take(actor, Ordered(order, opens=issubclass(spec, Command)), delivery=f"{actor} {order}")
            said += [repr(answer.card), answer.objection]
        said += [repr(complete(spec, each.key, {}, table.campaign.context(actor))) for each in spec.parameters]
    return re.sub(r"enter/[\w-]+|\w{4}-\w{4}-\w{4}", "", "\n".join(said))


def broken_links(files):
    links = (
        (path, link)
        for path, content in files.items()
        if path.endswith((".html", ".css"))
        for link in re.findall(r'(?:href=|src=|url\()"([^"#][^"]*)"', content.decode())
    )
    return [
        (path, link)
        for path, link in links
        if posixpath.normpath(posixpath.join(posixpath.dirname(path), urlsplit(link).path)) not in files
    ]


def files_in(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and each.name != MANIFEST)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
