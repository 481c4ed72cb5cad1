"""The demo: an ordinary campaign, founded on first use, with a seat for each of its characters."""

from collections.abc import Mapping

from domain.core.cast import unclaimed
from domain.core.casting import Assigned
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, MemberId, Named, Refusal
from services.chat import console
from services.commands.founding import found, import_snapshot
from services.commands.gateway import Gateway
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.ledger import slugs
from services.systems.system import System

DEMO = "demo"


class _SeatPlayers(Command, command="seat players", who=Who.STORYTELLER):
    players: Mapping[Named, MemberId]

    def decide(self, context: Context) -> Events:
        return (Assigned(character=who, player=player) for who, player in self.players.items())


def open_demo(campaigns: OpenCampaigns, system: System = SYSTEMS.default) -> Campaign:
    slug, demo = DEMO if system is SYSTEMS.default else f"{DEMO}-{system.name}", system.demo
    if slug in slugs(campaigns.database):
        return campaigns.open(slug)
    found(campaigns.database, slug, demo.name, system)
    campaign = campaigns.open(slug)
    if demo.snapshot:
        import_snapshot(campaign, demo.snapshot())
        players = {who: campaign.people.add(f"{who}’s player") for who in unclaimed(campaign.game)}
        Gateway(campaign).require(campaign.storyteller, _SeatPlayers(players=players))
    numbers: dict[str, int] = {}
    for line, _, label in (each.partition(" => ") for each in demo.lines() if each):
        answer = console.speak(campaign, line.format_map(numbers).replace("\\n", "\n"))
        if answer.objection:
            raise Refusal(f"The demo could not be laid out: {answer.objection}")
        numbers[label] = answer.action.number if answer.action else 0
    return campaign
