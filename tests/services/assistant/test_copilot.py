"""What the copilot does, when the model answers well."""

import jsonschema
import pytest

from domain.core.requests import waiting
from services.chat.console import principal_called
from services.commands.intents import Pressed
from services.registry import SYSTEMS
from services.site.play import play
from services.systems.moves import record
from tests.support.model_stand_in import loot, move
from tests.support.table import Table


def card_of(table, action):
    return table.campaign.card_for(action)


def approve_all(table):
    for number in waiting(table.game):
        table.st(f"approve {str(number).replace('-', 's')}")


def test_it_is_off_until_the_host_names_a_model_and_the_table_is_told(database):
    table = Table(database)
    assert "settings ai:copilot" in table.refusal("st", "ai hello")
    assert "Choose from off or copilot" in table.refusal("st", "settings ai:solo")
    told = table.st("settings ai:copilot").posted.title
    assert (told.startswith("The AI is on."), "physical dice" in told) == (True, False)
    again = table.refusal("st", "settings ai:copilot")
    assert (again.startswith("Nothing is changed"), "Choose from" in again) == (True, False)
    assert "AI" not in table.st("settings physical-dice:on").text
    assert str(table.st("@AI, hello").action.lead.turn.words) == "hello"
    object.__setattr__(table.campaign, "has_model", False)
    assert "named no language model" in table.refusal("st", "ai hello")


async def test_plain_words_become_private_drafts_that_change_nothing_until_they_are_approved(table, ask):
    st = table.campaign.storyteller
    reply = await ask("st", "ai Mara loots a boar spear and two days of food", *loot("Mara", "boar spear", food=2))
    card = card_of(table, reply)
    assert (reply.audience, table.sheet("Mara").items, table.sheet("Mara").food) == ((st.member,), [], 0)
    assert ("Boar spear" in str(card), "from 0 to 2 days" in str(card), "assumed" in str(card)) == (True, True, False)
    spear, food = (each for each in card.buttons if each.label.startswith("Approve"))
    for button in (spear, food, food):
        table.take(st, Pressed(button.control))
    assert ([each.name for each in table.sheet("Mara").items], table.sheet("Mara").food) == (["Boar spear"], 2)
    assert card_of(table, reply).buttons == ()


@pytest.mark.parametrize(("item", "food", "days"), [("Food", 3, 3), ("three days of food", 3, 3), ("rations", 0, 1)])
async def test_food_is_never_an_item(table, ask, item, food, days):
    await ask("st", "ai Mara stocks up", *loot("Mara", item, "holy water", food=food))
    approve_all(table)
    assert ([each.name for each in table.sheet("Mara").items], table.sheet("Mara").food) == (["Holy water"], days)


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("Mara heaves at the gate", "call for roll"),
        ("can you give Mara a suit of armour?", "give items"),
        ("can you set up six wreckers with clubs?", "add enemies"),
        ("what is the Tide?", "explain rule"),
        ("what is the ferry called?", "search history"),
    ],
)
async def test_the_hint_follows_the_shape_of_the_request(ask, model, words, hint):
    await ask("st", f"ai {words}", move("ignore"))
    assert model.requests[0].rpartition("Likely: move is ")[2].startswith(f'{hint}"')


async def test_a_draft_is_edited_once_or_discarded(table, ask):
    st = table.campaign.storyteller
    card = card_of(table, await ask("st", "ai Mara finds a spear", *loot("Mara", "spear")))
    first, second = (table.press(st, card, "Edit").card for _ in range(2))
    table.press(st, first, "Confirm", name="Ash spear")
    assert "already denied" in table.press(st, second, "Confirm").objection
    table.press(st, card_of(table, await ask("st", "ai and a net", *loot("Mara", "net"))), "Discard")
    assert ([each.name for each in table.sheet("Mara").items], waiting(table.game)) == (["Ash spear"], {})


