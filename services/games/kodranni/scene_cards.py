"""The scene's tools: the Tide's card, its history, and the Omen faces in force."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Game, numbered
from domain.core.revert import Reverted
from domain.core.wording import listed
from domain.games.kodranni.rolls.omens import CONSEQUENCES, ClearOmens, Consequence, SetOmen, scene_omens
from domain.games.kodranni.rolls.tide import (
    OPEN_TIDE,
    TIDES,
    CloseTide,
    OpenTide,
    Side,
    Size,
    Tide,
    TideMoved,
    TideOpened,
)
from projections.games.kodranni.tales import tide_ends, tide_outcome
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Gauge, Picture, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.games.kodranni.roll_buttons import Oppose
from services.runtime.campaign import Campaign

TIDES_SHOWN = 20

CARDS = CardSet()


class TideState(Frozen):
    number: int
    """The action that opened it. A roll joins the Tide by replying to this."""
    tide: Tide
    is_open: bool
    outcome: str


class Tides(Frozen):
    tides: tuple[TideState, ...]
    """Newest first."""


class OmenFace(Frozen):
    face: int
    meaning: str
    hidden: bool


class Omens(Frozen):
    consequences: dict[int, Consequence]
    """The faces that mean the same in every scene."""
    scene: tuple[OmenFace, ...]


class Scene(Frozen):
    tide: TideState | None
    omens: Omens
    """Without hidden faces, even for the Storyteller."""


def _tide_state(game: Game, number: int) -> TideState:
    is_open = number == game[OPEN_TIDE]
    return TideState(number=number, tide=game[TIDES][number], is_open=is_open, outcome=tide_outcome(game, number))


def _omens(game: Game, *, with_hidden: bool) -> Omens:
    shown = (each for each in scene_omens(game) if with_hidden or not each.hidden)
    faces = (OmenFace(face=each.face, meaning=each.meaning.name, hidden=each.hidden) for each in shown)
    return Omens(consequences=CONSEQUENCES, scene=tuple(faces))


def _scene(game: Game) -> Scene:
    tide = _tide_state(game, game[OPEN_TIDE]) if game[OPEN_TIDE] else None
    return Scene(tide=tide, omens=_omens(game, with_hidden=False))


def _gauge(tide: Tide) -> Gauge:
    return Gauge(*tide_ends(tide), tide.marker, tide.length)


def _faces(faces: Sequence[int]) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])


def tide_blocks(tide: Tide) -> list[Block]:
    us, them = tide.name_of(Side.A), tide.name_of(Side.B)
    return [
        _gauge(tide),
        Fact("Marker", f"{tide.marker} of {tide.length}"),
        Fact("Steps from rout", f"{us} {tide.marker}, {them} {tide.length - tide.marker}"),
        Fact("A step", f"for every {tide.per_step} of margin"),
        Fact("Omens", f"{_faces(tide.against_a)} against {us}, {_faces(tide.against_b)} against {them}"),
    ]


OPEN_A_TIDE = opens("Open a Tide", OpenTide, preset="even", size=Size.SMALL)


def _join(number: int, style: Style = Style.PLAIN) -> Button:
    return runs("Join the Tide", Oppose, style, id=number)._replace(sign="🌊")


def _tide_card(state: TideState) -> Card:
    title, gauge = f"The Tide: {state.tide.name}", _gauge(state.tide)
    picture = Picture(gauge.description, gauge=gauge)
    if not state.is_open:
        return Card(title, (state.outcome, gauge), picture=picture)
    buttons = (_join(state.number, Style.PRIMARY), opens("Close it", CloseTide))
    return Card(title, tuple(tide_blocks(state.tide)), buttons=buttons, tone=Tone.WAITING, picture=picture)


@CARDS.shows.register
def _bar(event: TideMoved, game: Game) -> Sequence[Block]:
    """As this action left it."""
    tide = game[TIDES].get(event.tide)
    return [_gauge(tide)._replace(marker=event.after)] if tide else []


@CARDS.shows.register
def _bar_after_a_revert(event: Reverted, game: Game) -> Sequence[Block]:
    """Later exchanges stand, so no card of theirs shows where the marker now is."""
    return [_gauge(game[TIDES][game[OPEN_TIDE]])] if game[OPEN_TIDE] in event.answered else []


@CARDS.leads_to.register
def _moved(event: TideMoved, game: Game) -> Sequence[Button]:
    return [_join(event.tide)] if event.tide == game[OPEN_TIDE] else []


@CARDS.decorate_card.register
def _tide(event: TideOpened, card: Card, game: Game) -> Card:
    if card.number is None or card.number not in game[TIDES]:
        return card
    live = _tide_card(_tide_state(game, card.number))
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


def _omen_facts(omens: Omens) -> tuple[Fact, ...]:
    faces = [(face, consequence.wording) for face, consequence in omens.consequences.items()]
    faces += [(each.face, f"{each.meaning} (hidden)" if each.hidden else each.meaning) for each in omens.scene]
    return tuple(Fact(f"Omen {face}", meaning) for face, meaning in sorted(faces))


def scene(game: Game) -> list[Card]:
    now = _scene(game)
    return [*([_tide_card(now.tide)] if now.tide else []), Card("Omens", _omen_facts(now.omens))]


def _omen_card(omens: Omens) -> Card:
    buttons = (opens("Set a face", SetOmen), *([opens("Clear", ClearOmens)] if omens.scene else []))
    return Card("Omen faces", _omen_facts(omens), buttons=buttons)


def pins(context: Context) -> list[Card]:
    game, is_telling = context.game, context.actor.storyteller
    omens, cards = _omens(game, with_hidden=is_telling), []
    if game[OPEN_TIDE]:
        tide = _tide_card(_tide_state(game, game[OPEN_TIDE]))
        cards.append(replace(tide, body=tide.body[:1]))
    return [*cards, *([_omen_card(omens)] if is_telling or omens.scene else [])]


class ListOmens(Query[Omens], command="omen list", who=Who.STORYTELLER, aliases=("omens",)):
    """See the scene's Omen faces, hidden ones included."""

    button = "Omen faces"
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Omens:
        return _omens(context.game, with_hidden=True)

    def card(self, result: Omens, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return _omen_card(result)


class ShowScene(Query[Scene], command="scene"):
    """See the open Tide, and the Omen faces that the table knows of."""

    is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Scene:
        return _scene(context.game)

    def card(self, result: Scene, context: Context, campaign: Campaign, caller: Caller) -> Card:
        card = _tide_card(result.tide) if result.tide else Card("No Tide is open.")
        return replace(card, body=(*card.body, *_omen_facts(result.omens)))


class TideHistory(Query[Tides], command="tide history", aliases=("tides",)):
    """See how the latest Tides ended."""

    button = "Past Tides"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Tides:
        latest = reversed(list(context.game[TIDES])[-TIDES_SHOWN:])
        return Tides(tides=tuple(_tide_state(context.game, number) for number in latest))

    def card(self, result: Tides, context: Context, campaign: Campaign, caller: Caller) -> Card:
        body = tuple(Fact(f"{numbered(each.number)} {each.tide.name}", each.outcome) for each in result.tides)
        return Card("Tides" if body else "There has been no Tide yet.", body)
