"""A recap reel: the story so far, as the opening of an episode."""

from itertools import cycle, islice

from domain.core.campaign import PREFERENCES
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, RawCommand, Refusal, order
from domain.core.engine.features import Feature
from domain.core.wording import clipped, listed
from domain.core.wording.prose import Narration
from domain.tools.ai.commands import AskTheAi, is_listening
from domain.tools.journal import Kind, writings
from domain.tools.story.talk import LONGEST_SPEECH, Say
from services.cards.model import Card, Style, runs
from services.commands.intents import Caller, Ordered
from services.commands.queries import Query, Shortcut
from services.runtime.campaign import Campaign
from services.systems.moves import Move, Prose, Reads

REELS = Feature("reels", "One tap tells the story so far, as “Previously…”.")

MOST_SHOTS = 6
_CUTS = ("", "Then: ", "", "But then: ", "")


def reel_of(campaign: Campaign) -> str:
    tales = campaign.chronicle().lately(MOST_SHOTS)
    if not tales:
        raise Refusal("Nothing has happened yet that is worth a reel.")
    game, cuts = campaign.public_game(), list(islice(cycle(_CUTS), len(tales)))
    if len(tales) > 1:
        cuts[-1] = "And at the last: "
    shots = (cut + clipped(tale.text, 200).rstrip(".") + "." for cut, tale in zip(cuts, tales, strict=True))
    quests = [each.named.name for each in writings(game, Kind.QUEST) if each.outcome is None][-2:]
    ending = f"Still to do: {listed(quests)}. And now…" if quests else "And now…"
    return clipped("\n".join([f"Previously, in {game[PREFERENCES].name}…", *shots, ending]), LONGEST_SPEECH)


class Reel(Frozen):
    text: str


class ShowReel(Query[Reel], command="reel show", aliases=("reel",)):
    """See the story so far as a recap reel."""

    needs = REELS
    button = "Recap reel"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Reel:
        return Reel(text=reel_of(campaign))

    def card(self, result: Reel, context: Context, campaign: Campaign, caller: Caller) -> Card:
        title, *shots = result.text.splitlines()
        by_the_ai = runs("Have the AI write it", AskTheAi, text="A recap reel", **{"ai-move": REEL_MOVE.name})
        play = runs("Play it for the table", PlayReel, Style.PRIMARY)
        buttons = (play, by_the_ai) if is_listening(context) else (play,)
        return Card(title, tuple(map(Narration, shots)), buttons=buttons if context.actor.storyteller else ())


class PlayReel(Shortcut, command="reel play", who=Who.STORYTELLER):
    """Narrate the recap reel to the table."""

    needs = REELS
    button = "Play the recap reel"

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        return Ordered(order(Say.name, text=reel_of(campaign)))


def _narrated(prose: str, context: Context, words: str) -> RawCommand:
    return order(Say.name, text=f"Previously, in {context.game[PREFERENCES].name}… {prose}")


REEL_MOVE = Move(
    name="recap reel",
    purpose="a dramatic “previously on” for the table",
    samples=(),
    cues="reel, previously",
    is_legal=lambda context: REELS.is_on(context.game),
    prose=Prose("Tell these events as a breathless television recap, in the past tense.", Reads.LATELY, 5, _narrated),
    for_players=False,
)
