"""Answers an interaction privately and within Discord's three seconds, in plain text if its card is refused."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import discord

from adapters.discord.drawing import modal_of, plain_text_of, view_of
from adapters.discord.refusals import ALREADY_ANSWERED, is_about_content
from domain.core.wording import counted
from services.cards.model import Card, Style, runs
from services.commands.intents import Answer
from services.delivery.notices import ShowNotices
from services.log import log
from services.panels.dispatch import refused
from services.runtime.failures import explain

PATIENCE = 0.6
"""Seconds to wait for an answer before deferring, so that a press is acknowledged within a second."""


async def respond(interaction: discord.Interaction, work: Coroutine[Any, Any, Answer]) -> int | None:
    """Returns the id of the message that it made or changed, if that may have controls."""
    task = asyncio.create_task(_surely(work))
    try:
        return await _reply(interaction, task)
    except discord.HTTPException as error:
        # The command runs to its end even though Discord refused the reply.
        card = _card_of(await task, interaction)
        if is_about_content(error) and card:
            log.warning("Discord refused an answer, which goes as plain text", cause=error.text)
            send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
            await send(plain_text_of(card), ephemeral=True)
        elif error.code != ALREADY_ANSWERED:  # A redelivered interaction was answered the first time.
            raise
        return None


async def reply_to(message: discord.Message, card: Card, *, pings: bool = False) -> None:
    """A typed message can only be answered in the open."""
    try:
        await message.reply(view=view_of(card), mention_author=pings)
    except discord.HTTPException as error:
        if not is_about_content(error):
            raise
        log.warning("Discord refused a reply, which goes as plain text", cause=error.text)
        # Not as a reply, since the message may be gone, and Discord refuses that with a 400 too.
        await message.channel.send(plain_text_of(card))


def _card_of(answer: Answer, interaction: discord.Interaction) -> Card | None:
    """None if the public card, which follows in the same place, says all that there is to say."""
    if answer.card:
        return answer.card
    read = (runs("Read", ShowNotices, Style.PRIMARY),) if answer.unread else ()
    if not interaction.guild_id:
        return Card("", (answer.receipt,), buttons=read)
    return Card("", (f"You have {counted(answer.unread, 'notice')} to read.",), buttons=read) if read else None


async def _reply(interaction: discord.Interaction, task: asyncio.Task[Answer]) -> int | None:
    response = interaction.response
    on_private_card = interaction.message is not None and interaction.message.flags.ephemeral
    if not await _ends_in_time(task):
        await response.defer(ephemeral=True, thinking=not on_private_card)
    answer = await task
    if (card := _card_of(answer, interaction)) is None:
        await _leave_nothing(interaction, on_private_card=on_private_card)
        return None
    # A refusal goes beside the private card that was pressed, so that the card is still there to use.
    replaces = on_private_card and not answer.is_refusal
    if response.is_done():
        if replaces or not on_private_card:
            return (await interaction.edit_original_response(view=view_of(card))).id
        return (await interaction.followup.send(view=view_of(card), ephemeral=True, wait=True)).id
    if answer.wants_text and card.prompt and interaction.type is not discord.InteractionType.modal_submit:
        await response.send_modal(modal_of(card.title, card.prompt))
        return None
    if replaces:
        await response.edit_message(view=view_of(card))
        return interaction.message.id if interaction.message else None
    return (await response.send_message(view=view_of(card), ephemeral=True)).message_id


async def _leave_nothing(interaction: discord.Interaction, *, on_private_card: bool) -> None:
    if not interaction.response.is_done():
        # A press can be acknowledged unseen. A command cannot, so it gets a placeholder.
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
        if interaction.message and not on_private_card:
            # Here the "original response" is the public card itself.
            return
    # The first of a double tap has already removed it.
    with suppress(discord.NotFound):
        await interaction.delete_original_response()


async def _ends_in_time(task: asyncio.Task[Answer]) -> bool:
    await asyncio.wait([task], timeout=PATIENCE)
    return task.done()


async def _surely(work: Coroutine[Any, Any, Answer]) -> Answer:
    try:
        return await work
    except Exception as error:
        return refused(explain(error))
