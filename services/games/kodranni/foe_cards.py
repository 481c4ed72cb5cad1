"""The Storyteller's roster. Shown in reply to a roll, each foe's button opposes it at once."""

from dataclasses import replace
from itertools import groupby, islice
from typing import Annotated

from domain.core.cast import party
from domain.core.commands import CommandSpec, Who
from domain.core.engine import Context, Frozen, Game
from domain.core.wording import clipped, counted, listed
from domain.games.kodranni.conflict.foe_rolls import FoeRoll
from domain.games.kodranni.conflict.foes import FOES, Foe, FoesPrepared, is_down
from domain.games.kodranni.conflict.harm import Harm
from domain.games.kodranni.conflict.roster import AddFoe, EditFoe, RemoveFoe
from domain.games.kodranni.rolls.calls import Call
from domain.games.kodranni.rolls.npcs import NpcRoll
from domain.games.kodranni.rolls.replies import IN_REPLY_TO, hidden_roll
from domain.games.kodranni.rolls.roll_record import ROLLS
from domain.games.kodranni.rolls.tide import TIDES
from domain.games.kodranni.sheet.foundations import Track, harm_of
from services.cards.card_set import CardSet
from services.cards.model import LONGEST_LABEL, Block, Button, Card, Fact, Style, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.games.kodranni.rulings import foe_in_brief
from services.runtime.campaign import Campaign

QUICK_FOES = 8

CARDS = CardSet()


class FoeState(Frozen):
    foe: Foe
    harm: dict[Track, int]
    is_down: bool

    def __str__(self) -> str:
        harm = listed(f"{track} {points}" for track, points in self.harm.items())
        return f"{self.foe.named}: {'down, with ' if self.is_down else ''}{harm or 'unharmed'}"


class Roster(Frozen):
    foes: tuple[FoeState, ...]


def roster_of(game: Game) -> Roster:
    foes = game[FOES].values()
    return Roster(
        foes=tuple(FoeState(foe=f, harm=harm_of(game, f.named), is_down=is_down(game, f.named)) for f in foes)
    )


def roster_card(roster: Roster) -> Card:
    """Those of a kind, with the same figures, share a line."""
    kinds = groupby(roster.foes, key=lambda each: (each.foe.kind, foe_in_brief(each.foe)))
    body: list[Block] = []
    for (_, figures), group in kinds:
        kin = list(group)
        body += [Fact(listed((each.foe.named for each in kin), most=4), figures), *(str(e) for e in kin if e.harm)]
    if not body:
        return Card("There is no foe yet.", buttons=(opens("Add a foe", AddFoe, Style.PRIMARY),))
    specs: dict[str, type[CommandSpec]] = {
        "Roll": FoeRoll,
        "Harm": Harm,
        "Add": AddFoe,
        "Change": EditFoe,
        "Remove": RemoveFoe,
    }
    return Card("Foes", tuple(body), buttons=tuple(opens(label, spec) for label, spec in specs.items()))


def quick_roll(game: Game, foe: Foe, to: int | None) -> Button:
    roll = FoeRoll(foe=foe.named, tier=foe.tier)
    foundation, skill = roll.attempt(game)
    label = f"{foe.named} · {' '.join(filter(None, [skill or foundation, str(roll.pool(game))]))}"
    return runs(label, FoeRoll, Style.PRIMARY, foe=foe.named, to=to)


def _likeliest_first(game: Game, to: int) -> list[Foe]:
    """Whoever last traded rolls with that roller comes first."""
    roller, met = game[ROLLS][to].who if to in game[ROLLS] else None, dict[int, int]()
    for number, reply in game[ROLLS].items():
        pair = (reply.who, first.who) if (first := game[ROLLS].get(reply.link.to or 0)) else ()
        met |= {each.id: number for each in pair if each and roller in pair}
    standing = (foe for foe in game[FOES].values() if foe.named != roller and not is_down(game, foe.named))
    return sorted(standing, key=lambda foe: -met.get(foe.named.id, 0))


def is_a_foes(game: Game, number: int) -> bool:
    """Whether it is an open roll by someone outside the party."""
    return number in game[ROLLS] and game[ROLLS][number].character not in party(game)


def _opposing_card(game: Game, to: int) -> Card:
    roll = hidden_roll(game, to) if to < 0 else game[ROLLS].get(to)
    title = "Who joins the Tide?" if to in game[TIDES] else "Who opposes it?"
    if roll:
        title = f"Who opposes {roll.name}’s {counted(roll.marks, 'Mark')}{roll.attempt and ' on ' + roll.attempt}?"
    quick = (quick_roll(game, foe, to) for foe in _likeliest_first(game, to)[:QUICK_FOES])
    others = (opens("A foe, with options", FoeRoll, to=to), opens("Someone else", NpcRoll, to=to))
    if is_a_foes(game, to):
        calls = (
            opens(clipped(who.name, LONGEST_LABEL), Call, Style.PRIMARY, character=who, to=to) for who in party(game)
        )
        return Card(
            title, ("A character’s button calls on their player.",), buttons=(*islice(calls, QUICK_FOES), *others)
        )
    return Card(title, ("A foe’s button rolls at once.",), buttons=(*quick, *others))


class ListFoes(Query[Roster], command="foe list", who=Who.STORYTELLER, aliases=("foes",)):
    """See your roster of foes."""

    is_live = True
    button = "Foes"
    screened = True
    to: Annotated[int | None, IN_REPLY_TO] = None

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Roster:
        return roster_of(context.game)

    def card(self, result: Roster, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return _opposing_card(context.game, self.to) if self.to else roster_card(result)


@CARDS.decorate_card.register
def _prepared(event: FoesPrepared, card: Card, game: Game) -> Card:
    buttons = (opens("Add another", AddFoe), runs("All foes", ListFoes))
    return replace(card, body=tuple(dict.fromkeys(map(foe_in_brief, event.foes))), buttons=buttons)
