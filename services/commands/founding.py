"""Founding a campaign, and filling one from a snapshot."""

import json
from typing import Any

from pydantic import ValidationError

from domain.core.actions import Action
from domain.core.campaign import IDENTITY, Founded
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Principal, Refusal
from domain.core.engine.context import no_dice
from domain.core.fields import NAME_LENGTH, clean
from domain.core.publicity.page_addresses import slug_of
from domain.core.wording import fold, quoted
from domain.core.wording.names import in_latin
from projections.public import FORMAT, Snapshot
from services.commands.gateway import Gateway
from services.members.people import new_member_id
from services.runtime.campaign import Campaign
from services.store.database import Database
from services.store.installing import Taken, reserving
from services.store.ledger import SLUG, Ledger
from services.store.private_store import PrivateStore
from services.systems.system import System

LARGEST_SNAPSHOT = 5_000_000


class Found(Command, command="found", who=Who.STORYTELLER):
    slug: str
    title: str
    system: System

    def decide(self, context: Context) -> Events:
        if context.game[IDENTITY].slug:
            raise Taken(self.slug)
        yield Founded(slug=self.slug, name=self.title, system=self.system.name, storyteller=context.actor.member)
        yield from self.system.found(context.game)


class Import(Command, command="import", who=Who.STORYTELLER):
    system: System
    snapshot: Snapshot

    def decide(self, context: Context) -> Events:
        return self.system.import_events(context.game, self.snapshot)


def slug_for(name: str) -> str:
    return slug_of(in_latin(name), 30, "campaign")


def found(database: Database, slug: str, name: str, system: System) -> None:
    name = clean(name) or slug.replace("-", " ").title()
    if not SLUG.fullmatch(slug):
        raise Refusal(
            f"{quoted(slug)} cannot be a slug, which is up to 40 letters, digits and hyphens. Try {slug_for(slug)}."
        )
    if len(name) > NAME_LENGTH:
        raise Refusal(
            f"A campaign’s name takes at most {NAME_LENGTH} characters, and this has {len(name):,}.", code=Code.LIMIT
        )
    with reserving(database, slug):
        host = Principal(new_member_id(), storyteller=True)
        campaign = Campaign(Ledger(database, slug, system.rulebook), PrivateStore(database, slug), system, no_dice)
        Gateway(campaign).require(host, Found(slug=slug, title=name, system=system))
    campaign.people.add("The host", host.member)


def import_snapshot(campaign: Campaign, data: bytes) -> tuple[Action, list[str]]:
    """One action, so it is all or nothing, and can be reverted. Also returns what could not be imported."""
    try:
        document, left_behind = campaign.system.translate(_document(data, campaign.system))
        snapshot = campaign.system.snapshot_model.model_validate(document)
    except ValidationError as invalid:
        raise Refusal(first_problem(invalid)) from None
    command = Import(system=campaign.system, snapshot=snapshot)
    return Gateway(campaign).require(campaign.storyteller, command), left_behind


def _document(data: bytes, system: System) -> dict[str, Any]:
    if len(data) > LARGEST_SNAPSHOT:
        raise Refusal(f"A snapshot takes at most {LARGEST_SNAPSHOT // 1_000_000} MB.", code=Code.LIMIT)
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise Refusal("The file is nested far more deeply than a snapshot is.") from None
    except ValueError as error:
        raise Refusal(f"The file is not JSON: {error}.") from None
    if not isinstance(document, dict):
        raise Refusal('A snapshot is a JSON object, such as {"characters": [{"name": "Mara"}]}.')
    if str(document.get("format") or FORMAT) not in (str(FORMAT), f"{FORMAT}.0"):
        raise Refusal(f"The snapshot has format {quoted(document['format'])}, and this release reads {FORMAT}.")
    if fold(str(document.get("system") or system.name)) != system.name:
        raise Refusal(f"The snapshot is for {quoted(document['system'])}, and this campaign plays {system.name}.")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise Refusal(f"The key {quoted(key)} appears twice in one object.")
        document[key] = value
    return document


def first_problem(invalid: ValidationError) -> str:
    problem = invalid.errors()[0]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"]).lstrip(".")
    cause = {"extra_forbidden": "a snapshot has no such key", "missing": "this is required"}.get(problem["type"])
    cause = cause or f"{problem['msg'].removeprefix('Value error, ')}, and it is {quoted(problem['input'])}"
    return f"At {place[:200] or 'the top'}: {cause[0].lower()}{cause[1:]}."
