"""Fluxer's documented limits, for every request that the stand-in receives.

The figures are from its page on messages, and its request schemas. Those count UTF-16 units, so an emoji is two.
"""

import re
from datetime import datetime

_MESSAGE_FIELDS = {"content", "embeds", "nonce", "message_reference", "allowed_mentions", "attachments"}
_EMBED_FIELDS = {"title", "description", "color", "footer", "timestamp", "image"}


def breaches(method, path, body, query=None, files=()):
    """What Fluxer would refuse in a request. A field that has no check here is a breach too, so none goes unread."""
    found = list(_within("limit", int((query or {}).get("limit", 1)), 1, 100))
    if body is not None:
        if path.startswith("/v1/webhooks/"):
            found += [*_by_webhook(body, files), *_uploads(body, files)]
        elif re.search(r"/messages(/\d+)?$", path):
            found += [*_message(body), *_uploads(body, files)]
        else:
            found += _only(body, {"recipient_id", "archived", "name"})
    return [f"{method} {path}: {each}" for each in found]


def _within(name, value, least, most):
    size = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else value
    if not least <= size <= most:
        yield f"{name} is {size}, outside {least} to {most}"


def _only(body, fields):
    return [f"{name} has no check" for name in body.keys() - fields]


def files_shown(message):
    return [each["image"]["url"].removeprefix("attachment://") for each in message.get("embeds", ()) if "image" in each]


def _uploads(body, files):
    """An edit that lists no attachments keeps those that the message has, which only the stand-in knows."""
    listed = body.get("attachments", [])
    if [(each["id"], each.get("filename")) for each in listed] != list(enumerate(files)):
        yield "attachments that are not the uploads"
    for each in listed:
        yield from _only(each, {"id", "filename", "description"})
        yield from _within("attachment description", each.get("description") or "-", 1, 4096)
    for name in files_shown(body):
        if "attachments" in body and name not in files:
            yield "a picture without its file"
        if not name.endswith((".png", ".jpg", ".jpeg", ".webp", ".gif")):
            yield "a picture that is no image"


def _by_webhook(body, files):
    yield from _only(body, {"content", "username", "avatar_url", "nonce", "flags", "allowed_mentions", "attachments"})
    yield from _within("content", body.get("content", ""), 0 if files else 1, 4000)
    yield from _within("username", body.get("username", "-"), 1, 80)
    yield from _within("avatar_url", body.get("avatar_url", "-"), 1, 2048)
    yield from _within("nonce", body.get("nonce", "-"), 1, 32)


def _message(body):
    embeds = body.get("embeds", [])
    yield from _only(body, _MESSAGE_FIELDS)
    yield from _within("content", body.get("content", ""), 0 if embeds else 1, 4000)
    yield from _within("nonce", body.get("nonce", "-"), 1, 32)
    yield from _within("users to ping", len(body.get("allowed_mentions", {}).get("users", ())), 0, 100)
    yield from _within("embeds", len(embeds), 0, 10)
    for embed in embeds:
        yield from _only(embed, _EMBED_FIELDS)
        yield from _within("title", embed.get("title", ""), 0, 256)
        yield from _within("description", embed.get("description", ""), 0, 4096)
        yield from _within("footer", embed.get("footer", {"text": "-"})["text"], 1, 2048)
        yield from _within("alt text", embed.get("image", {}).get("description", "-"), 1, 4096)
        yield from _within("color", embed.get("color", 0), 0, 0xFFFFFF)
        if "timestamp" in embed and datetime.fromisoformat(embed["timestamp"]).tzinfo is None:
            yield "timestamp has no zone"