async def test_foes_are_drafted_with_what_was_assumed(table, ask):
    pirates = {"name": "river pirate", "count": 3, "weapon": "knife", "prowess": "skilled", "armour": "light"}
    reply = await ask("st", "ai three river pirates, good with knives", move("add enemies"), pirates)
    assert reply.lead.reply.assumed == ("armour: light", "foundations: Dexterity 2", "skills: Pierce 2")
    approve_all(table)
    assert "River pirate 3" in table.st("foe list").text


async def test_a_sheet_is_drafted_from_a_concept(table, ask):
    sheet = {"name": "Tove", "concept": "A hunter", "skills": ["Archery", "Sneak", "Archery", "Scouting"]}
    await ask("st", "ai a sheet for Tove, a hunter", move("create character"), sheet)
    approve_all(table)
    assert {name: each.rank for name, each in table.sheet("Tove").skills.items()} == {
        "Archery": 2,
        "Sneak": 2,
        "Scouting": 1,
    }


async def test_an_action_becomes_a_call_ready_to_send_and_no_die_is_thrown(table, ask):
    ruling = {"who": "Mara", "deed": "", "skill": "Climbing", "foundation": "Resolve"}
    ruling |= {"conditions": "the storm", "odds": "harder"}
    await ask("st", "ai Mara climbs in the storm", move("call for roll"), ruling)
    approve_all(table)
    assert "Resolve + Climbing on d6" in str(table.card(table.game.public_actions))
    assert table.dice.thrown == 0


async def test_a_player_is_answered_in_the_open_and_their_roll_waits_for_their_tap(table, ask):
    ruling = {"who": "Mara", "deed": "", "skill": "Strength alone", "foundation": "usual"}
    ruling |= {"conditions": "none", "odds": "harder"}
    reply = await ask(table.wren, "ai what do I roll to lift it?", move("suggest roll"), ruling)
    panel = table.press(table.wren, card_of(table, reply), "Roll Strength d8")
    assert (reply.audience, bool(panel.panel), table.dice.thrown) == (None, True, 0)


async def test_a_players_assistant_has_only_the_players_authority(table, ask):
    reply = await ask(table.wren, "ai give Bran a sword", *loot("Bran", "sword"), loot("Bran", "sword")[1])
    assert ("not your character" in reply.lead.reply.refusal, waiting(table.game)) == (True, {})
    await ask(table.wren, "ai I take the sword", *loot("Mara", "sword"))
    assert [asked.told() for asked in waiting(table.game).values()] == ["Mara asks: Mara gains Sword."]


async def test_a_refusal_goes_back_to_the_model_once(table, ask, model):
    taken = {"name": "Mara", "concept": "A twin", "skills": ["Archery"] * 4}
    reply = await ask("st", "ai a twin for Mara", move("create character"), taken, taken | {"name": "Mira"})
    assert ("already a character called Mara" in model.requests[-1], len(reply.lead.reply.stored)) == (True, 1)


async def test_a_rule_is_explained_from_the_help_which_the_card_quotes(table, ask, model):
    reply = await ask(
        "Mara", "ai how does armour work?", move("explain rule"), "**Light** armour divides Harm by 2. And"
    )
    assert card_of(table, reply).body[0] == "Light armour divides Harm by 2."
    assert reply.lead.reply.sources[0].label == "Protection"
    assert "divided by 2 in donned light armour" in model.requests[-1]


async def test_a_memory_cites_its_cards_and_leaves_out_what_was_reverted_or_struck(table, ask, model):
    met = table.act("st", "say The Reeve waits at the ford with Hollis.")
    table.st(f"revert {table.act('st', 'say The Reeve is dead.')}")
    table.st("strike text Hollis")
    reply = await ask("Mara", "ai when did we last meet the Reeve?", move("search history"), f"At the ford, in #{met}.")
    assert f"#{met}," in str(card_of(table, reply))
    assert ("ford" in model.requests[-1], "Hollis" in model.requests[-1]) == (True, False)
    assert "is dead" not in model.requests[-1]


