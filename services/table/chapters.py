"""The commands that every rule system's catalogue includes."""

from domain.table import campaign, casting, members, portraits, publication, requests, revert, striking
from domain.tools.free_rolls import RollDice
from services.cards.model import opens, runs
from services.systems.catalogue import Chapters
from services.table import (  # noqa: F401
    cards,
    queries,
    sign_ins,
)
from services.table.erasing import EraseMember
from services.table.help import Help
from services.table.linking import LinkAccounts

# fmt: off
SHARED_CHAPTERS: Chapters = {
    "Requests and mistakes": (revert.Revert, queries.ListRequests, requests.Approve, requests.Deny, requests.Withdraw),
    "Players": (
        casting.PlayCharacter, casting.Nickname, casting.AssignCharacter, casting.RenameCharacter,
        casting.RetireCharacter, casting.ReturnCharacter, queries.Invite, queries.ListMembers,
        members.RemoveMember, members.AdmitMember, sign_ins.ListSignIns, sign_ins.SignOut, EraseMember,
        members.HandOver,
    ),
    "The campaign": (
        campaign.StartSession, campaign.EndSession, Help, campaign.ChangeSettings, queries.BindingCode, LinkAccounts,
    ),
    "The site": (
        queries.SignIn, queries.Share, portraits.RemovePortrait, publication.Publish, striking.StrikeText,
        striking.StrikePortraits,
    ),
}
# fmt: on

SHARED_SHORTCUTS = (opens("Dice", RollDice), runs("Requests", queries.ListRequests), runs("Help", Help))
