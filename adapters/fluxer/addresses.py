"""Where a Fluxer's API and web app are. It publishes both, so the bot follows it when it moves."""

from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import aiohttp

from services.log import log

HOSTED_ORIGINS = ("https://fluxer.app", "https://fluxer.com")
PATIENCE = 5


class Addresses(NamedTuple):
    api: str
    app: str


LAST_KNOWN = Addresses("https://api.fluxer.app/v1", "https://web.fluxer.app")


async def api_for(setting: str | None) -> str:
    return setting if setting and _names_the_api(setting) else (await discover(setting)).api


async def discover(setting: str | None) -> Addresses:
    """`setting` is a self-hosted Fluxer's web address or its API's, and None for the hosted service."""
    for origin in [urljoin(setting, "/").rstrip("/")] if setting else HOSTED_ORIGINS:
        try:
            found = read(await _document_at(origin), origin)
        except (aiohttp.ClientError, OSError, LookupError, TypeError, ValueError) as error:
            log.info("Fluxer did not say where it is", origin=origin, cause=str(error) or repr(error))
        else:
            return found._replace(api=setting) if setting and _names_the_api(setting) else found
    return Addresses(setting, "(your Fluxer’s web address)") if setting else LAST_KNOWN


def read(document: Any, origin: str) -> Addresses:
    endpoints = document["endpoints"]
    api, app = (_checked(endpoints[name], origin) for name in ("api_public", "webapp"))
    return Addresses(f"{api.removesuffix('/v1')}/v1", app)


def _checked(address: object, origin: str) -> str:
    """The token goes there, so it must be no less secure than the origin that named it."""
    url = urlsplit(str(address))
    if not (url.hostname and url.scheme in ("https", urlsplit(origin).scheme)):
        raise ValueError(f"{address} is not a secure web address")
    return url.geturl().rstrip("/")


def _names_the_api(setting: str) -> bool:
    return urlsplit(setting).path not in ("", "/")


async def _document_at(origin: str) -> Any:
    url, limit = f"{origin}/.well-known/fluxer", aiohttp.ClientTimeout(PATIENCE)
    async with aiohttp.request("GET", url, raise_for_status=True, timeout=limit) as response:
        return await response.json()
