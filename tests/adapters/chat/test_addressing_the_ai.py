import pytest

from tests.support.either_chat import OnDiscord
from tests.support.model_stand_in import loot


@pytest.fixture
def job(chat, model):
    object.__setattr__(chat.server.campaign, "has_model", True)
    return model.job_for(chat.server.campaigns)


async def write(chat, who, text):
    """BOT stands for a mention of the bot."""
    if isinstance(chat, OnDiscord):
        await chat.people[who].send(chat.server.channel, text.replace("BOT", chat.server.env.bot.user.mention))
    else:
        await chat.server.say(chat.people[who], text.replace("BOT", f"<@{chat.server.bot.connection.bot_id}>"))


async def test_it_is_silent_unless_it_is_on_and_addressed(chat, job, model):
    await write(chat, "Wren", "BOT I take the spear")
    await chat.give("st", "settings", ai="copilot")
    for talk in ("ai is overrated", "did BOT see that?"):
        await write(chat, "Wren", talk)
    assert chat.server.campaign.game.public_actions == 4
    model.says(*loot("Mara", "@everyone **spear**"))
    await write(chat, "Wren", "BOT, I take the spear")
    await job.take_turns(chat.server.campaign.slug)
    await chat.settle()
    assert ("Mara asks the AI: I take the spear" in chat.text(5), "spear" in chat.text(6)) == (True, True)
    assert (chat.pinged(6), "It drafted #6" in chat.text(7)) == ({"st"}, True)


async def test_the_storyteller_is_answered_in_private(chat, job, model):
    await chat.give("st", "settings", ai="copilot")
    model.says(*loot("Mara", "spear"))
    await chat.give("st", "ai", text="Mara loots a spear")
    await job.take_turns(chat.server.campaign.slug)
    await chat.settle()
    assert (chat.footers()[-1], "Mara gains Spear" in chat.direct("st")[-1]) == ("#4", True)
