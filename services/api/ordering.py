"""Orders from a program, which has no menus to finish them in."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from domain.core.commands import Command, CommandSpec
from domain.core.engine import Principal, Refusal
from domain.core.wording import fold
from services.chat.console import without_menus
from services.commands.intents import Answer, Caller, Ordered, Typed
from services.commands.queries import Errand
from services.panels import dispatch
from services.runtime.campaign import Campaign
from services.systems.catalogue import Catalogue


class CommandOffer(BaseModel):
    name: str
    summary: str
    json_schema: dict[str, Any] = Field(serialization_alias="schema", description="Its fields, as the game now stands.")
    changes_the_game: bool


def offer_of(spec: type[CommandSpec], campaign: Campaign, actor: Principal) -> CommandOffer:
    schema, is_a_command = (
        _with_no_struck_choice(spec.schema(campaign.context(actor)), campaign),
        issubclass(spec, Command | Errand),
    )
    return CommandOffer(name=spec.name, summary=spec.summary(), json_schema=schema, changes_the_game=is_a_command)


def _with_no_struck_choice(schema: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
    """A field with such a choice lists none, so that it still takes the name from whoever knows it."""
    kept = {key: part for key, part in schema.items() if key != "enum" or campaign.censored(part) == part}
    return {
        key: _with_no_struck_choice(part, campaign) if isinstance(part, dict) else part for key, part in kept.items()
    }


def allowed(campaign: Campaign, actor: Principal) -> list[type[CommandSpec]]:
    context = campaign.context(actor)
    return [spec for spec in campaign.system.catalogue.values() if spec.is_offered(context)]


def form_called(name: str, catalogue: Catalogue) -> type[CommandSpec]:
    """A space in its name may be a hyphen."""
    words = fold(name).split()
    found = catalogue.lookup(words)
    return found[0] if found and found[1] == len(words) else catalogue.spec(name)


def take_line(campaign: Campaign, caller: Caller, line: str) -> Answer:
    campaign.ledger.catch_up()
    return without_menus(dispatch.take(campaign, caller, Typed(line)))


def take_fields(campaign: Campaign, caller: Caller, name: str, fields: Mapping[str, Any]) -> Answer:
    try:
        order = form_called(name, campaign.system.catalogue).raw_command_from(fields)
    except Refusal as refusal:
        return dispatch.refused(refusal)
    return without_menus(dispatch.take(campaign, caller, Ordered(order)))
