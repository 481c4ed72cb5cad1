"""Discord's documented limits, for every request that a stand-in receives.

The figures are from its component reference, and its pages on messages, interactions and application commands.
"""

import re
from collections import Counter

ROW, BUTTON, SELECT, TEXT_BOX, TEXT, CONTAINER, LABEL = 1, 2, 3, 4, 10, 17, 18
SECTION, THUMBNAIL, GALLERY = 9, 11, 12
COMPONENTS_V2 = 1 << 15
_REPLY, _UPDATE, _SUGGESTIONS, _MODAL = 4, 7, 8, 9
_SLASH_COMMAND, _MESSAGE_MENU = 1, 3
_HOLDS = {
    "message": {ROW, TEXT, CONTAINER},
    "modal": {LABEL, TEXT},
    CONTAINER: {ROW, TEXT, GALLERY, SECTION},
    SECTION: {TEXT, THUMBNAIL},
    ROW: {BUTTON, SELECT},
    LABEL: {TEXT_BOX, SELECT},
}


def breaches(method, path, body, files=()):
    """What Discord would refuse in a request. A body that has no check here is a breach too, so none goes unread.

    `files` are the names of those uploaded with it.
    """
    if body is None:
        return []
    if path.endswith("/commands"):
        found = _commands(body)
    elif path.endswith("/callback"):
        check = {_REPLY: _message, _UPDATE: _message, _SUGGESTIONS: _suggestions, _MODAL: _modal}.get(body["type"])
        found = check(body["data"]) if check else _unless(body["type"] in (5, 6), "an unknown kind of response")
    elif "username" in body:
        found = _voiced(body, files)
    elif re.fullmatch(r"/channels/\d+/webhooks", path):
        found = _webhook_name(body["name"])
    elif re.fullmatch(r"(/channels/\d+/messages|/webhooks/\d+/[^/]+(/messages)?)(/[^/]+)?", path):
        found = [*_message(body), *_uploads(body, files)]
    elif re.fullmatch(r"/users/@me/channels|/channels/\d+|/guilds/\d+/members/\d+", path):
        found = _unless(body.keys() <= {"recipient_id", "archived", "roles"}, "a field with no check")
    else:
        found = ["a body with no check"]
    return [f"{method} {path}: {each}" for each in found]


def _unless(is_kept, breach):
    return [] if is_kept else [breach]


def _within(name, value, least, most):
    size = value if isinstance(value, int) else len(value or ())
    return _unless(least <= size <= most, f"{name} is {size}, outside {least} to {most}")


def _unique(name, values):
    return [f"{name} {value!r} is repeated" for value, times in Counter(values).items() if value and times > 1]


def _children(part):
    return [*(part.get("components") or []), *(part[key] for key in ("component", "accessory") if key in part)]


def _descendants(part):
    return [each for child in _children(part) for each in (child, *_descendants(child))]


def _webhook_name(name):
    yield from _within("name", name, 1, 80)
    yield from _unless(not re.search("(?i)clyde|discord|here|everyone|```", name), "a forbidden name")


def _voiced(body, files):
    yield from _webhook_name(body["username"])
    yield from _within("content", body.get("content"), 0 if files else 1, 2000)
    yield from _unless(not body.keys() & {"nonce", "message_reference"}, "a field that webhooks lack")
    yield from _within("files", files, 0, 10)


def _message(body):
    parts = _descendants(body)
    if (body.get("flags") or 0) & COMPONENTS_V2:
        yield from _unless(not body.get("content"), "content beside Components V2")
    else:
        yield from _unless(all(each["type"] == ROW for each in _children(body)), "Components V2 without its flag")
    yield from _unless(parts or body.get("content"), "an empty message")
    yield from _unless(not body.get("embeds"), "embeds have no check")
    yield from _within("content", body.get("content"), 0, 2000)
    yield from _within("nonce", str(body.get("nonce", "")), 0, 25)
    yield from _within("users to ping", (body.get("allowed_mentions") or {}).get("users"), 0, 100)
    yield from _within("components", parts, 0, 40)
    yield from _within("all text", "".join(each["content"] for each in parts if each["type"] == TEXT), 0, 4000)
    yield from _layout(body, "message")


def _uploads(body, files):
    """An edit that lists no attachments keeps those that the message has, which only a stand-in knows."""
    listed = body.get("attachments")
    if listed is None:
        yield from _unless(not files, "an upload that is not listed")
        return
    described = [(each["id"], each.get("filename")) for each in listed]
    yield from _unless(described == list(enumerate(files)), "attachments that are not the uploads")
    for each in listed:
        yield from _within("attachment description", each.get("description"), 0, 1024)
    yield from _unless(set(files_shown(body)) == set(files), "a picture without its file, or a file that is not shown")


