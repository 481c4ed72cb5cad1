"""Kodranni's part of the Storyteller's desk."""

from domain.core.commands import CommandSpec
from domain.core.engine import Game
from domain.core.wording import listed
from domain.games.kodranni.community.diagram import AXES, AddAxis, RemoveAxis, RenameAxis, ruler
from domain.games.kodranni.community.fortunes import FORTUNES, LEVELS, Fortune, SetFortune
from domain.games.kodranni.community.hidden_places import HIDDEN_PLACES
from domain.games.kodranni.community.living_myths import CorruptMyth, EditMyth, RetireMyth
from domain.games.kodranni.community.mythcraft import CompoundMyth, CraftMyth, ToggleEffect
from domain.games.kodranni.community.myths import EFFECTS, active_myths
from domain.games.kodranni.community.standing import (
    ForgetPlace,
    NameOutsider,
    PlaceNpc,
    RemoveStanding,
    RevealPlace,
    SetStanding,
    TakeTheSeat,
)
from domain.games.kodranni.conflict.harm import Harm, Heal
from domain.games.kodranni.corrections import AddCharacter, CorrectFoundation, CorrectSkill, StandApart
from domain.games.kodranni.sheet.exertion import AwardExertion
from domain.games.kodranni.sheet.traits import AddTrait, RemoveTrait
from services.cards.model import Buttons, Card, Fact, Style, opens, runs
from services.games.kodranni.foe_cards import roster_card, roster_of


def desk_cards(game: Game) -> dict[str, list[Card]]:
    return {
        "Foes": [roster_card(roster_of(game))],
        "The community": [Card("Fortunes", choices=fortune_levels(game)), _myths(game), _diagram(game), _corrections()],
    }


def fortune_levels(game: Game) -> tuple[Buttons, ...]:
    def levels(fortune: Fortune) -> Buttons:
        styles = {game[FORTUNES][fortune]: Style.CHOSEN}
        row = (
            runs(name, SetFortune, styles.get(level, Style.PLAIN), fortune=fortune, level=level)
            for level, name in enumerate(LEVELS)
        )
        return Buttons(tuple(row), fortune)

    return tuple(map(levels, Fortune))


def _myths(game: Game) -> Card:
    rows = tuple(
        Buttons(
            tuple(
                runs(str(effect), ToggleEffect, Style.CHOSEN if effect.on else Style.PLAIN, myth=myth.named, effect=n)
                for n, effect in game[EFFECTS.of(myth.named)].items()
            ),
            myth.named.name,
        )
        for myth in active_myths(game)
    )
    changes: dict[str, type[CommandSpec]] = {
        "Add an effect": CompoundMyth,
        "Retell": EditMyth,
        "Corrupt": CorruptMyth,
        "Retire": RetireMyth,
    }
    buttons = (opens("Craft a Myth", CraftMyth), *(opens(label, spec) for label, spec in changes.items() if rows))
    advice = "Press an effect to switch it off or on." if rows else "None yet."
    return Card("Foundation Myths", (advice,), rows, buttons=buttons)


def _diagram(game: Game) -> Card:
    specs: dict[str, type[CommandSpec]] = {
        "Move someone": SetStanding,
        "Place an NPC": PlaceNpc,
        "Take someone off": RemoveStanding,
        "Seat a Ruler": TakeTheSeat,
        "Name an Outsider": NameOutsider,
        "Add an axis": AddAxis,
        "Rename an axis": RenameAxis,
        "Remove an axis": RemoveAxis,
    }
    body: tuple[Fact, ...] = (
        Fact("Ruler", str(ruler(game) or "The seat is empty")),
        Fact("Axes", listed(game[AXES]) or "None"),
    )
    if hidden := game[HIDDEN_PLACES].values():
        body += (Fact("Hidden", "; ".join(map(str, hidden))),)
        specs = {RevealPlace.button: RevealPlace, ForgetPlace.button: ForgetPlace} | specs
    return Card("The Diagram", body, buttons=tuple(opens(label, spec) for label, spec in specs.items()))


def _corrections() -> Card:
    specs: dict[str, type[CommandSpec]] = {
        "A Foundation": CorrectFoundation,
        "A Skill": CorrectSkill,
        "Exertion": AwardExertion,
        "Harm": Harm,
        "Heal": Heal,
        "Add a Trait": AddTrait,
        "Remove a Trait": RemoveTrait,
        "Enter a character": AddCharacter,
        "Set an NPC apart": StandApart,
    }
    advice = "Each goes on the record. For a recent mistake, revert it in the audit trail."
    return Card("Corrections", (advice,), buttons=tuple(opens(label, spec) for label, spec in specs.items()))
