"""A turn's card: what was done, what came of it, and on the latest, what can be done next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.core.engine import Context, Game
from domain.core.wording.phrases import as_percent
from domain.games.chaos.adventure.keep import JobTaken
from domain.games.chaos.adventure.standing import previously
from domain.games.chaos.adventure.watches import WatchMarked
from domain.games.chaos.adventure.wounds import Hurt, Wounded
from domain.games.chaos.core.rolls import Roll, Rolled
from domain.games.chaos.core.turns import BOOKMARK, Acted, PageTurned
from domain.games.chaos.refereeing import SceneOpened
from domain.tools.ai.turns import Replied
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Die, Fact, Thrown, Tone
from services.games.chaos.offering import table_choices

CARDS = CardSet()


def _picked_up(card: Card, game: Game) -> Card:
    """Chat cannot tell that someone has come back until they act, so their first turn says where things stand."""
    bookmark = game[BOOKMARK]
    is_back = bookmark.follows_a_break and bookmark.action == card.number
    return replace(card, body=(Fact("Previously", previously(game)), *card.body)) if is_back else card


@CARDS.decorate_card.register
def _deed(event: Acted | SceneOpened | WatchMarked, card: Card, game: Game) -> Card:
    return _picked_up(card, game)


@CARDS.decorate_card.register
def _damage(event: Hurt, card: Card, game: Game) -> Card:
    return _picked_up(replace(card, tone=Tone.GRAVE), game)


@CARDS.decorate_card.register
def _roll(roll: Rolled, card: Card, game: Game) -> Card:
    dice = Thrown(
        f"{roll.sums}{', by hand' if roll.dice.by_hand else ''}", tuple(Die(f, roll.succeeds) for f in roll.dice.faces)
    )
    card = replace(
        card,
        title=roll.outcome,
        body=(Fact("For", roll.note), dice, *card.body) if roll.note else (dice, *card.body),
        tone=Tone.GOOD if roll.succeeds else Tone.GRAVE,
    )
    return _picked_up(card, game)


@CARDS.data_of.register
def _roll_data(roll: Rolled) -> Mapping[str, object]:
    sums = {"faces": list(roll.dice.faces), "modifier": roll.stakes.bonus, "target": roll.stakes.target}
    return {"roll": sums | {"total": roll.total, "success": roll.succeeds}}


@CARDS.data_of.register
def _wound_data(event: Wounded) -> Mapping[str, object]:
    return {"roll": {"faces": list(event.die.faces), "total": event.die.total, "success": bool(event.health.current)}}


@CARDS.leads_to.register
def _job_taken(event: JobTaken, game: Game) -> Sequence[Button]:
    return ()


@CARDS.leads_to.register
def _what_next(event: PageTurned, game: Game) -> Sequence[Button]:
    return table_choices(game) if event.page == game[BOOKMARK].page else ()


@CARDS.leads_to.register
def _what_next_after_the_telling(event: Replied, game: Game) -> Sequence[Button]:
    about = event.telling.about
    is_the_latest = not about or game[BOOKMARK].action in about
    return table_choices(game) if event.turn.task.runs_the_game and is_the_latest and not event.reply.awaits else ()


@CARDS.foresee.register
def _foresee(roll: Roll, context: Context) -> Sequence[Block]:
    roll.rehearse(context)
    stakes = roll.stakes(context.game)
    return [Fact("Rolls", str(stakes)), Fact("Odds", as_percent(stakes.likelihood))]
