"""A sheet in a few lines, for a card."""

from domain.core.wording import clipped, counted, listed
from domain.games.kodranni.sheet.echoes import WEIGHTS
from domain.games.kodranni.sheet.foundations import FAMILIES, TRACK_OF, Foundation
from domain.games.kodranni.sheet.inventory import Armour, Item
from projections.games.kodranni.sheet import Sheet
from services.cards.model import Fact, facts

NOTE_SHOWN = 80


def with_note(thing: object, note: str) -> str:
    return f"{thing} ({clipped(note, NOTE_SHOWN)})" if note else str(thing)


def abilities(sheet: Sheet) -> list[Fact]:
    def rated(foundation: Foundation) -> str:
        harm = sheet.harm.get(track := TRACK_OF[foundation])
        return f"{foundation} {sheet.foundations[foundation]}" + (f" ({track} {harm})" if harm else "")

    families = {family: ", ".join(map(rated, members)) for family, members in FAMILIES.items()}
    skills = listed((f"{name} {skill.rank}" for name, skill in sheet.skills.items() if skill.rank), most=24)
    return facts({**families, "Skills": skills})


def belongings(sheet: Sheet) -> list[Fact]:
    echoes = (
        f"“{e.title}” ({WEIGHTS[e.weight]}{e.note and ': ' + clipped(e.note, NOTE_SHOWN)})"
        for e in sheet.echoes
        if not e.resolved
    )
    armour = Armour(kind=sheet.armour.kind, donned=sheet.armour.donned)
    supplies = [
        f"{counted(days, 'day')} of {what}" for what, days in (("food", sheet.food), ("water", sheet.water)) if days
    ]
    items = [with_note(Item(name=item.name, count=item.count), item.note) for item in sheet.items]
    return facts(
        {
            f"Echoes (load {sheet.echo_load} of {sheet.echo_capacity})": listed(echoes, most=6),
            "Traits": listed(sheet.traits),
            "Carries": listed([*([armour] if armour != Armour() else []), *supplies, *items], most=15),
        }
    )
