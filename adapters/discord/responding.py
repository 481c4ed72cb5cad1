"""Answers an interaction privately, and always within Discord's three seconds."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import discord

from adapters.discord.drawing import modal_of, view_of
from services.cards import Card
from services.dispatch import refused
from services.failures import explain
from services.intents import Answer

PATIENCE = 1.5
"""Seconds to wait for an answer before deferring, which leaves half the limit for the network."""


_ALREADY_ANSWERED = 40060


async def respond(interaction: discord.Interaction, work: Coroutine[Any, Any, Answer]) -> None:
    task = asyncio.create_task(_surely(work))
    try:
        await _reply(interaction, task)
    except discord.HTTPException as error:
        # A redelivered interaction was answered the first time. Either way, the work goes on to its end.
        await task
        if error.code != _ALREADY_ANSWERED:
            raise


async def _reply(interaction: discord.Interaction, task: asyncio.Task[Answer]) -> None:
    on_private_card = interaction.message is not None and interaction.message.flags.ephemeral
    if not await _ends_in_time(task):
        await interaction.response.defer(ephemeral=True, thinking=not on_private_card)
    answer = await task
    card = answer.card or Card("", (answer.receipt,))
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
