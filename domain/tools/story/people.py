"""Those who can be spoken as."""

from collections.abc import Sequence

from domain.core.cast import CHARACTERS, NPCS
from domain.core.engine import Collection, Context
from domain.core.wording import Option
from domain.tools.contacts import CONTACTS


def known_people(context: Context) -> Sequence[Option[str]]:
    game = context.game
    names = [*(each.named.name for each in game[CONTACTS].values()), *game[SPEAKERS].values()]
    names += (who.name for who in game[CHARACTERS].values() if game[NPCS][who.id])
    return [Option(name, name) for name in dict.fromkeys(names)]


SPEAKERS = Collection("speakers", str, str)
