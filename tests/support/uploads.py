"""Reads a request's body as Discord and Fluxer both do: JSON, or a form of `payload_json` and `files[N]`."""

import json

from aiohttp import web

BODY, FILES = web.RequestKey("body", object), web.RequestKey("files", dict)


async def body_and_files(request):
    """The files come as their bytes by name."""
    if request.content_type != "multipart/form-data":
        return await request.json() if request.body_exists else None, {}
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    assert list(form) == [f"files[{n}]" for n in range(len(form))]
    return body, {each.filename: each.file.read() for each in form.values()}
