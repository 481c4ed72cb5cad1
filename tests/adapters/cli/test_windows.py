"""Windows' quirks, played on any system."""

import mimetypes
import sys

import httpx
import pytest

from tests.support.web_client import Site


async def test_scripts_and_styles_keep_their_types_whatever_the_registry_says(table, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg", ".ttf"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    stranger = Site(table.campaigns, table.campaign).stranger()
    kinds = {"live.js": "/javascript", "base.css": "text/css", "mark.svg": "image/svg+xml", "vollkorn.ttf": "font/ttf"}
    for name, kind in kinds.items():
        assert kind in (await stranger.get(f"http://localhost/assets/{name}")).headers["content-type"]


def test_a_visitor_who_hangs_up_before_being_accepted_does_not_close_the_site(program):
    program.command = [sys.executable, "-m", "tests.support.windows_loop"]
    with program.serving("serve", "--port", 0) as (_, share):
        with pytest.raises(httpx.TransportError):
            httpx.get(share, trust_env=False)
        assert httpx.get(share, trust_env=False).status_code == 200
