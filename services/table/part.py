"""What every rule system includes: members, requests, revert, game sessions and the site."""

from domain.table import (
    asides,
    asks,
    campaign,
    cast,
    casting,
    letters,
    loose_ends,
    members,
    page_addresses,
    pings,
    portraits,
    publication,
    reminders,
    requests,
    revert,
    roll_secrecy,
    state,
    striking,
    timers,
)
from domain.table.rulebook import declared_in
from domain.tools.free_rolls import RollDice
from domain.tools.turn_order import Initiative
from projections import tales
from services.cards.model import opens, runs
from services.systems.catalogue import Chapters
from services.systems.system import Part
from services.table import (
    cards,
    invitations,
    sign_ins,
)
from services.table.amending import Amend
from services.table.erasing import EraseMember
from services.table.help import Help
from services.table.linking import LinkAccounts
from services.table.member_list import ListMembers
from services.table.more import More
from services.table.request_list import ListRequests

# fmt: off
_CHAPTERS: Chapters = {
    "Requests and mistakes": (
        revert.Revert, ListRequests, requests.Approve, requests.Deny, Amend, requests.Withdraw, reminders.Remind,
        More,
    ),
    "Players": (
        casting.PlayCharacter, casting.Nickname, casting.AssignCharacter, casting.RenameCharacter,
        casting.RetireCharacter, casting.ReturnCharacter, invitations.Invite, ListMembers,
        members.RemoveMember, members.AdmitMember, sign_ins.ListSignIns, sign_ins.SignOut, EraseMember,
        members.HandOver, pings.SetPings,
    ),
    "The campaign": (
        campaign.StartSession, campaign.EndSession, loose_ends.ClearTable, Help, campaign.ChangeSettings,
        invitations.BindingCode, LinkAccounts,
    ),
    "The site": (
        invitations.SignIn, invitations.Share, portraits.RemovePortrait, publication.Publish, striking.StrikeText,
        striking.StrikePortraits,
    ),
}
_DECLARED = declared_in(
    asides, asks, campaign, cast, casting, letters, loose_ends, members, page_addresses, pings, portraits, publication,
    reminders, requests, revert, roll_secrecy, state, striking, timers,
)
# fmt: on

TABLE = Part(
    declared=_DECLARED,
    chapters=_CHAPTERS,
    cards=[cards.CARDS],
    loose_ends=[loose_ends.CALLS, loose_ends.REQUESTS],
    telling=[tales.TELLING],
)

SHARED_SHORTCUTS = (
    opens("Dice", RollDice),
    opens("Turns", Initiative)._replace(storyteller_only=True),
    runs("Help", Help),
)
