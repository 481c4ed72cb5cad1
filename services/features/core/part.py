"""What every rule system includes: members, requests, revert, game sessions and the site."""

from domain import core
from domain.core import (
    absence,
    campaign,
    casting,
    loose_ends,
    members,
    pings,
    reminders,
    requests,
    revert,
)
from domain.core.cast import Entered
from domain.core.engine.rulebook import declared_in
from domain.core.publicity import portraits, publication, striking
from domain.core.publicity.portraits import PortraitSet
from domain.tools.free_dice.free_rolls import RollDice
from domain.tools.turns.initiative import Initiative
from projections.story import tales
from services.cards.model import opens, runs
from services.features.core import cards, invitations, sign_ins
from services.features.core.amending import Amend
from services.features.core.erasing import EraseMember
from services.features.core.help import Help
from services.features.core.linking import LinkAccounts
from services.features.core.member_list import ListMembers
from services.features.core.more import More
from services.features.core.request_list import ListRequests
from services.systems.catalogue import Chapters
from services.systems.system import Part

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
        members.HandOver, pings.SetPings, absence.GoAway, absence.ComeBack,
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
# fmt: on

TABLE = Part(
    declared=declared_in(core),
    chapters=_CHAPTERS,
    cards=[cards.CARDS],
    loose_ends=[loose_ends.CALLS, loose_ends.REQUESTS],
    telling=[tales.TELLING],
    bookkeeping=(
        Entered,
        casting.Assigned,
        casting.Renamed,
        casting.Nicknamed,
        PortraitSet,
        absence.AbsenceSet,
    ),
)

SHARED_SHORTCUTS = (
    opens("Dice", RollDice),
    opens("Turns", Initiative)._replace(storyteller_only=True),
    runs("Help", Help),
)
