"""Reading narration aloud and taking speech, where the host has named a service for them."""

from datetime import timedelta

from domain.core.engine import Code, Frozen, Principal, Refusal
from domain.core.revert import REVERTED
from domain.core.wording.prose import Narration
from domain.tools.story.talk import VOICE
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket

LONGEST_READING = 4096
"""Characters, which is the most that OpenAI's format takes."""
LARGEST_RECORDING = 2_000_000
MOST_IN_A_DAY = 2000
SUFFIXES = {"audio/webm": "webm", "audio/ogg": "ogg", "audio/mp4": "mp4", "audio/wav": "wav"}


class Uses(Frozen):
    count: int = 0


_USES = Bucket("speech-uses", Uses, timedelta(days=2))


def admit(campaign: Campaign, actor: Principal) -> None:
    """Counts one use of the service."""
    VOICE.require(campaign.game, actor)
    today = campaign.clock().date().isoformat()
    if (count := (campaign.store.get(_USES, today) or Uses()).count) >= MOST_IN_A_DAY:
        raise Refusal("This table has used its allowance of the speech service for today.", code=Code.LIMIT)
    campaign.store.put(_USES, today, Uses(count=count + 1))


def narration_of(campaign: Campaign, number: int) -> str:
    """Only a public card's that still stands, so that no secret or slip leaves the host."""
    if not (number > 0 and number not in campaign.game[REVERTED] and (action := campaign.ledger.numbered(number))):
        return ""
    card = campaign.card_for(action)
    is_narration = card.is_speech and not card.title
    spoken = (each for each in card.body if isinstance(each, Narration) or (is_narration and isinstance(each, str)))
    return " ".join(map(str, spoken)).strip()[:LONGEST_READING]
