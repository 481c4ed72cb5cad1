"""What an AI is told of the game. It is built for one reader, and has a fixed size however long the campaign is."""

from collections.abc import Iterator, Sequence
from itertools import islice

from domain.core.actions import Action
from domain.core.campaign import SESSION
from domain.core.cast import party
from domain.core.engine import MemberId, Named, Principal, numbered
from domain.core.wording import clipped, listed
from domain.tools.ai.turns import Source
from domain.tools.journal import Kind, writings
from domain.tools.story.posts import may_reach_a_model
from services.cards.model import Card
from services.features.world.passages import is_fact, quotations_in
from services.runtime.campaign import Campaign

CARD_LENGTH = 300
LATEST_CARDS = 4
SCENE_CARDS = 3
_LOOKED_THROUGH = 100


def the_table(character: Named | None = None) -> Principal:
    """A reader who sees only what everyone does. `character` is whom "I" means."""
    return Principal(MemberId("the table"), seat=character.id if character else None)


def _flat(card: Card) -> str:
    return " · ".join(" ".join(str(line).split()) for line in (card.title, *card.body) if line)


def source_for(action: Action, campaign: Campaign, length: int = CARD_LENGTH) -> Source:
    text = _flat(campaign.card_for(action))
    return Source(
        label=f"{numbered(action.number)}, {action.at.day} {action.at:%B %Y}",
        text=clipped(text, length),
        quotes=quotations_in(action),
    )


def cards_numbered(numbers: Sequence[int], campaign: Campaign) -> list[Source]:
    """Public ones only."""
    actions = (campaign.ledger.numbered(number) for number in numbers if number > 0)
    return [source_for(action, campaign) for action in actions if action and may_reach_a_model(action, campaign.game)]


def latest_cards(campaign: Campaign, reader: Principal, most: int = LATEST_CARDS) -> list[Source]:
    """Oldest first."""
    position = campaign.ledger.view.position
    recent = (action for _, action in campaign.ledger.backwards(max(0, position - _LOOKED_THROUGH), position))
    game = campaign.game
    story = (
        each for each in recent if reader.sees(each.audience) and is_fact(each, game) and may_reach_a_model(each, game)
    )
    return [source_for(action, campaign) for action in islice(story, most)][::-1]


def scene(campaign: Campaign) -> Iterator[Source]:
    """As the shared screen has it."""
    game = campaign.public_game()
    if game[SESSION].open and game[SESSION].title:
        yield Source(label="This game session", text=game[SESSION].title)
    if members := party(game):
        yield Source(label="The party", text=listed(members, most=8))
    if quests := [each.named.name for each in writings(game, Kind.QUEST) if each.outcome is None]:
        yield Source(label="Open quests", text=listed(quests[-3:]))
    for card in campaign.system.scene(game)[:SCENE_CARDS]:
        yield Source(label="Now", text=clipped(_flat(card), CARD_LENGTH))
