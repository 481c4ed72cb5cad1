"""What every chat platform needs: binding channels, and turning accounts and replies into the table's terms."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from domain.core.campaign import PREFERENCES, Preferences
from domain.core.cast import current
from domain.core.engine import Code, Principal, RawCommand, Refusal
from domain.core.engine.values import Venue
from domain.tools.story.posts import LeaveOut
from services.cards.model import Card, Choice, Tone
from services.chat.addressing import line_for_the_ai
from services.chat.listening import Listener
from services.chat.missed import Missed
from services.chat.posts import History, Post
from services.chat.role_checks import RoleChecks
from services.chat.story_places import STORY_PLACES, Keeping, StopKeeping, StoryPlace, places_of
from services.commands.completion import complete, lines_to_offer
from services.commands.dice_habits import starts_with_dice
from services.commands.founding import found, slug_for
from services.commands.intents import Answer, Caller, Intent, Ordered, Pressed, Surface, Typed
from services.delivery import notices
from services.delivery.bindings import BINDINGS, CURSORS, Binding, Channel, Cursor, redeem_code, slug_behind
from services.delivery.direct_tables import DirectTable, note_table, table_of
from services.delivery.outbox import Outbox
from services.delivery.outlet import Outlet
from services.delivery.posted import MESSAGES, Manner
from services.delivery.scene_threads import note_thread, scene_at
from services.delivery.threads import Thread, note_play_in
from services.members.people import ACCOUNTS, Account, Role
from services.panels import dispatch
from services.panels.answering import answer_to, pace_of
from services.runtime.campaign import Campaign, NotReady
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.supervisor import outlasting_outages
from services.store.ledger import slugs
from services.store.private_store import digest
from services.systems.catalogue import Catalogue

UNBOUND = "This channel has no campaign yet. A server manager starts one with “bind”."
LEFT_THE_SERVER = "You are no longer on the server where this campaign is played."
MOVED_ON = "The campaign that sent that message is no longer played in its channel."
CANNOT_POST = "This is stored, but its card cannot be posted here yet: {}"
_MENTION = re.compile(r"<@!?(\d+)>")


@dataclass(frozen=True)
class Speaker:
    """Someone in a channel, as the platform describes them at this moment."""

    account: Account
    channel: Channel
    roles: frozenset[str]
    thread: str | None = None
    venue: Venue = Venue.OPEN
    manages_server: bool = False
    mentioned: Mapping[str, Account] = field(default_factory=dict)

    def story_place(self, binding: Binding) -> StoryPlace:
        place, is_private = self.thread or self.channel.id, self.venue is Venue.PRIVATE_THREAD
        return StoryPlace(channel=binding.channel, place=place, slug=binding.slug, is_private=is_private)


class Prefixed(NamedTuple):
    prefix: str
    name: str
    line: str


class Chat:
    def __init__(
        self, campaigns: OpenCampaigns, platform: str, surface: Surface, outlet: Outlet, history: History
    ) -> None:
        self.campaigns, self.platform, self.surface = campaigns, platform, surface
        self.outbox = Outbox(campaigns, platform, outlet)
        self.role_checks = RoleChecks(campaigns, platform, outlet)
        self.app = ""
        """The address of the platform's own app, for links to its messages."""
        self.missed = Missed(campaigns.store, platform)
        self.listener = Listener(campaigns, platform, outlet, history, self._is_for_the_bot)

    async def binding(self, channel: Channel) -> Binding | None:
        return await asyncio.to_thread(self.campaigns.store.get, BINDINGS, channel.key)

    async def resume(self) -> list[Binding]:
        """Starts delivering, with whatever was missed. Returns this platform's bindings, once the database answers."""
        self.outbox.start()
        self.role_checks.start()
        every = await outlasting_outages(lambda: asyncio.to_thread(self.campaigns.store.all, BINDINGS))
        bindings = [binding for binding in every.values() if binding.channel.platform == self.platform]
        for slug in {binding.slug for binding in bindings}:
            self.outbox.wake(slug)
        return bindings

    async def pause(self) -> None:
        self.role_checks.stop()
        await self.outbox.stop(patience=3)

    def catalogue_of(self, binding: Binding) -> Catalogue:
        return self.campaigns.systems[binding.system].catalogue

    async def bound(self, channel: Channel) -> Binding:
        if binding := await self.binding(channel):
            return binding
        raise Refusal(UNBOUND)

    async def table_behind(self, message: str) -> DirectTable | None:
        """Where a direct message of the bot's came from, if that is known. Its buttons must reach no other campaign."""
        table = await asyncio.to_thread(table_of, self.campaigns.store, self.platform, message)
        if table and not ((binding := await self.binding(table.channel)) and binding.slug == table.slug):
            raise Refusal(MOVED_ON, code=Code.STALE)
        return table

    async def note_table(self, message: str, table: DirectTable) -> None:
        await asyncio.to_thread(note_table, self.campaigns.store, message, table)

    async def number_of(self, binding: Binding, message: str, command: str = "") -> int | None:
        """The action that a message shows. A line counts only for `story`, so a roll that replies opposes none."""
        key = f"{self.platform}:{message}"
        card = await asyncio.to_thread(self.campaigns.store_of(binding.slug).get, MESSAGES, key)
        is_meant = card and (card.manner is Manner.CARD or command.lower().lstrip("!/").startswith("story"))
        return card.number if card and is_meant else None

    async def _is_for_the_bot(self, post: Post, binding: Binding) -> bool:
        prefix, text = await self.prefix(binding), post.text.strip()
        if text.lower().startswith(prefix.lower()) and (line := text[len(prefix) :])[:1].isalnum():
            await self._heed_a_refusal(post, binding, line)
            return True
        if re.match(rf"<@!?{self.listener.history.bot_id}>", text):
            return True
        if post.parent and post.answers_the_bot:
            is_a_card = await self.number_of(binding, post.parent) is not None
            return not is_a_card or self.catalogue_of(binding).replying_with(text) is not None
        return await line_for_the_ai(self.campaigns, binding, text, self.listener.history.bot_id) is not None

    async def _heed_a_refusal(self, post: Post, binding: Binding, line: str) -> None:
        """After “story off” or “story leave-out”, no later post may be kept, even if the bot was away or is busy."""
        found = self.catalogue_of(binding).lookup(line.split()[:2])
        if found and (found[0] is LeaveOut or (found[0] is StopKeeping and post.roles is None)):
            known = await asyncio.to_thread(self.campaigns.store_of(binding.slug).get, ACCOUNTS, post.account.key)
            roles = frozenset([binding.role] if known and known.had_role else [])
            thread = None if post.place == binding.channel.id else post.place
            if known:
                await self.take(binding, Speaker(known.account, binding.channel, roles, thread), post.id, Typed(line))

    async def prefix(self, binding: Binding | None) -> str:
        """While a campaign is being replayed its own is not known, and the usual one stands in."""
        if binding is None:
            return Preferences().prefix
        try:
            await self.campaigns.check_ready(binding.slug)
        except NotReady:
            return Preferences().prefix
        return await self.campaigns.visit(binding.slug, lambda campaign: campaign.game[PREFERENCES].prefix)

    async def command_in(self, text: str, binding: Binding | None) -> Prefixed | None:
        """The command in a message, or None if it is ordinary talk or another bot's command."""
        text = text.strip()
        if binding and not text.startswith(Preferences().prefix):
            await self.campaigns.wait_until_open(binding.slug)
        prefix = await self.prefix(binding)
        line = text[len(prefix) :]
        if not (text.lower().startswith(prefix.lower()) and line[:1].isalnum()):
            return None
        name = line.split()[0].lower()
        if name in ("bind", "unbind"):
            return Prefixed(prefix, name, line)
        if binding is None:
            return Prefixed(prefix, name, line) if name in ("help", "roll") else None
        is_ours = starts_with_dice(line) or self.catalogue_of(binding).recognises(name)
        return Prefixed(prefix, name, line) if is_ours else None

    async def is_storyteller(self, binding: Binding, speaker: Speaker) -> bool:
        return await self.campaigns.visit(
            binding.slug, lambda c: self.caller(c, binding, speaker, "").actor.storyteller
        )

    def caller(self, campaign: Campaign, binding: Binding, speaker: Speaker, delivery: str) -> Caller:
        has_role = binding.role in speaker.roles
        actor = campaign.actor(
            campaign.people.member_for(speaker.account, Role(binding.channel.key, has_role)), has_role=has_role
        )
        actor = replace(actor, scene=scene_at(campaign, binding.channel, speaker.thread), venue=speaker.venue)
        return Caller(
            actor,
            f"{self.platform}:{delivery}",
            self.surface,
            self.campaigns.site,
            speaker.account,
            {self.platform: self.app},
        )

    async def take(self, binding: Binding, speaker: Speaker, delivery: str, intent: Intent) -> Answer:
        if isinstance(intent, Pressed):
            delivery = self.campaigns.rate_limit.first_of_double_tap(speaker.account.key, intent.control, delivery)

        def take(campaign: Campaign) -> Answer:
            caller = self.caller(campaign, binding, speaker, delivery)
            if speaker.thread:
                is_private = speaker.venue is Venue.PRIVATE_THREAD
                thread = Thread(channel=binding.channel.key, id=speaker.thread, is_private=is_private)
                note_play_in(thread, dispatch.idempotency_key_for(caller, intent), campaign.store)
            answer = dispatch.take(campaign, caller, _with_members(intent, campaign, speaker))
            if speaker.thread and answer.action:
                note_thread(campaign, binding.channel, speaker.thread, answer.action)
            # Only the caller ever sees a receipt, so it can safely tell them of unread letters.
            return (
                replace(answer, unread=notices.count_undelivered(campaign, caller.actor)) if answer.posted else answer
            )

        answer = await answer_to(self.campaigns, binding.slug, pace_of(speaker.account.key, intent), take)
        if isinstance(answer.result, Keeping) and answer.card:
            return await self._turn_the_story(binding, speaker, delivery, answer.card, is_on=answer.result.is_on)
        if answer.posted and not answer.card and speaker.venue is Venue.PRIVATE_THREAD:
            # Its card goes to the channel, and nothing else would show here.
            answer = replace(answer, card=Card("", (answer.receipt,)))
        if answer.posted and (trouble := self.outbox.trouble(binding.channel)):
            notice = CANNOT_POST.format(trouble)
            return replace(answer, card=replace(answer.posted, body=(*answer.posted.body, notice)))
        return answer

    async def _turn_the_story(
        self, binding: Binding, speaker: Speaker, delivery: str, card: Card, *, is_on: bool
    ) -> Answer:
        place = speaker.story_place(binding).model_copy(update={"is_on": is_on})
        try:
            await self.listener.turn(binding, place, card, digest(f"{delivery} story")[:25])
        except Refusal as refusal:
            return dispatch.refused(refusal)
        return Answer()

    async def keep_for_later(self, binding: Binding, account: Account, answer: Answer) -> None:
        await self.campaigns.visit(binding.slug, lambda c: notices.keep(c.store, c.people.member_for(account), answer))

    async def complete(self, speaker: Speaker, order: RawCommand, key: str, *, is_a_line: bool) -> list[Choice]:
        """Where the field holds a typed command, a choice replaces all of it, and so is named by its whole line."""
        binding = await self.bound(speaker.channel)

        def suggest(campaign: Campaign) -> list[Choice]:
            context = campaign.context(self.caller(campaign, binding, speaker, "").actor)
            if is_a_line:
                return lines_to_offer(
                    order.values.get(key, ""), campaign.system.catalogue, context, self.surface.menu_size
                )
            return complete(campaign.system.catalogue.spec(order.command), key, order.values, context)

        return await self.campaigns.visit(binding.slug, suggest)

    async def bind(self, speaker: Speaker, role: str, *, name: str, code: str, system: str) -> tuple[Binding, Card]:
        """Founds a campaign, or with a code joins an existing one. With neither, only the role changes."""
        if not speaker.manages_server:
            raise Refusal("Only someone who may manage this server can bind a channel.", code=Code.FORBIDDEN)
        if name and code:
            raise Refusal("Give a name to found a campaign, or a code to join one, but not both.")
        present = await self.binding(speaker.channel)
        if present and (name or code):
            raise Refusal(
                "This channel already has a campaign. Use “unbind” first, or name only the role to change it."
            )
        if not (present or name or code):
            raise Refusal("Give a name for a new campaign, or the code from an existing one’s Storyteller.")
        slug = (
            present.slug
            if present
            else await asyncio.to_thread(self._campaign_to_bind, speaker.channel, name, code, system)
        )
        played = await self.campaigns.visit(slug, lambda campaign: campaign.system.name)
        binding = Binding(channel=speaker.channel, slug=slug, system=played, role=role)

        def tie(campaign: Campaign) -> Card:
            if not present:
                cursor = Cursor(channel=binding.channel, position=campaign.ledger.catch_up().position)
                campaign.store.put(CURSORS, binding.channel.key, cursor)
            self.campaigns.store.put(BINDINGS, binding.channel.key, binding)
            body = (
                "Its threads play too. Whoever holds the role is a Storyteller.",
                "A player starts with “me”, and the Storyteller with “st”.",
            )
            return Card(f"This channel now plays {campaign.game[PREFERENCES].name} ({slug}).", body, tone=Tone.GOOD)

        return binding, await self.campaigns.visit(slug, tie)

    async def unbind(self, speaker: Speaker) -> Card:
        if not speaker.manages_server:
            raise Refusal("Only someone who may manage this server can unbind a channel.", code=Code.FORBIDDEN)
        binding = await self.bound(speaker.channel)
        await asyncio.to_thread(self.campaigns.store.take, BINDINGS, binding.channel.key)
        for place in await asyncio.to_thread(places_of, self.campaigns.store, binding.channel):
            await asyncio.to_thread(self.campaigns.store.discard, STORY_PLACES, place.key)
        await self.campaigns.visit(binding.slug, lambda campaign: campaign.store.take(CURSORS, binding.channel.key))
        way_back = f"The campaign is kept. To bind it again, the host runs “kodranni code {binding.slug}”."
        return Card("This channel is unbound.", (way_back,))

    def _campaign_to_bind(self, channel: Channel, name: str, code: str, system: str) -> str:
        if code:
            self._check_system(channel, self.campaigns.system_of(slug_behind(self.campaigns.database, code)).name)
            return redeem_code(self.campaigns.database, code)
        systems = self.campaigns.systems
        rules = systems.named(system or self._system_on(channel) or systems.default.name)
        self._check_system(channel, rules.name)
        slug = slug_for(name)
        if slug in slugs(self.campaigns.database):
            slug = f"{slug}-{secrets.token_hex(3)}"
        found(self.campaigns.database, slug, name, rules)
        return slug

    def _system_on(self, channel: Channel) -> str | None:
        server = (channel.platform, channel.server)
        bindings = self.campaigns.store.all(BINDINGS).values()
        return next((each.system for each in bindings if (each.channel.platform, each.channel.server) == server), None)

    def _check_system(self, channel: Channel, system: str) -> None:
        if self.surface.lists_commands and (present := self._system_on(channel)) not in (None, system):
            raise Refusal(
                f"This server plays {present}, and a server has one list of commands, so it cannot play {system} too. "
                "Use another server, or unbind the channels here first."
            )


def _with_members(intent: Intent, campaign: Campaign, speaker: Speaker) -> Intent:
    """Replaces each mention with a member id, or in a sentence with a name, so no account id reaches the record."""

    def member(found: re.Match[str]) -> str:
        if (account := speaker.mentioned.get(found[1])) is None:
            return "someone"
        mentioned = campaign.people.member_for(account)
        character = current(campaign.game, Principal(mentioned))
        return character.name if character and found[0] != found.string.strip() else mentioned

    match intent:
        case Typed():
            return replace(intent, line=_MENTION.sub(member, intent.line))
        case Ordered(order):
            values = {key: _MENTION.sub(member, text) for key, text in order.values.items()}
            return replace(intent, order=RawCommand(order.command, values))
        case Pressed():
            return replace(intent, written={key: _MENTION.sub(member, text) for key, text in intent.written.items()})
