"""Shows the story's lines in one channel, as plain messages, and makes each copy follow its line."""

import asyncio
import base64
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Frozen
from domain.core.engine.words import words_in
from domain.core.revert import REVERTED
from domain.tools.story.talk import Said, Voice
from projections.censor import Censor
from projections.public import face_of
from services.cards.markdown import in_parts
from services.delivery.bindings import Channel
from services.delivery.heard import BY_ACTION, BY_POST, Heard, post_key
from services.delivery.outlet import Gone, Parcel, in_time
from services.delivery.posted import MESSAGES, Manner, Posted
from services.delivery.voices import NoVoice, Utterance, Voices
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.private_store import Bucket, Item, PrivateStore, digest

AVATARS = "avatars"


class Speaking(Frozen):
    """The line that is being posted. A webhook takes no nonce, so after a crash it is looked for by this."""

    number: int
    digests: tuple[str, ...]


SPEAKING = Bucket("speaking", Speaking)


class Script(NamedTuple):
    """A line as it now reads. It has no parts if it has been deleted or reverted."""

    name: str
    parts: list[str]
    avatar: str = ""
    jpegs: tuple[bytes, ...] = ()

    @property
    def wording(self) -> str:
        return digest(repr(self.parts))


def _digest_of(text: str) -> str:
    """Of its letters alone, as a platform may trim its spaces."""
    return digest("".join(filter(str.isalnum, text)))