async def test_with_nothing_to_go_on_the_model_is_not_asked_to_invent(table, ask, model):
    reply = await ask("Mara", "ai who is the Margrave?", move("search history"))
    assert ("found nothing" in str(card_of(table, reply)), len(model.requests)) == (True, 1)


@pytest.mark.parametrize(("second", "prose"), [("It divides Harm.", "It divides Harm."), ("Take seventeen off.", "")])
async def test_prose_with_an_invented_number_is_tried_once_more_and_then_dropped(table, ask, second, prose):
    reply = await ask("st", "ai how does armour work?", move("explain rule"), "You have 10/25 health.", second)
    assert (reply.lead.reply.prose, "left out" in str(card_of(table, reply))) == (prose, not prose)


async def test_a_write_up_is_a_draft_from_the_public_story_alone(table, ask, model):
    for line in ("session start", "say The ice breaks.", "note add SECRETplot", "session end"):
        table.st(line)
    reply = await ask("st", "ai write it up", move("recap session"), "The ice broke under us.")
    assert ("The ice breaks." in model.requests[-1], "SECRET" in model.requests[-1]) == (True, False)
    assert "The ice broke under us." in str(card_of(table, reply))
    assert "ice broke" not in table.st("journal read").text
    approve_all(table)
    assert "ice broke" in table.st("journal read").text


async def test_an_omen_offers_the_storyteller_a_consequence(table, ask, model):
    assert "Suggest a Consequence" not in [
        b.label for b in table.roll("Mara", faces=[5, 5], omen=10).posted.all_buttons
    ]
    card = table.roll("Mara", faces=[5, 5], omen=13).posted
    button = next(each for each in card.all_buttons if each.label == "Suggest a Consequence")
    reply = await ask(table.campaign.storyteller, Pressed(button.control), "The rope frays.")
    assert (reply.lead.reply.prose, reply.number < 0, len(model.requests)) == ("The rope frays.", True, 1)
    assert "A negative Consequence" in model.requests[0]


async def test_anthropics_protocol_gives_the_same_drafts(table, ask, model):
    job = model.job_for(table.campaigns, "anthropic")
    drafted = await ask("st", "ai Mara finds a spear", *loot("Mara", "spear"), job=job)
    explained = await ask("st", "ai how does armour work?", move("explain rule"), "It divides Harm.", job=job)
    assert (len(drafted.lead.reply.stored), explained.lead.reply.prose) == (1, "It divides Harm.")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_each_moves_own_samples_fit_its_schema_and_give_orders_that_the_rules_accept(database, system):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Ulf"}, {"name": "Edda"}])
    table.switch_everything_on()
    if system == "chrysalis":
        table.st("damage health 5 Ulf")
    if system == "crawler":
        table.st("set max mana 3 as:Ulf")
        table.st("set level 3 as:Ulf")
    # Whether a game master's move can be made depends on the moment, so each game tests its own.
    for each in (each for each in table.campaign.system.moves.values() if not (each.prose or each.runs_the_game)):
        for words, values in (sample for sample in each.samples if sample.values):
            name = values.get("who") if values.get("who") in ("Ulf", "Edda") else "Ulf"
            actor = table.campaign.storyteller if each.for_storyteller else principal_called(table.campaign, name)
            context = table.campaign.context(actor)
            values = values | {"name": "Newcomer"} if each.name == "create character" else values
            jsonschema.validate(values, record(each.fields(context, words)))
            for wanted in each.orders(values, context):
                assert any(context.commands.command_for(wanted, context).rehearse(context)), words


async def test_a_page_shows_a_draft_once_in_the_feed_and_once_in_the_inbox(table, ask):
    reply = await ask("st", "ai Mara finds a spear", *loot("Mara", "spear"))
    page = play(table.campaign, table.campaign.storyteller, {}).context
    assert [card.number for card in page["feed"].cards if "Spear" in str(card)] == [reply.number]
    assert [[each.label for each in card.buttons] for card in page["inbox"]] == [["Approve", "Edit", "Discard"]]