def files_shown(message):
    pictures = (part for part in _descendants(message) if part["type"] in (GALLERY, THUMBNAIL))
    items = (item for part in pictures for item in part.get("items", [part]))
    return [item["media"]["url"].removeprefix("attachment://") for item in items]


def _modal(body):
    yield from _within("modal title", body["title"], 1, 45)
    yield from _within("custom_id", body["custom_id"], 1, 100)
    yield from _within("modal items", body["components"], 1, 5)
    yield from _layout(body, "modal")


def _layout(body, kind):
    parts = _descendants(body)
    yield from _unique("custom_id", [each.get("custom_id") for each in parts])
    yield from _unique("id", [each.get("id") for each in parts])
    for parent in (body | {"type": kind}, *parts):
        allowed = _HOLDS.get(parent["type"], ())
        yield from (f"{each['type']} in {parent['type']}" for each in _children(parent) if each["type"] not in allowed)
    for part in parts:
        yield from _component(part)


def _component(part):
    kind = part["type"]
    yield from _within("id", part.get("id"), 0, 2**31 - 1)
    if kind in (BUTTON, SELECT, TEXT_BOX):
        yield from _within("custom_id", part.get("custom_id"), 1, 100)
    if kind == ROW:
        has_select = any(each["type"] == SELECT for each in part["components"])
        yield from _within("row", part["components"], 1, 1 if has_select else 5)
    elif kind == BUTTON:
        yield from _within("button label", part.get("label"), 1, 80)
    elif kind == SELECT:
        yield from _select(part)
    elif kind == TEXT:
        yield from _within("text", part["content"].strip(), 1, 4000)
    elif kind == GALLERY:
        yield from _within("gallery items", part["items"], 1, 10)
        for item in part["items"]:
            yield from _within("alt text", item.get("description"), 0, 1024)
    elif kind == SECTION:
        yield from _within("texts of a section", part["components"], 1, 3)
        yield from _unless("accessory" in part, "a section with no accessory")
    elif kind == LABEL:
        yield from _within("label", part["label"], 1, 45)
    elif kind == TEXT_BOX:
        yield from _within("max_length", part.get("max_length", 4000), 1, 4000)
        yield from _within("text box value", part.get("value"), 0, part.get("max_length", 4000))


def _select(part):
    options, most = part["options"], part.get("max_values", 1)
    yield from _within("options", options, 1, 25)
    yield from _within("placeholder", part.get("placeholder"), 0, 150)
    yield from _within("max_values", most, 1, len(options))
    if part.get("required", True):
        yield from _within("min_values of a required select", part.get("min_values", 1), 1, most)
    yield from _within("chosen options", [each for each in options if each.get("default")], 0, most)
    yield from _unique("option value", [each["value"] for each in options])
    for each in options:
        yield from _within("option label", each["label"], 1, 100)
        yield from _within("option value", each["value"], 1, 100)
        yield from _within("option description", each.get("description"), 0, 100)


def _suggestions(body):
    choices = body.get("choices", [])
    yield from _within("choices", choices, 0, 25)
    for each in choices:
        yield from _within("choice name", each["name"], 1, 100)
        yield from _within("choice value", each["value"], 0, 100)


def _commands(commands):
    slash = [each for each in commands if each.get("type", _SLASH_COMMAND) == _SLASH_COMMAND]
    menus = [each for each in commands if each.get("type") == _MESSAGE_MENU]
    yield from _within("slash commands", slash, 0, 100)
    yield from _within("message menus", menus, 0, 15)
    yield from _unique("name", [each["name"] for each in slash])
    for each in menus:
        yield from _within("menu name", each["name"], 1, 32)
    for each in slash:
        yield from _within(f"the text of /{each['name']}", _text_length(each), 0, 8000)
        yield from _option(each)


def _text_length(option):
    own = sum(len(option.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(_text_length, [*option.get("options", ()), *option.get("choices", ())]))


def _option(option):
    name, options = option["name"], option.get("options", [])
    yield from _unless(re.fullmatch(r"[-\w']{1,32}", name) and name == name.lower(), f"{name!r} is not a valid name")
    yield from _within(f"the description of {name}", option["description"], 1, 100)
    yield from _within(f"the options of {name}", options, 0, 25)
    yield from _unique("name", [each["name"] for each in options])
    is_optional = [not each.get("required") for each in options]
    yield from _unless(is_optional == sorted(is_optional), f"{name} has a required option after an optional one")
    yield from _unless(not (option.get("autocomplete") and option.get("choices")), f"{name} has two kinds of choices")
    yield from _suggestions(option)
    for each in options:
        yield from _option(each)
