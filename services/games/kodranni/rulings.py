"""What the table weighs before a roll, or before Harm, put where the ruling is made."""

from collections.abc import Iterable

from domain.core.engine import Game, Named
from domain.core.wording import listed
from domain.games.kodranni.community.diagram import OUTSIDERS, RULER, standing
from domain.games.kodranni.community.myths import ON_ROLLS, active_myths, in_force, traits_of
from domain.games.kodranni.conflict.foes import Foe
from domain.games.kodranni.sheet.echoes import carried, is_decadent
from domain.games.kodranni.sheet.foundations import harm_of
from domain.games.kodranni.sheet.inventory import ITEMS, ArmourKind
from services.cards.model import Fact, facts
from services.games.kodranni.sheet_facts import with_note


def bearing_on_a_roll(game: Game, who: Named) -> list[Fact]:
    echoes = (with_note(f"“{echo.named}”", echo.note) for echo in carried(game, who))
    noted = (with_note(item.name, item.note) for item in game[ITEMS.of(who)].values() if item.note)
    return facts(
        {
            "Echoes": "none, so Decadence" if is_decadent(game, who) else listed(echoes, most=4),
            "Traits": listed(traits_of(game, who), most=8),
            "Carries": listed(noted, most=4),
        }
    )


def myth_triggers(game: Game) -> list[Fact]:
    myths = (myth for myth in active_myths(game) if myth.trigger and in_force(game, [myth.named], ON_ROLLS))
    return facts({"Myths": listed(with_note(f"“{myth.named}”", myth.trigger) for myth in myths)})


def reputations(game: Game, people: Iterable[Named]) -> list[Fact]:
    def reputation(who: Named) -> str:
        places = ["the Ruler"] if who.id == game[RULER] else []
        if who.id in game[OUTSIDERS]:
            places.append("an Outsider")
        places += [f"{rung} in {axis}" for axis, rung in standing(game, who).items()]
        return ", ".join(places) or "no place on the Diagram"

    return [Fact(f"{who}’s standing", reputation(who)) for who in people]


def foe_in_brief(foe: Foe) -> str:
    ratings = [f"{name} {level}" for name, level in (*foe.foundations.items(), *foe.skills.items())]
    usual = [f"Foundation {foe.rating}, Skill {foe.rank}"] if (foe.rating, foe.rank) != (1, 0) or not ratings else []
    armour = [f"{foe.armour} armour"] if foe.armour is not ArmourKind.NONE else []
    return " · ".join([", ".join([*usual, *ratings]), foe.tier, *armour, *filter(None, [listed(foe.traits)])])


def harm_in_brief(game: Game, who: Named) -> str:
    return listed(f"{track} {points}" for track, points in harm_of(game, who).items())