@dataclass(frozen=True)
class Lines:
    campaigns: OpenCampaigns
    voices: Voices
    store: PrivateStore
    channel: Channel

    async def post(self, position: int, action: Action, parcel: Parcel) -> list[Item] | None:
        """Returns what must be stored with the channel's cursor, or None if the line needs a card instead."""
        heard, script = await self.campaigns.visit(
            self.store.scope, lambda c: (self._heard(c, action), self._script(c, action))
        )
        posted = Posted(number=action.number, position=position, place=parcel.place, message="", wording=script.wording)
        if heard and script.parts and heard.is_voiced:
            return await self._replace(heard, script, posted, parcel)
        if heard:
            own = _as_its_authors(posted, heard)
            await self._delete_if_taken_back(own, action)
            return own.items(self.channel)
        if not script.parts:
            return []
        spoken = await self._speak(script, posted, parcel)
        return spoken.items(self.channel) if spoken else None

    async def revise(self, posted: Posted) -> None:
        action = await self.campaigns.visit(self.store.scope, lambda campaign: campaign.ledger.at(posted.position))
        if posted.manner is Manner.OWN:
            await self._delete_if_taken_back(posted, action)
            return
        script = await self.campaigns.visit(self.store.scope, lambda campaign: self._script(campaign, action))
        if script.wording == posted.wording:
            return
        if not script.parts:
            # Otherwise this deletion would be heard as the author's, and a mere revert would erase their words.
            await asyncio.to_thread(self.store.discard, BY_POST, self._post_key(posted))
        messages = list(posted.messages[: len(script.parts)])
        for message in posted.messages[len(script.parts) :]:
            await in_time(self.voices.unsay(self.channel, posted.place, message))
        for message, text in zip(messages, script.parts, strict=False):
            await in_time(self.voices.reword(self.channel, posted.place, message, text))
        for text in script.parts[len(messages) :]:
            nonce = digest(f"{posted.message} {text}")[:25]
            utterance = Utterance(self.channel, posted.place, script.name, text, nonce, script.avatar)
            messages.append(await in_time(self.voices.speak(utterance)))
        if not messages:
            raise Gone
        revised = posted.model_copy(update={"wording": script.wording, "further": tuple(messages[1:])})
        await asyncio.to_thread(self.store.put_together, revised.items(self.channel))

    async def _replace(self, heard: Heard, script: Script, posted: Posted, parcel: Parcel) -> list[Item]:
        """Posts a `Pask: …` line again in Pask's voice, and takes the original away if the bot may."""
        if (spoken := await self._speak(script, posted, parcel)) is None:
            return _as_its_authors(posted, heard).items(self.channel)
        await asyncio.to_thread(self.store.discard, BY_POST, heard.key)
        if await in_time(self.voices.delete_post(heard.place, heard.message)):
            # The copy now stands for the post, so deleting it deletes the line.
            heard = heard.model_copy(update={"message": spoken.message, "is_replaced": True})
        return [*spoken.items(self.channel), BY_POST.item(heard.key, heard)]

    async def _speak(self, script: Script, posted: Posted, parcel: Parcel) -> Posted | None:
        messages = await self._already_spoken(posted)
        digests = (*map(_digest_of, messages.values()), *map(_digest_of, script.parts[len(messages) :]))
        await asyncio.to_thread(
            self.store.put, SPEAKING, self.channel.key, Speaking(number=posted.number, digests=digests)
        )
        # Parts that were posted before a crash may have been edited since.
        is_current = digests == tuple(map(_digest_of, script.parts))
        for place, text in islice(enumerate(script.parts, 1), len(messages), None):
            jpegs = script.jpegs if place == len(script.parts) else ()
            nonce = digest(f"{parcel.nonce} {place}")[:25]
            try:
                utterance = Utterance(self.channel, posted.place, script.name, text, nonce, script.avatar, jpegs)
                messages[await in_time(self.voices.speak(utterance))] = text
            except NoVoice:
                for message in messages:
                    await in_time(self.voices.unsay(self.channel, posted.place, message))
                return None
        first, *further = messages
        spoken = posted.model_copy(update={"manner": Manner.VOICED, "message": first, "further": tuple(further)})
        if not is_current:
            await self.revise(spoken.model_copy(update={"wording": ""}))
        return spoken

    async def _already_spoken(self, posted: Posted) -> dict[str, str]:
        """The parts of this line that an interrupted try left in the channel, by their messages."""
        speaking = await asyncio.to_thread(self.store.get, SPEAKING, self.channel.key)
        if speaking is None or speaking.number != posted.number:
            return {}
        latest = await in_time(self.voices.latest(self.channel, posted.place))
        keys = [f"{self.channel.platform}:{message}" for message, _ in latest]
        recorded = await asyncio.to_thread(self.store.holding, [MESSAGES], keys)
        strays = [each for each, key in zip(latest, keys, strict=True) if key not in recorded]
        return dict(
            reversed([each for each in strays[: len(speaking.digests)] if _digest_of(each[1]) in speaking.digests])
        )

    async def _delete_if_taken_back(self, own: Posted, action: Action) -> None:
        if not await asyncio.to_thread(any, words_in(action.lead)):
            await in_time(self.voices.delete_post(own.place, own.message))

    def _heard(self, campaign: Campaign, action: Action) -> Heard | None:
        heard = campaign.store.get(BY_ACTION, action.idempotency_key)
        return heard if heard and heard.channel == self.channel else None

    def _script(self, campaign: Campaign, action: Action) -> Script:
        line, game = action.lead, campaign.game
        assert isinstance(line, Said)
        if line.is_deleted or action.number in game[REVERTED]:
            return Script("", [])
        censor, site, face = Censor(game), self.campaigns.site, face_of(line, game)
        remarks = {"out of character": line.voice is Voice.OUT_OF_CHARACTER, "by an AI": line.by_assistant}
        return Script(
            " ".join([censor(line.speaker), *(f"({remark})" for remark, holds in remarks.items() if holds)]),
            in_parts(censor(str(line.text)), self.voices.longest_message),
            f"{site}{campaign.access.root}{AVATARS}/{PurePosixPath(face).name}" if site and face else "",
            tuple(base64.b64decode(str(each)) for each in line.pictures),
        )

    def _post_key(self, posted: Posted) -> str:
        return post_key(self.channel.platform, posted.place, posted.message)


def _as_its_authors(posted: Posted, heard: Heard) -> Posted:
    return posted.model_copy(update={"manner": Manner.OWN, "place": heard.place, "message": heard.message})
