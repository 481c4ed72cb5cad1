"""Answers an interaction privately, and always within Discord's three seconds."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import discord

from adapters.discord.drawing import modal_of, view_of
from services.cards import Card
from services.dispatch import refused
from services.hall import explain
from services.intents import Answer

PATIENCE = 1.5
"""Seconds to wait for an answer before deferring, which leaves half the limit for the network."""


async def respond(interaction: discord.Interaction, work: Coroutine[Any, Any, Answer]) -> None:
    task = asyncio.create_task(_surely(work))
    on_private_card = interaction.message is not None and interaction.message.flags.ephemeral
    if not (await asyncio.wait([task], timeout=PATIENCE))[0]:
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


async def _surely(work: Coroutine[Any, Any, Answer]) -> Answer:
    try:
        return await work
    except Exception as error:
        return refused(explain(error))
