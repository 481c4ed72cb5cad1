"""What a card says of its scene, and the Storyteller's view of a split party."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.cast import players_of
from domain.core.engine import Context, Game
from domain.core.wording import clipped, listed
from domain.tools.scenes import SCENES, scene_attended, scenes_of, together
from domain.tools.splitting import Attend, InScene, Meanwhile, Merge, Merged, Split
from services.cards.card_set import CardSet
from services.cards.model import LONGEST_LABEL, Block, Button, Card, Fact, opens, runs

CARDS = CardSet()


@CARDS.shows.register
def _scene(event: InScene, game: Game) -> Sequence[Block]:
    return [*(Fact("Meanwhile…", each) for each in event.news), Fact("Scene", event.place.name)]


@CARDS.decorate_card.register
def _merged(event: Merged, card: Card, game: Game) -> Card:
    """Those who come back are called, since they may be reading only their thread."""
    news = (Fact("Meanwhile…", each) for each in event.news)
    return replace(card, body=(*card.body, *news), calls_on=players_of(game, event.who))


@CARDS.leads_to.register
def _split(event: Split, game: Game) -> Sequence[Button]:
    if event.branch.id not in game[SCENES]:
        return []
    return [runs("Turn to it", Attend, name=event.branch), opens("Merge it", Merge, name=event.branch)]


def scene_pins(context: Context) -> list[Card]:
    game, here = context.game, scene_attended(context)
    if not (game[SCENES] and context.actor.storyteller):
        return []
    scenes = scenes_of(game).values()
    body = tuple(Fact(each.name, listed(together(game, each.id), most=6) or "nobody") for each in scenes)
    turns = (runs(clipped(f"To {each}", LONGEST_LABEL), Attend, name=each) for each in scenes if each.id != here)
    buttons = (*turns, opens(Meanwhile.button, Meanwhile), opens("Merge", Merge))
    return [Card(f"You are with “{scenes_of(game)[here]}”", body, buttons=buttons)]
