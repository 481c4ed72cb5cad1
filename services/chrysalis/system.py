"""Chrysalis as a rule system."""

from domain.chrysalis import (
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
from projections.chrysalis import tales  # noqa: F401
from projections.chrysalis.pages import intranet, pages_of
from projections.chrysalis.snapshot import ChrysalisSnapshot, snapshot_of
from projections.site import SHARED_STYLES
from services.cards.model import Style, opens, runs
from services.chrysalis import record_cards, roll_cards, sheet_cards
from services.chrysalis.adopting import adopt
from services.systems.catalogue import Catalogue, Chapters
from services.systems.system import System
from services.table.chapters import SHARED_CHAPTERS, SHARED_SHORTCUTS
from services.tools.chapters import TOOL_CHAPTERS

# fmt: off
_CHAPTERS: Chapters = {
    "Rolling": (
        checks.Check, attacks.Attack, deception.Deceive, checks.AskCheck, overruling.Overrule, roll_cards.ShowLog,
    ),
    "Characters": (
        sheet_cards.ShowSheet, characters.Register, pools.Damage, pools.Heal, characters.AssignRole,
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

CHRYSALIS = System(
    name="chrysalis",
    catalogue=Catalogue({**_CHAPTERS, **TOOL_CHAPTERS, **SHARED_CHAPTERS}),
    shortcuts=(
        opens("Roll", checks.Check, Style.PRIMARY),
        opens("Attack", attacks.Attack),
        runs("Sheet", sheet_cards.ShowSheet),
        *SHARED_SHORTCUTS,
    ),
    found=defaults.found,
    snapshot_model=ChrysalisSnapshot,
    snapshot=snapshot_of,
    pages=pages_of,
    present_pages=intranet,
    styles=(*SHARED_STYLES, "chrysalis"),
    scene=sheet_cards.scene,
    desk=sheet_cards.desk_cards,
    member_pages={"records": record_cards.RECORDS_PAGE},
    adopt=adopt,
)
