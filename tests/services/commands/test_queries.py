"""Every query, as a program gets it from the gateway: typed facts, with no secret in them."""

import json
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import get_type_hints

import jsonschema
import pytest
from pydantic import BaseModel

from domain.core.engine import RawCommand
from domain.core.engine.values import Agency, token
from domain.core.fields import Number
from services.cards.model import Button, Card, Fact, Link
from services.commands.gateway import Answered, Gateway
from services.commands.intents import Caller
from services.commands.queries import Query
from services.members.people import Account
from services.registry import SYSTEMS
from services.store.sqlite import open_sqlite
from tests.support.table import Table
from tests.support.two_players import with_two_players

SITE = "https://table.example"
STRUCK = "Grendel"
SECRETS = {
    "kodranni": ("SecretNote", "SecretWhisper", "SecretRoll", "SecretEntry", "SecretOmen", "SecretDraft"),
    "chrysalis": ("SecretNote", "SecretWhisper", "SecretRoll", "SecretEntry", "SecretTitle", "SecretText"),
    "chaos": ("SecretNote", "SecretWhisper", "SecretRoll", "SecretEntry"),
    "crawler": ("SecretNote", "SecretWhisper", "SecretRoll", "SecretEntry", "SecretMob"),
}
_keys = count()


def play_with_the_tools(table):
    table.switch_everything_on()
    table.st("session start The thaw")
    table.st("contact add SecretNote hidden:yes")
    table.st("contact add Pask")
    table.st("note add SecretNote")
    table.st("whisper Bran SecretWhisper")
    table.st("whisper Mara The ferryman lies")
    table.say("Bran", "dice d20 note:SecretRoll audience:private")
    table.st("table add Weather entries:SecretEntry | Fog")
    table.st("deck add Fates entries:Crow | Well | Crown")
    table.say("Mara", "deck draw Fates")
    table.say("Mara", "dice 40d6")
    table.st("initiative" if table.campaign.system.name == "crawler" else "initiative Mara others:Wolf")
    table.say("Mara", f"journal add We buried {STRUCK}")
    table.st(f"quest add Find {STRUCK}")
    table.st(f"rule add Nobody names {STRUCK}")


def play_kodranni(table):
    with_two_players(table)
    table.character(STRUCK)
    table.st("omen set 4 SecretOmen hidden:yes")
    table.st("omen set 5 Thin ice")
    table.st("myth craft title:The Long Winter effect:Advantage")
    table.st("tide open Ford a:4 b:4 size:small")
    table.roll("Mara", "slash", faces=[6, 2, 5])
    assert table.take(table.wren, "item add Boat hook").action
    table.sol = table.player("Sol")
    for line in ("create Ylva", "describe seen:SecretDraft"):
        assert table.take(table.sol, line).action


def seat_the_players(table):
    table.load(characters=[{"name": name} for name in ("Mara", "Bran", STRUCK)])
    table.wren, table.odo = table.player("Wren", "Mara"), table.player("Odo", "Bran")


def play_chrysalis(table):
    seat_the_players(table)
    table.say("Bran", "record add title:SecretTitle text:SecretText difficulty:Moderate")
    table.say("Mara", "record add title:Rota text:Mara has the late watch")
    table.say("Mara", "roll Stealth")
    table.sol = table.player("Sol")
    assert table.take(table.sol, "create Ylva charm:6").action


def play_chaos(table):
    seat_the_players(table)
    table.st(f"world add person {STRUCK}")
    table.say("Mara", "work")
    assert table.take(table.wren, "silver +5").action


def play_crawler(table):
    seat_the_players(table)
    table.st("table add Mobs entries:SecretMob | SecretMob the Younger")
    table.st("mob add SecretMob")
    assert table.take(table.wren, "gold Mara 5").action


PLAY = {"kodranni": play_kodranni, "chrysalis": play_chrysalis, "chaos": play_chaos, "crawler": play_crawler}


def played(database, system):
    table = Table(database, system=system)
    PLAY[system](table)
    play_with_the_tools(table)
    table.st(f"strike text {STRUCK}")
    return table


def queries_of(table):
    return [spec for spec in table.campaign.system.catalogue.values() if issubclass(spec, Query)]


def orders_for(spec, table):
    """With nothing given, and with each value that the Storyteller is offered, so players try secret ones too."""
    match spec.name:
        case "help":
            given = [{"topic": "roll"}, {"topic": "journal"}]
        case "invite":
            given = [{"name": "Wren"}]
        case "member erase":
            given = [{"player": table.player("Guest").member, "confirm": "yes"}]
        case _:
            context = table.campaign.context(table.campaign.storyteller)
            picks = (each for each in spec.parameters if not isinstance(each.field, Number))
            given = [{each.key: token(option.value)} for each in picks for option in each.field.offers(context)]
    return [RawCommand(spec.name, values) for values in [{}, *given]]


