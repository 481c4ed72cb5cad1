"""A host's own server gets room, a prompt fits, and posts reach a model only as the table was told."""

from dataclasses import replace

import pytest

from adapters.cli.assisting import check_model
from domain.core.cast import party
from domain.core.commands import Command
from domain.core.engine import Refusal, Words
from domain.core.engine.values import Agency
from domain.tools.ai.turns import Task, Turn
from domain.tools.story.talk import Said, Voice
from services.api.actions import actions_after
from services.api.state import state_for
from services.assistant.model import CONTEXT_TOKENS, Prompt
from services.assistant.sources import sources_for
from services.commands.gateway import Gateway
from services.runtime.settings import Settings
from services.systems.moves import Reads
from tests.support.model_stand_in import KEY, passing_the_trial
from tests.support.table import Table
from tests.support.two_players import with_two_players


def trial(model, name):
    model.says(*passing_the_trial())
    return check_model(Settings(_env_file=None, ai_model=name, ai_url=model.url, ai_key=KEY))


@pytest.mark.parametrize(("name", "reasons_for"), [("stubborn", 1500), ("gpt-by-proxy", 0), ("gpt-by-proxy", 1500)])
def test_a_model_that_must_reason_or_a_proxy_for_openai_takes_real_turns(model, name, reasons_for):
    model.reasons_for = reasons_for
    assert "answers, in" in trial(model, name)
    assert any("boar spear" in each for each in model.requests)


def test_the_trial_fails_where_turns_would(model):
    model.reasons_for = 100_000
    with pytest.raises(Refusal, match="did not answer"):
        trial(model, "endless")


@pytest.mark.parametrize("word", ["ferry ", "паром ", "渡船"])
def test_a_long_prompt_is_cut_to_fit_and_keeps_its_request(word):
    prompt = Prompt("Sort it.", [(word * 40, "{}")] * 90, "\n".join([word * 50] * 60 + ["Request: who?"])).fitted()
    assert (prompt.room_needed <= CONTEXT_TOKENS, prompt.request.endswith("Request: who?")) == (True, True)


def test_a_post_reaches_a_model_only_once_the_table_is_told_and_never_from_someone_left_out(database):
    table = with_two_players(Table(database))
    campaign, st = table.campaign, table.campaign.storyteller

    class Posted(Command, command="posted"):
        def decide(self, context):
            yield Said(
                voice=Voice.IN_CHARACTER,
                text=context.pen.write("The SECRET weir"),
                character=party(context.game)[0],
                at=context.now,
            )

    def reaches_it():
        turn, assistant = (
            Turn(task=Task.ASSIST, words=Words(unsaved="weir"), member=st.member, is_private=True),
            replace(st, agency=Agency.ASSISTANT),
        )
        read = [sources_for(each, turn, campaign) for each in (Reads.RECORD, Reads.GAME_SESSION, Reads.SCENE)]
        return {
            "SECRET" in str(each)
            for each in (*read, actions_after("0", campaign, assistant), state_for(campaign, assistant))
        }

    table.st("session start")
    Gateway(campaign).require(table.wren, Posted())
    assert reaches_it() == {False}
    assert "what is posted in a story channel" in table.st("settings ai:copilot").text
    assert reaches_it() == {True}
    table.take(table.wren, "story leave-out")
    assert reaches_it() == {False}
