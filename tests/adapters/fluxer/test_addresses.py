"""Fluxer says where its API and its web app are, at /.well-known/fluxer."""

import pytest

from adapters.fluxer import addresses, checks
from tests.support.fluxer_server import text
from tests.support.fluxer_stand_in import TOKEN


@pytest.fixture
def origin(unbound):
    return unbound.api_url.removesuffix("/v1")


async def test_the_bot_plays_on_a_fluxer_given_only_its_web_address(unbound, origin):
    await unbound.stop()
    unbound.api_url = f"{origin}/"
    await checks.check(TOKEN, unbound.api_url, [])
    await unbound.start()
    assert "now plays" in text(await unbound.bind())


async def test_the_invite_leads_to_the_web_app_that_fluxer_names(unbound):
    invite = (await checks.check(TOKEN, unbound.api_url, [])).invite
    assert invite.startswith("https://web.fluxer.example/oauth2/authorize?")


async def test_the_hosted_service_is_asked_at_each_of_its_addresses_in_turn(origin, monkeypatch):
    monkeypatch.setattr(addresses, "HOSTED_ORIGINS", (f"{origin}/moved", origin))
    assert await addresses.discover(None) == (f"{origin}/v1", "https://web.fluxer.example")


@pytest.mark.parametrize("api", [None, 7, "", "ftp://files.example", "http://[broken"])
async def test_an_unusable_answer_leaves_the_known_addresses(unbound, origin, monkeypatch, api):
    unbound.fluxer.endpoints["api_public"] = api
    monkeypatch.setattr(addresses, "HOSTED_ORIGINS", (origin,))
    assert await addresses.discover(None) == addresses.LAST_KNOWN


async def test_an_api_that_the_host_named_is_never_replaced(unbound):
    unbound.fluxer.endpoints["api_public"] = "https://elsewhere.example"
    assert (
        await addresses.api_for(unbound.api_url) == (await addresses.discover(unbound.api_url)).api == unbound.api_url
    )


def test_a_token_is_not_led_from_https_to_http():
    document = {"endpoints": {"api_public": "http://api.example", "webapp": "https://web.example"}}
    with pytest.raises(ValueError, match="not a secure"):
        addresses.read(document, "https://fluxer.example")
