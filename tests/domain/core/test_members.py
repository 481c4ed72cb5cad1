"""Invitations, removal and erasure."""

import pytest

from domain.core.cast import party, player_of
from services.members.people import Account


@pytest.fixture
def wren(table):
    table.character("Mara")
    table.character("Bran")
    return table.player("Wren", "Mara")


def invite(table, words):
    return table.take(table.campaign.storyteller, f"invite {words}")


def test_an_invitation_with_a_claimed_character_and_a_new_name_gives_nobodys_link(table, wren):
    assert "Wren plays Mara" in invite(table, "Odo character:Mara").objection
    assert "Odo" not in table.campaign.people.names().values()
    assert [invite(table, words).card.title for words in ("wren character:Mara", "character:Mara")] == [
        "A sign-in link for Wren"
    ] * 2


def test_an_invitation_with_a_free_character_gives_them_that_character(table, wren):
    invite(table, "Odo character:Bran")
    assert table.campaign.people.names().get(player_of(table.game, party(table.game)[1])) == "Odo"


def test_removal_withdraws_a_members_requests(table, wren):
    asked = table.take(wren, "item add Rope").action.number
    table.st("member remove Wren")
    assert "already withdrawn" in table.refusal("st", f"approve {asked}")


def test_a_removed_members_request_that_waits_again_cannot_be_approved(table, wren):
    asked = table.take(wren, "item add Rope").action.number
    denial = table.act("st", f"deny {asked}")
    table.st("member remove Wren")
    table.st(f"revert {denial}")
    assert "has been removed" in table.refusal("st", f"approve {asked}")


@pytest.mark.parametrize("eraser", ["Storyteller", "themselves"])
def test_a_removed_member_can_be_erased_and_stays_out_until_admitted(table, eraser):
    campaign, account = table.campaign, Account(platform="discord", id="4242", name="Quillon")

    def speaks(line):
        return table.take(campaign.actor(campaign.people.member_for(account)), line)

    speaks("help")
    table.st("member remove Quillon")
    erased = (
        speaks("member erase confirm:yes") if eraser == "themselves" else table.st("member erase Quillon confirm:yes")
    )
    assert "removal stands" in erased.text
    assert "has removed you" in speaks("dice d6").objection
    assert not any(word in str(list(campaign.store.entries())) for word in ("Quillon", '"4242"'))
    table.st("member admit Erased member")
    assert speaks("dice d6").action
    assert sorted(campaign.people.names().values()) == ["Quillon", "The host"]


def test_a_removed_holder_of_the_role_can_erase_nobody_else_and_learns_no_names(table, wren):
    odo = table.player("Odo").member
    table.st("member remove Odo")
    answer = table.take(table.campaign.actor(odo, has_role=True), "member erase Wren confirm:yes")
    assert answer.objection == "Only the Storyteller can erase someone else."
