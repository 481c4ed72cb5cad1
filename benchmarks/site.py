"""The site, served by the real program in another process."""

import asyncio
import http.client
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from benchmarks.measure import Result, medians, ratio
from tests.support.process import Program
from tests.support.web_client import Markup

WATCHERS = 500
SHEET = "sheets/hesk-tallow.html"


def pages(home: Path) -> Iterator[Result]:
    with Program(home).serving("demo", "--no-browser", "--port", 0) as (door, share):
        yield _one_sheet(share)
        yield asyncio.run(_many_sheets(door, share))


def _one_sheet(share: str) -> Result:
    url = urlsplit(share)
    connection = http.client.HTTPConnection(url.netloc)
    headers = {"accept-encoding": "gzip", "cookie": f"kodranni-share={url.query.removeprefix('key=')}"}

    def get(path: str) -> None:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        assert (response.status, bool(response.read())) == (200, True)

    sheet, empty = medians(2000, lambda: get(url.path + SHEET), lambda: get("/healthz"))
    return ratio("A sheet page, against an empty route", sheet, empty, 5)


async def _many_sheets(door: str, share: str) -> Result:
    url = urlsplit(share)

    async def watch() -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection(url.hostname, url.port)
        writer.write(f"GET {url.path}live?page={SHEET}&{url.query} HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
        await reader.readuntil(b"</article>")
        return reader, writer

    watchers, waits = [await watch() for _ in range(WATCHERS)], []
    async with httpx.AsyncClient(follow_redirects=True) as table:
        page = await table.post(door)
        spec = {"csrf": Markup(page.text).hidden["csrf"]}
        for line in ["roll pierce as:Hesk exertion:1", "revert"] * 10:
            start = time.perf_counter()
            sent = table.post(page.url, data=spec | {"line": line}, headers={"x-fragment": "1"})
            await asyncio.gather(sent, *(reader.readuntil(b"</article>") for reader, _ in watchers))
            waits.append(1000 * (time.perf_counter() - start))
    for _, writer in watchers:
        writer.close()
    detail = f"Median of 20; the slowest took {max(waits):.0f} ms"
    return Result(f"{WATCHERS} open sheets, all updated after a roll", statistics.median(waits), " ms", 250, detail)
