"""A ghost or a legend takes its words to other campaigns, and a strike at home must follow them there."""

from domain.core.campaign import IDENTITY
from domain.core.engine import Context, Frozen, Game
from domain.core.publicity.striking import STRUCK_TEXTS
from domain.games.crawler.combat.arena import STRUCK_AT_HOME, VISITORS
from projections.censor import Censor
from services.systems.system import Bulletin


class Strikes(Frozen):
    texts: tuple[str, ...]


def _strikes_of(game: Game) -> Strikes | None:
    return Strikes(texts=tuple(game[STRUCK_TEXTS])) if game[STRUCK_TEXTS] else None


STRIKES = Bulletin("crawler-strikes", (), _strikes_of)


def struck_in(slug: str, context: Context) -> tuple[str, ...]:
    if slug == context.game[IDENTITY].slug:
        return tuple(context.game[STRUCK_TEXTS])
    posted = context.bulletins(STRIKES.kind).get(slug)
    return Strikes.model_validate_json(posted).texts if posted else ()


def with_ghosts_as_they_read(context: Context) -> Game:
    if not (visitors := context.game[VISITORS]):
        return context.game
    game, censors = context.game.fork(), {home: Censor.of(struck_in(home, context)) for home in set(visitors.values())}
    game[STRUCK_AT_HOME].update((name, censors[home](name)) for name, home in visitors.items())
    return game
