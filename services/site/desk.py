"""The Storyteller's desk. It is made of ordinary cards, so each control is a command that chat has too."""

from collections import Counter, defaultdict

from domain.core.campaign import PREFERENCES, SESSION, ChangeSettings
from domain.core.cast import CHARACTERS, REMOVED, player_of
from domain.core.casting import AssignCharacter, RenameCharacter, RetireCharacter
from domain.core.engine import Context, Game, MemberId, Principal
from domain.core.members import AdmitMember, RemoveMember
from domain.core.publicity.publication import ARCHIVE_ADDRESS, Publish
from domain.core.publicity.striking import STRUCK_TEXTS, StrikePortraits, StrikeText
from domain.core.switching import Switch
from domain.core.time_zones import zone_called
from domain.core.wording import fold, listed
from projections.site import Page
from services.cards.model import Block, Card, Fact, Link, Tone, opens, runs
from services.features.core.invitations import BindingCode, Invite, Share
from services.features.core.sign_ins import ListSignIns
from services.features.home.inbox import requests_to_decide, session_button
from services.features.tools.journal_cards import notes_card
from services.features.tools.table_cards import tables_card
from services.members.people import ACCOUNTS
from services.runtime.campaign import Campaign
from services.site.archive_status import archive_status
from services.site.publishing import has_failed
from services.site.safekeeping import in_sentences, safekeeping_of


def desk(campaign: Campaign, actor: Principal) -> Page:
    context = campaign.context(actor)
    sections = {
        "Waiting for you": requests_to_decide(campaign, context),
        **campaign.system.desk(context.game),
        "Behind the screen": [notes_card(context.game), tables_card(context)],
        "Members": [*_members(campaign, context), _newcomers()],
        "The campaign": [_session(context.game), _archive(campaign), _backups(campaign)],
    }
    return Page("The desk", "desk.html", {"sections": sections, "actor": actor})


def _members(campaign: Campaign, context: Context) -> list[Card]:
    game, accounts = context.game, defaultdict[MemberId, list[Block]](list)
    for each in campaign.store.all(ACCOUNTS).values():
        accounts[each.member].append(Fact(each.account.platform.capitalize(), each.account.name))

    signed_in = Counter(each.holder.member for each in campaign.access.passes(game))

    def card(member: MemberId, name: str) -> Card:
        if game[REMOVED][member]:
            return Card(name, ("Removed.", *accounts[member]), buttons=(runs("Admit", AdmitMember, player=member),))
        played = listed(who for who in game[CHARACTERS].values() if player_of(game, who) == member)
        is_host = member == campaign.storyteller.member
        buttons = (
            runs("Sign-in link", Invite, player=member),
            *([runs(f"Sign-ins ({signed_in[member]})", ListSignIns, player=member)] if signed_in[member] else []),
            opens("Give a character", AssignCharacter, player=member),
            *([] if is_host else [opens("Remove", RemoveMember, player=member)]),
        )
        role = Fact("Plays", played) if played else "Holds the campaign." if is_host else "No character."
        return Card(name, (role, *accounts[member]), buttons=buttons)

    return [card(member, name) for member, name in sorted(context.people.items(), key=lambda person: fold(person[1]))]


def _newcomers() -> Card:
    buttons = (
        opens("Invite a player", Invite),
        runs("Share link", Share),
        opens("Replace the share link", Share, replace=True),
        runs("Binding code", BindingCode),
    )
    return Card("Letting people in", ("Each link comes with a QR code, for a phone in the room.",), buttons=buttons)


def _session(game: Game) -> Card:
    session = game[SESSION]
    buttons = (
        session_button(game),
        opens("Settings", ChangeSettings),
        opens(Switch.button, Switch),
        opens("Rename a character", RenameCharacter),
        opens("Retire a character", RetireCharacter),
    )
    return Card(f"{session} is open" if session.open else "No game session is open", buttons=buttons)


def _backups(campaign: Campaign) -> Card:
    kept = safekeeping_of(campaign.store)
    advice = (
        [] if kept.copied_at or kept.why_not_copied else ["For a copy on another disk, the host runs: kodranni setup"]
    )
    body = (*in_sentences(campaign.store, zone_called(campaign.game[PREFERENCES].time_zone)), *advice)
    return Card("Backups", body, tone=Tone.GRAVE if kept.why_not_copied else Tone.PLAIN)


def _archive(campaign: Campaign) -> Card:
    game, failure = campaign.game, has_failed(campaign.store)
    body: list[Block] = [
        *archive_status(campaign),
        Fact("Search engines", "may list it" if game[PREFERENCES].indexed else "are asked not to list it"),
        *([Link("Read it at", game[ARCHIVE_ADDRESS])] if game[ARCHIVE_ADDRESS] else []),
        *([Fact("Struck", listed(game[STRUCK_TEXTS]))] if game[STRUCK_TEXTS] else []),
    ]
    buttons = (
        runs("Try again" if failure else "Publish now", Publish),
        opens("Strike some words", StrikeText),
        opens("Strike a portrait", StrikePortraits),
    )
    return Card("The archive", tuple(body), buttons=buttons, tone=Tone.GRAVE if failure else Tone.PLAIN)
