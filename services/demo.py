"""The demo: an ordinary campaign, founded on first use, with a seat for each of its characters."""

import secrets
from importlib.resources import files

from domain.table.cast import unclaimed
from domain.table.casting import Assigned
from domain.table.events import Events
from domain.table.refusal import Refusal
from domain.table.state import Game
from services.chat import console
from services.commands.founding import found, import_snapshot
from services.registry import DEFAULT_SYSTEM, system_named
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.ledger import slugs

DEMO = "demo"

_SOURCE = files("services.kodranni")


def open_demo(campaigns: OpenCampaigns) -> Campaign:
    if DEMO in slugs(campaigns.database):
        return campaigns.open(DEMO)
    found(campaigns.database, DEMO, "Saltmarrow", system_named(DEFAULT_SYSTEM))
    campaign = campaigns.open(DEMO)
    import_snapshot(campaign, _SOURCE.joinpath("demo.json").read_bytes())
    players = {who: campaign.people.add(f"{who}’s player") for who in unclaimed(campaign.game)}

    def seat_them(game: Game) -> Events:
        return (Assigned(character=who, player=player) for who, player in players.items())

    campaign.ledger.append(secrets.token_hex(16), campaign.storyteller.member, seat_them)
    for line in _SOURCE.joinpath("demo.txt").read_text(encoding="utf-8").splitlines():
        if objection := console.speak(campaign, line).objection:
            raise Refusal(f"The demo could not be laid out: {objection}")
    return campaign
