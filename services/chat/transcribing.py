"""Turns a post into a line of the story, and makes the line follow the post. These block on the database."""

import base64
from collections.abc import Sequence
from dataclasses import replace

from domain.core.actions import Action
from domain.core.engine import Principal
from domain.core.engine.values import Venue
from domain.core.engine.words import words_in
from domain.tools.story.posts import is_listened_to, line_in, tidied, without_its_speaker
from domain.tools.story.taking_back import DeleteLine, EditLine
from services.chat.posts import Author, Post, with_names
from services.chat.story_places import StoryPlace
from services.commands.gateway import Gateway, idempotency_key_for
from services.delivery.bindings import Binding
from services.delivery.heard import BY_POST, Heard
from services.delivery.posted import POSTED, posted_key
from services.delivery.scene_threads import scene_at
from services.delivery.threads import Thread, note_play_in
from services.members.people import ACCOUNTS, Role
from services.runtime.campaign import Campaign


def author_of(post: Post, place: StoryPlace, binding: Binding, campaign: Campaign) -> Principal | None:
    """None unless their posts are kept. Posting makes nobody a member, unless they hold the Storyteller's role."""
    known = campaign.store.get(ACCOUNTS, post.account.key)
    has_role = bool(known and known.had_role) if post.roles is None else binding.role in post.roles
    if not (known or has_role):
        return None
    member = known.member if known else campaign.people.member_for(post.account, Role(binding.channel.key, has_role))
    actor = replace(
        campaign.actor(member, has_role=has_role),
        scene=scene_at(campaign, place.channel, _thread_of(place)),
        venue=Venue.PRIVATE_THREAD if place.is_private else Venue.OPEN,
    )
    return actor if is_listened_to(campaign.context(actor, campaign.ledger.catch_up().game)) else None


def _thread_of(place: StoryPlace) -> str | None:
    return None if place.place == place.channel.id else place.place


def _key_of(post: Post, place: StoryPlace) -> str:
    """A post whose picture is taken off is kept anew, so its pictures are part of its key."""
    return f"{place.channel.platform}:{post.id} line {len(post.pictures)}"


def transcribe(
    post: Post, original: Post, jpegs: Sequence[bytes], actor: Principal, place: StoryPlace, campaign: Campaign
) -> Action:
    text, is_proxied = with_names(post, campaign), post.author is Author.WEBHOOK
    line = line_in(text, campaign.context(actor), post.account.name if is_proxied else "")
    key = _key_of(post, place)
    heard = Heard(
        channel=place.channel,
        place=place.place,
        message=post.id,
        idempotency_key=idempotency_key_for(actor, key),
        edited=post.edited,
        pictures=len(post.pictures),
        is_voiced=line.text != tidied(text) and not is_proxied,
    )
    if earlier := campaign.ledger.stored_under(heard.idempotency_key):
        return earlier
    # The bot and a proxy bot may both have repeated a post that began with a name.
    voiced = is_proxied and campaign.ledger.stored_under(idempotency_key_for(actor, _key_of(original, place)))
    if voiced and any(words_in(voiced)):
        return voiced
    campaign.store.put_together(heard.items())
    if thread := _thread_of(place):
        played_in = Thread(channel=place.channel.key, id=thread, is_private=place.is_private)
        note_play_in(played_in, heard.idempotency_key, campaign.store)
    encoded = tuple(base64.b64encode(each).decode() for each in jpegs)
    return Gateway(campaign).require(actor, replace(line, jpegs=encoded, at=post.at), key)


def follow_edit(post: Post, heard: Heard, campaign: Campaign) -> None:
    campaign.ledger.catch_up()
    if action := campaign.ledger.stored_under(heard.idempotency_key):
        text = tidied(with_names(post, campaign))
        edit = EditLine(line=action.number, text=without_its_speaker(text) if heard.is_voiced else text)
        Gateway(campaign).execute(Principal(action.actor), edit, f"{heard.key} edited {post.edited}")
    campaign.store.revise(BY_POST, heard.key, heard.model_copy(update={"edited": post.edited}))


def follow_deletion(heard: Heard, campaign: Campaign) -> None:
    """Kodranni gives the order, since a platform does not say who deleted a post."""
    campaign.ledger.catch_up()
    if action := campaign.ledger.stored_under(heard.idempotency_key):
        if not heard.is_voiced:
            # The post may still be there, as table talk or without its picture, and the bot must not delete it.
            campaign.store.discard(POSTED, posted_key(heard.channel, action.number))
        Gateway(campaign).execute(
            campaign.system_principal, DeleteLine(line=action.number), f"{heard.idempotency_key} deleted"
        )
    campaign.store.discard(BY_POST, heard.key)
