"""The rules of Discord that simcord leaves out, put in front of its routes."""

from contextlib import contextmanager, nullcontext
from unittest.mock import patch

from simcord.backend.errors import BackendError
from simcord.enums import ChannelType
from simcord.http import router

from tests.support.discord_limits import breaches

INVALID_FORM_BODY = 50035


@contextmanager
def enforced_on(backend):
    """Yields every breach of a limit. The bot gets over a 400 by itself, so only this list can fail the test."""
    found, dispatch = [], router.dispatch

    def strictly(target, method, path, *, json=None, **more):
        if target is backend:
            files = [each.filename for each in more.get("files") or ()]
            if refused := breaches(method, path, json, files):
                found.extend(refused)
                raise BackendError(400, INVALID_FORM_BODY, "Invalid Form Body")
            _apply_channel_rules(backend, method, path.split("/")[1:], files)
        try:
            with _in_its_thread(target, path.split("/")[1:], more.get("params") or {}):
                return dispatch(target, method, path, json=json, **more)
        except BackendError as error:
            if error.code == INVALID_FORM_BODY and "injected" not in str(error):
                found.append(f"{method} {path}: {error}")
            raise

    with patch.object(router, "dispatch", strictly):
        yield found


def _in_its_thread(backend, segments, params):
    """simcord ignores a webhook's `thread_id`."""
    if segments[0] != "webhooks" or "thread_id" not in params or int(segments[1]) not in backend.webhooks:
        return nullcontext()
    thread = backend.channels[int(params["thread_id"])]
    if thread.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")
    return patch.object(backend.webhooks[int(segments[1])], "channel_id", thread.id)


def _apply_channel_rules(backend, method, segments, files):
    channel = backend.channels.get(int(segments[1])) if segments[0] == "channels" else None
    if channel is None:
        return
    if channel.is_thread:
        backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id)
    if method not in ("POST", "PATCH"):
        return
    if files:
        backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, "attach_files")
    thread, is_about_a_message = channel.thread_metadata, segments[2:3] == ["messages"]
    if channel.type == ChannelType.FORUM and is_about_a_message:
        raise BackendError(400, 50008, "Cannot send messages in a non-text channel")
    if thread and thread.archived and is_about_a_message and method == "PATCH":
        raise BackendError(400, 50083, "Thread is archived")
    if thread and thread.locked:
        raise BackendError(403, 160005, "Thread is locked")
    if thread and thread.archived and is_about_a_message:
        backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
