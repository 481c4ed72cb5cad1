import pytest

from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    with_two_players(table).st("settings ai:copilot")
    return table


@pytest.fixture
def ask(table, model):
    """Gives a line, has the model answer as it is told, and returns the action that ends the turn."""
    job = model.job_for(table.campaigns)

    async def ask(who, line, *answers, job=job):
        model.says(*answers)
        prompt = (table.say(who, line) if isinstance(who, str) else table.take(who, line)).action
        return await job.reply_to(table.campaign.slug, prompt.number)

    return ask
