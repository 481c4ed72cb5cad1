"""The one place where rule systems are registered."""

from services.chrysalis.system import CHRYSALIS
from services.kodranni.system import KODRANNI
from services.systems.system import Systems

SYSTEMS = Systems(KODRANNI, CHRYSALIS)
