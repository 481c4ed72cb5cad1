"""The scene's tools: the Tide's card, its history, and the Omen faces in force."""

from collections.abc import Sequence
from dataclasses import replace

from domain.kodranni.omens import CONSEQUENCES, ClearOmens, SetOmen, scene_omens
from domain.kodranni.tide import OPEN_TIDE, TIDES, CloseTide, OpenTide, Tide, TideOpened
from domain.table.commands import Who
from domain.table.context import Context
from domain.table.prose import listed
from domain.table.state import Game
from domain.table.values import numbered
from projections.kodranni.tales import tide_outcome
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, Fact, Gauge, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.kodranni.roll_cards import Oppose
from services.runtime.campaign import Campaign

TIDES_SHOWN = 20

CARDS = CardSet()


def _faces(faces: Sequence[int]) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])


def tide_blocks(tide: Tide) -> list[Block]:
    return [
        Gauge("A routs", "B routs", tide.marker, tide.length),
        Fact(
            "Marker",
            f"{tide.marker} of {tide.length}. A is {tide.marker} from rout, and B {tide.length - tide.marker}.",
        ),
        Fact("A step", f"for every {tide.per_step} of margin"),
        Fact("Omens", f"{_faces(tide.against_a)} toward A’s rout, {_faces(tide.against_b)} toward B’s"),
    ]


def tide_card(game: Game, number: int) -> Card:
    tide = game[TIDES][number]
    card = Card(f"The Tide: {tide.name}", tuple(tide_blocks(tide)))
    if number != game[OPEN_TIDE]:
        return replace(card, body=(tide_outcome(game, number), card.body[0]))
    buttons = (runs("Join the Tide", Oppose, Style.PRIMARY, id=number), opens("Close it", CloseTide))
    return replace(card, buttons=buttons, tone=Tone.WAITING)


@CARDS.decorate_card.register
def _tide(event: TideOpened, card: Card, game: Game) -> Card:
    if card.number is None or card.number not in game[TIDES]:
        return card
    live = tide_card(game, card.number)
    tagged = [Fact("Tagged", listed(f"“{myth}”" for myth in event.myths))] if event.myths else []
    return replace(live, body=(*live.body, *tagged), number=card.number, at=card.at)


@CARDS.foresee.register
def _foresee_tide(command: OpenTide, context: Context) -> Sequence[Block]:
    return [
        block
        for event in command.rehearse(context).events
        if isinstance(event, TideOpened)
        for block in tide_blocks(event.tide)
    ]


def omen_blocks(game: Game, *, with_hidden: bool) -> list[Block]:
    faces = [(face, consequence.wording) for face, consequence in CONSEQUENCES.items()]
    faces += [
        (o.face, f"{o.meaning}{' (hidden)' * o.hidden}") for o in scene_omens(game) if with_hidden or not o.hidden
    ]
    return [Fact(f"Omen {face}", meaning) for face, meaning in sorted(faces)]


def scene(game: Game) -> list[Card]:
    tide = [tide_card(game, game[OPEN_TIDE])] if game[OPEN_TIDE] else []
    return [*tide, Card("Omens", tuple(omen_blocks(game, with_hidden=False)))]


class ListOmens(Query, command="omen list", who=Who.STORYTELLER, aliases=("omens",)):
    """See the scene's Omen faces, hidden ones included."""

    screened = True

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        buttons = (
            opens("Set a face", SetOmen),
            *([opens("Clear", ClearOmens)] if scene_omens(context.game) else []),
        )
        return Card("Omen faces", tuple(omen_blocks(context.game, with_hidden=True)), buttons=buttons)


class ShowScene(Query, command="scene"):
    """See the open Tide, and the Omen faces that the table knows of."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game = context.game
        card = tide_card(game, game[OPEN_TIDE]) if game[OPEN_TIDE] else Card("No Tide is open.")
        return replace(card, body=(*card.body, *omen_blocks(game, with_hidden=False)))


class TideHistory(Query, command="tide history", aliases=("tides",)):
    """See how the latest Tides ended."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        tides = context.game[TIDES]
        latest = reversed(list(tides)[-TIDES_SHOWN:])
        body = tuple(Fact(f"{numbered(n)} {tides[n].name}", tide_outcome(context.game, n)) for n in latest)
        return Card("Tides" if body else "There has been no Tide yet.", body)
