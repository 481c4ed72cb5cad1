"""Chrysalis as a rule system."""

from domain.core.engine.rulebook import declared_in
from domain.games import chrysalis
from domain.games.chrysalis import (
    attacks,
    characters,
    checks,
    deception,
    defaults,
    defining,
    filing,
    hacking,
    overruling,
    pools,
    restricting,
)
from domain.games.chrysalis.characters import RoleSet, StatsSet
from domain.games.chrysalis.handbook import AttackDefined, DifficultyDefined, RoleDefined, SkillDefined, Undefined
from domain.tools import npc_sheets
from projections.games.chrysalis import tales
from projections.games.chrysalis.pages import intranet, pages_of
from projections.games.chrysalis.snapshot import ChrysalisSnapshot, snapshot_of
from projections.site import SHARED_STYLES
from services.assistant.part import COPILOT
from services.cards.model import Style, opens, runs
from services.features.core.part import SHARED_SHORTCUTS, TABLE
from services.features.extras.part import EXTRAS, SPLITTING
from services.features.home.part import HOME
from services.features.tools.again import RollAgain
from services.features.tools.part import TOOLS
from services.games.chrysalis import record_cards, roll_cards, sheet_cards
from services.games.chrysalis.importing import import_events
from services.games.chrysalis.moves import MOVES
from services.games.chrysalis.screen import SCREEN
from services.systems.catalogue import Chapters
from services.systems.system import Demo, Part, System

# fmt: off
_CHAPTERS: Chapters = {
    "Rolling": (
        checks.Check, attacks.Attack, deception.Deceive, checks.AskCheck, overruling.Overrule, roll_cards.ShowLog,
        RollAgain,
    ),
    "Characters": (
        sheet_cards.ShowSheet, characters.Register, pools.Damage, pools.Heal, characters.AssignRole,
        npc_sheets.RevealSheet,
        characters.CorrectStat,
    ),
    "Records": (
        record_cards.ListRecords, hacking.Hack, record_cards.ReadRecord, filing.FileRecord, filing.EditRecord,
        filing.RemoveRecord, restricting.RestrictRecord, restricting.UnrestrictRecord, restricting.UnlockRecord,
    ),
    "The handbook": (
        sheet_cards.ShowHandbook, defining.DefineSkill, defining.DefineDifficulty, defining.DefineAttack,
        defining.DefineRole, defining.Undefine,
    ),
}
# fmt: on

_RULES = Part(
    declared=declared_in(chrysalis, npc_sheets),
    bookkeeping=(StatsSet, RoleSet, AttackDefined, DifficultyDefined, RoleDefined, SkillDefined, Undefined),
    chapters=_CHAPTERS,
    moves=MOVES,
    cards=[record_cards.CARDS, roll_cards.CARDS],
    telling=[tales.TELLING],
    sidelines=[pools.is_incapacitated],
)

_DEMO_CAST = b"""{"characters": [
    {"name": "Ives", "role": "Technician", "stats": {"Knowledge": 4, "Agility": 2}},
    {"name": "Kael", "role": "Guard", "stats": {"Strength": 3, "Endurance": 3}}
]}"""

CHRYSALIS = System(
    name="chrysalis",
    parts=(_RULES, HOME, TOOLS, SPLITTING, EXTRAS, COPILOT, TABLE),
    shortcuts=(
        opens("Roll", checks.Check, Style.PRIMARY),
        opens("Attack", attacks.Attack),
        runs("Sheet", sheet_cards.ShowSheet),
        *SHARED_SHORTCUTS,
    ),
    found=defaults.found,
    own_everyday=("roll", "attack", "sheet"),
    snapshot_model=ChrysalisSnapshot,
    snapshot=snapshot_of,
    pages=pages_of,
    present_pages=intranet,
    styles=(*SHARED_STYLES, "chrysalis"),
    scene=sheet_cards.scene,
    screen=SCREEN,
    desk=sheet_cards.desk_cards,
    member_pages={"records": record_cards.RECORDS_PAGE},
    import_events=import_events,
    demo=Demo("The Station", snapshot=lambda: _DEMO_CAST),
)
