"""Which features a server's campaigns have on, known without opening them, for a platform that lists its commands."""

from domain.core.campaign import PREFERENCES, AiMode
from domain.core.engine import Frozen, Game
from domain.core.engine.features import SWITCHED
from services.delivery.bindings import BINDINGS, Binding
from services.store import bulletins
from services.store.database import Database
from services.store.private_store import EVERY_CAMPAIGN, PrivateStore
from services.systems.system import Bulletin

AI = "ai"


class FeaturesOn(Frozen):
    names: frozenset[str]


def features_on(game: Game) -> FeaturesOn:
    switched = {**game[SWITCHED], AI: game[PREFERENCES].ai is not AiMode.OFF}
    return FeaturesOn(names=frozenset(name for name, is_on in switched.items() if is_on))


FEATURES_ON = Bulletin("features", (PREFERENCES.collection,), features_on)


def on_the_server_of(binding: Binding, database: Database) -> frozenset[str]:
    server, posted = (binding.channel.platform, binding.channel.server), bulletins.read(database, FEATURES_ON.kind)
    bound = PrivateStore(database, EVERY_CAMPAIGN).all(BINDINGS).values()
    slugs = {each.slug for each in bound if (each.channel.platform, each.channel.server) == server} & posted.keys()
    return frozenset(name for slug in slugs for name in FeaturesOn.model_validate_json(posted[slug]).names)