def caller_for(actor):
    return Caller(actor, f"query {next(_keys)}", site=SITE, account=Account(platform="discord", id="1", name="someone"))


def ask(table, actor, order):
    caller = caller_for(actor)
    return Gateway(table.campaign, caller).execute(actor, order, caller.delivery)


def outcomes_for(table, actor):
    """In the catalogue's order, in which “invite” makes the link that “member signout” then ends."""
    return [(spec, ask(table, actor, order)) for spec in queries_of(table) for order in orders_for(spec, table)]


@pytest.fixture(scope="module", params=SYSTEMS)
def asked(request, tmp_path_factory):
    """A played campaign, with the outcome of every query for Wren, who is told no secret, and for the others."""
    with closing(open_sqlite(tmp_path_factory.mktemp("queries") / "kodranni.sqlite3")) as database:
        table = played(database, request.param)
        actors = {"Wren": table.wren, "Odo": table.odo, "st": table.campaign.storyteller}
        table.outcomes = {name: outcomes_for(table, actor) for name, actor in actors.items()}
        table.answers = [
            (actors[name], outcome)
            for name, outcomes in table.outcomes.items()
            for _, outcome in outcomes
            if isinstance(outcome, Answered)
        ]
        yield table


def told_to(table, name, only=None):
    """Every result as JSON, and every refusal."""
    return "\n".join(
        outcome.result.model_dump_json() if isinstance(outcome, Answered) else repr(outcome)
        for spec, outcome in table.outcomes[name]
        if only is None or spec.name in only
    )


def parts_of(value):
    yield value
    if isinstance(value, BaseModel | dict | tuple | list):
        for part in dict(value).values() if isinstance(value, BaseModel | dict) else value:
            yield from parts_of(part)


def test_every_query_answers_the_storyteller_and_each_that_a_player_may_use_answers_a_player(asked):
    def answered(name):
        return {spec.name for spec, outcome in asked.outcomes[name] if isinstance(outcome, Answered)}

    # Nobody gives the code of a saved crawler, or words to look for.
    assert answered("st") == {spec.name for spec in queries_of(asked)} - {"legend forget", "recall"}
    # Wren has no draft, and does not ask to be erased.
    allowed = {spec.name for spec in queries_of(asked) if spec.allows(asked.wren)}
    assert answered("Wren") == allowed - {"draft show", "member erase", "legend forget", "recall"}


def test_a_result_is_json_that_fits_its_models_schema_and_reads_back_the_same(asked):
    validators = {
        spec: jsonschema.Draft202012Validator(
            get_type_hints(spec.result)["return"].model_json_schema(mode="serialization")
        )
        for spec in queries_of(asked)
    }
    for _, answer in asked.answers:
        model, text = get_type_hints(answer.query.result)["return"], answer.result.model_dump_json()
        assert type(answer.result) is model
        validators[type(answer.query)].validate(json.loads(text))
        assert model.model_validate_json(text).model_dump_json() == text


def test_a_result_holds_no_part_of_a_card(asked):
    parts = [part for _, answer in asked.answers for part in parts_of(answer.result)]
    assert [part for part in parts if isinstance(part, Card | Fact | Button | Link)] == []


def test_a_card_is_drawn_the_same_from_a_results_json_and_drawing_changes_nothing(asked):
    campaign = asked.campaign
    before = (list(campaign.store.entries()), asked.position)
    for actor, answer in asked.answers:
        read_back = type(answer.result).model_validate_json(answer.result.model_dump_json())
        rest = (campaign.context(actor), campaign, caller_for(actor))
        assert answer.query.card(read_back, *rest) == answer.query.card(answer.result, *rest)
    assert (list(campaign.store.entries()), asked.position) == before


def test_no_secret_is_in_a_players_result_or_refusal(asked):
    secrets = SECRETS[asked.campaign.system.name]
    to_those_who_may_know, to_wren = told_to(asked, "st") + told_to(asked, "Odo"), told_to(asked, "Wren")
    assert [each for each in secrets if each not in to_those_who_may_know] == []
    assert [each for each in secrets if each in to_wren] == []


@pytest.mark.parametrize("query", ["sheet", "journal read", "quest list", "rule list", "recap"])
def test_struck_words_are_blacked_out_of_a_result(asked, query):
    told = told_to(asked, "Wren", only=[query])
    assert ("███" in told, STRUCK.lower() in told.lower()) == (True, False)


def test_a_sheet_signs_in_a_person_and_never_their_assistant(table):
    with_two_players(table)
    assistant = replace(table.wren, agency=Agency.ASSISTANT)
    assert ask(table, assistant, RawCommand("sheet", {})).result.sign_in is None
    assert table.campaign.access.passes(table.game) == []
    assert ask(table, table.wren, RawCommand("sheet", {})).result.sign_in.startswith(SITE)
    assert len(table.campaign.access.passes(table.game)) == 1
