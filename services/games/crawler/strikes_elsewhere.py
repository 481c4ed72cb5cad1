"""A ghost or a legend takes its words to other campaigns, and a strike at home must follow them there."""

from collections.abc import Iterator, Mapping

from domain.core.campaign import IDENTITY
from domain.core.engine import Context, Frozen, Game
from domain.core.engine.context import ReadBulletins
from domain.core.publicity.striking import STRUCK_TEXTS
from domain.games.crawler.combat.ladder import BULLETIN
from domain.games.crawler.combat.visitors import STRUCK_AT_HOME, VISITORS, StrikeVisitors, StruckName
from projections.censor import Censor
from services.systems.system import Bulletin, Relay


class Strikes(Frozen):
    texts: tuple[str, ...]


class Visitor(Frozen):
    name: str
    reads: str
    homes: tuple[str, ...]


class Visitors(Frozen):
    ghosts: tuple[Visitor, ...]


def _strikes_of(game: Game) -> Strikes | None:
    return Strikes(texts=tuple(game[STRUCK_TEXTS])) if game[STRUCK_TEXTS] else None


def _visitors_of(game: Game) -> Visitors:
    struck = game[STRUCK_AT_HOME]
    ghosts = (Visitor(name=name, reads=struck.get(name, name), homes=homes) for name, homes in game[VISITORS].items())
    return Visitors(ghosts=tuple(ghosts))


STRIKES = Bulletin("crawler-strikes", (), _strikes_of)
GUEST_LIST = Bulletin("crawler-visitors", (VISITORS, STRUCK_AT_HOME), _visitors_of)


def struck_in(slug: str, context: Context) -> tuple[str, ...]:
    if slug == context.game[IDENTITY].slug:
        return tuple(context.game[STRUCK_TEXTS])
    posted = context.bulletins(STRIKES.kind).get(slug)
    return Strikes.model_validate_json(posted).texts if posted else ()


def _censors_in(read: ReadBulletins) -> dict[str, Censor]:
    return {slug: Censor.of(Strikes.model_validate_json(text).texts) for slug, text in read(STRIKES.kind).items()}


def _newly_struck(visitors: Visitors, censors: Mapping[str, Censor]) -> tuple[StruckName, ...]:
    """A name is only ever struck further, so it stays struck on a host that lacks its campaign."""
    names = []
    for ghost in visitors.ghosts:
        reads = ghost.reads
        for home in censors.keys() & ghost.homes:
            reads = censors[home](reads)
        if reads != ghost.reads:
            names.append(StruckName(name=ghost.name, reads=reads))
    return tuple(names)


def _campaigns_behind(read: ReadBulletins) -> Iterator[str]:
    if not (censors := _censors_in(read)):
        return
    lists = read(GUEST_LIST.kind)
    yield from (slug for slug, text in lists.items() if _newly_struck(Visitors.model_validate_json(text), censors))
    # One that has duelled but has posted no list, as after an upgrade, posts it when it is opened.
    yield from read(BULLETIN).keys() - lists.keys()


def _command_due(context: Context) -> StrikeVisitors | None:
    names = _newly_struck(_visitors_of(context.game), _censors_in(context.bulletins))
    return StrikeVisitors(names=names) if names else None


RELAY = Relay((STRUCK_TEXTS, VISITORS, STRUCK_AT_HOME), _campaigns_behind, _command_due)
