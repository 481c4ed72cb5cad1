import pytest

from tests.support.public import archive_of
from tests.support.table import Table


def all_that_is_public(table):
    cards = [table.campaign.card_for(each) for _, each in table.campaign.ledger.read() if each.audience is None]
    pages = (content.decode(errors="ignore") for content in archive_of(table).values())
    return "\n".join([*map(repr, cards), *pages])


@pytest.fixture
def ulf(table):
    table.character("Mara", exertion={"current": 0})
    table.player("Wren", "Mara")
    table.st("character add Ulf npc:yes concept:“Sold the ford” foundations:“str 3” skills:“bash 2”")


def test_an_npcs_concept_and_numbers_are_the_storytellers_until_revealed(table, ulf):
    roll = table.st("roll bash as:Ulf exertion:1")
    table.st("harm Ulf bleeding 2")
    table.st("rest long")
    public = all_that_is_public(table)
    assert "Ulf" in public
    assert [each for each in ("Sold the ford", "Ulf’s", "Bleeding goes", "sheets/ulf.html") if each in public] == []
    assert "Bash" not in table.say("Wren", f"why {roll.action.number}").text
    assert "not revealed" in table.refusal("Wren", "sheet Ulf")
    assert "Sold the ford" in table.st("sheet Ulf").text
    table.st("character reveal Ulf")
    assert "Strength 3" in table.say("Wren", "sheet Ulf").text
    company, others = archive_of(table)["index.html"].decode().split("Others in the story")
    assert ("Sold the ford" in company, "Sold the ford" in others) == (False, True)


def test_an_npc_who_is_given_to_a_player_is_revealed(table, ulf):
    table.st("character assign Ulf player:Wren")
    assert "Sold the ford" in all_that_is_public(table)


def test_the_table_sees_a_hidden_npc_die(table, ulf):
    assert table.st("death Ulf").action.audience is None


def test_in_chrysalis_the_table_sees_an_npc_fall_but_not_its_pools(database):
    table = Table(database, "ship", "chrysalis")
    table.st("create Doctor endurance:9 npc:yes")
    table.load(characters=[{"name": "Ives"}])
    table.st("damage health 27 target:Doctor")
    table.st("attack melee as:Ives target:Doctor faces:20,1")
    public = all_that_is_public(table)
    assert ("Doctor is Incapacitated" in public, "of 28" in public) == (True, False)
    assert "0 of 28" in table.st("sheet Doctor").text
