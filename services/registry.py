"""The one place where rule systems are registered."""

from domain.table.names import Option, find
from services.chrysalis.system import CHRYSALIS
from services.kodranni.system import KODRANNI
from services.systems.system import System

SYSTEMS = {system.name: system for system in (KODRANNI, CHRYSALIS)}
DEFAULT_SYSTEM = KODRANNI.name


def system_named(name: str) -> System:
    return SYSTEMS[find(name, [Option(known, known) for known in SYSTEMS], "rule system")]
