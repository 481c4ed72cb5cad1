"""The town's card, with a button for each thing on offer."""

from dataclasses import replace

from domain.core.engine import Game, Named
from domain.core.wording import clipped
from domain.core.wording.prose import Narration, SmallPrint
from domain.games.crawler.core.bands import Band
from domain.games.crawler.dungeon.quests import Reward
from domain.games.crawler.play.town import (
    TOWNS,
    AcceptNotice,
    Buy,
    Notice,
    Sell,
    TownVisited,
    board_of,
    floor_below,
    is_in_reach,
    stock_of,
)
from services.cards.card_set import CardSet
from services.cards.model import LONGEST_LABEL, Block, Button, Card, Fact, Subtitle, opens, runs

CARDS = CardSet()


def _terms(notice: Notice) -> str:
    return f"{notice.count} {notice.feat}, for {Reward(gold=notice.gold, xp=notice.xp)}"


def _buying(thing: Named, gold: int) -> Button:
    """A long name is cut, so that the price stays."""
    price = f" · {gold}"
    return runs(clipped(f"Buy {thing}", LONGEST_LABEL - len(price)) + price, Buy, item=thing)


@CARDS.decorate_card.register
def _town(event: TownVisited, card: Card, game: Game) -> Card:
    band, town = Band(game, event.scene), game[TOWNS].get(event.floor)
    if not town:
        return card
    rumours = Fact("Rumours", " ".join(town.rumours))
    if not (is_in_reach(band) and floor_below(band) == event.floor):
        return replace(card, body=(rumours,))
    stock, board = stock_of(game, event.floor), board_of(game, event.floor)
    body: list[Block] = [
        Subtitle("Rumours"),
        Narration(rumours.text),
        Subtitle(f"{town.keeper}’s shop"),
        SmallPrint(town.patter),
        *(Fact(ware.item.name, f"{ware.price} gold · {ware.item.uses}") for ware in stock.values()),
        *([Subtitle("Notices")] if board else []),
        *(Fact(each.title, _terms(each)) for each in board.values()),
    ]
    buttons = (
        *(_buying(thing, ware.price) for thing, ware in stock.items()),
        *(runs(clipped(f"Accept: {thing}", LONGEST_LABEL), AcceptNotice, notice=thing) for thing in board),
        opens("Sell", Sell),
    )
    return replace(card, body=(*body, *card.body), buttons=(*buttons, *card.buttons))
