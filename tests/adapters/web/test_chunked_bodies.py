"""A proxy may pass any body on in chunks, without saying how long it is."""

from urllib.parse import urlencode

import pytest

from adapters.web.guards import LARGEST_FORM
from services.runtime.redrawing import LARGEST_FILE, TOO_LARGE

FORM = {"content-type": "application/x-www-form-urlencoded"}


async def chunks(body=b""):
    for start in range(0, len(body), 65_536):
        yield body[start : start + 65_536]


async def test_an_empty_chunked_post_signs_in_and_a_chunked_form_plays(site, table):
    st = site.stranger()
    seated = await st.post(site.link_for(table.campaign.storyteller), content=chunks(), follow_redirects=False)
    assert (seated.request.headers["transfer-encoding"], seated.status_code) == ("chunked", 303)
    st, before = await site.signed_in(table.campaign.storyteller), table.position
    form = urlencode({"csrf": st.csrf, "line": "fortune surplus 0"}).encode()
    await st.post("play", content=chunks(form), headers=FORM)
    assert table.position == before + 1


@pytest.mark.parametrize("path", ["play", "leave"])
async def test_a_chunked_form_is_refused_once_it_passes_the_limit(site, table, path):
    st = await site.signed_in(table.campaign.storyteller)
    body = chunks(urlencode({"csrf": st.csrf, "line": "x" * 2 * LARGEST_FORM}).encode())
    refused = await st.post(path, content=body, headers=FORM)
    assert (refused.status_code, "too much to send" in refused.text) == (413, True)
    assert await anext(body), "the rest was never read"


async def test_a_chunked_portrait_is_refused_once_it_passes_its_own_limit(site, table):
    st = await site.signed_in(table.campaign.storyteller)
    part = b'--edge\r\ncontent-disposition: form-data; name="portrait"; filename="a.png"\r\n\r\n'
    body, headers = chunks(part + bytes(2 * LARGEST_FILE)), {"content-type": "multipart/form-data; boundary=edge"}
    refused = await st.post("sheets/mara.html", content=body, headers=headers)
    assert (refused.status_code, TOO_LARGE in refused.text) == (413, True)
