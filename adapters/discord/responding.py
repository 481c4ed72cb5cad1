"""Answers an interaction privately and within Discord's three seconds, in plain text if its card is refused."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import discord
import structlog

from adapters.discord.drawing import modal_of, plain_text_of, view_of
from adapters.discord.refusals import ALREADY_ANSWERED, is_about_content
from services.cards.model import Card
from services.commands.intents import Answer
from services.panels.dispatch import refused
from services.runtime.failures import explain

log = structlog.get_logger()

PATIENCE = 0.6
"""Seconds to wait for an answer before deferring, so that a press is acknowledged within a second."""


async def respond(interaction: discord.Interaction, work: Coroutine[Any, Any, Answer]) -> None:
    task = asyncio.create_task(_surely(work))
    try:
        await _reply(interaction, task)
    except discord.HTTPException as error:
        # The command runs to its end even though Discord refused the reply.
        answer = await task
        if is_about_content(error):
            log.warning("Discord refused an answer, which goes as plain text", cause=error.text)
            send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
            await send(plain_text_of(_card_of(answer)), ephemeral=True)
        elif error.code != ALREADY_ANSWERED:  # A redelivered interaction was answered the first time.
            raise


async def reply_to(message: discord.Message, card: Card) -> None:
    """A typed message can only be answered in the open."""
    try:
        await message.reply(view=view_of(card), mention_author=False)
    except discord.HTTPException as error:
        if not is_about_content(error):
            raise
        log.warning("Discord refused a reply, which goes as plain text", cause=error.text)
        # Not as a reply, since the message may be gone, and Discord refuses that with a 400 too.
        await message.channel.send(plain_text_of(card))


def _card_of(answer: Answer) -> Card:
    return answer.card or Card("", (answer.receipt,))


async def _reply(interaction: discord.Interaction, task: asyncio.Task[Answer]) -> None:
    on_private_card = interaction.message is not None and interaction.message.flags.ephemeral
    if not await _ends_in_time(task):
        await interaction.response.defer(ephemeral=True, thinking=not on_private_card)
    answer = await task
    card = _card_of(answer)
    # A refusal goes beside the private card that was pressed, so that the card is still there to use.
    replaces = on_private_card and not answer.is_refusal
    if interaction.response.is_done():
        if replaces or not on_private_card:
            await interaction.edit_original_response(view=view_of(card))
        else:
            await interaction.followup.send(view=view_of(card), ephemeral=True)
    elif answer.wants_text and card.prompt and interaction.type is not discord.InteractionType.modal_submit:
        await interaction.response.send_modal(modal_of(card.title, card.prompt))
    elif replaces:
        await interaction.response.edit_message(view=view_of(card))
    else:
        await interaction.response.send_message(view=view_of(card), ephemeral=True)


async def _ends_in_time(task: asyncio.Task[Answer]) -> bool:
    await asyncio.wait([task], timeout=PATIENCE)
    return task.done()


async def _surely(work: Coroutine[Any, Any, Answer]) -> Answer:
    try:
        return await work
    except Exception as error:
        return refused(explain(error))
