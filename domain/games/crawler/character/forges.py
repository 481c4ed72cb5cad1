"""The three forges. A person or the AI drafts, and the engine refuses whatever is over the budget."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Code, Collection, Context, Events, Game, MissingField, Refusal
from domain.core.fields import NAME, Number, Pick, Text, among, on_or_off
from domain.core.wording import counted, fold, listed, quoted
from domain.games.crawler.character.editing import DICE, Editing, SheetEdited
from domain.games.crawler.core import budgets
from domain.games.crawler.core.bands import is_solo
from domain.games.crawler.core.effects import AILMENT, AILMENT_NAMES
from domain.games.crawler.core.sheets import ATTACKS, GIFTS, LEVEL, MANA, STORY, Entry, Gift, check_room_for, known_as
from domain.games.crawler.core.stats import STAT, Ailment, Attack, Boons, Stat
from domain.games.crawler.core.worlds import CLASS_FORGE, RACE_FORGE, SPELL_FORGE
from domain.tools.free_dice.plain_dice import plain_dice

FORGED_SPELLS = Collection("crawler-forged-spells", str, bool)

_ILL = replace(
    AILMENT, bare=False, options=among((each for each in Ailment if each is not Ailment.MENDING), AILMENT_NAMES)
)
_BOON = re.compile(r"([-+]?\d{1,2}) ?(dr|evade|(?:to )?hit|damage)|(dr|evade|(?:to )?hit|damage):? ?([-+]?\d{1,2})")


def boons_in(text: str) -> Boons:
    """Such as "+1 DR, Evade −1"."""
    written = re.sub("[−–]", "-", text.lower())
    found = [((m[2] or m[3]).removeprefix("to "), int(m[1] or m[4])) for m in _BOON.finditer(written)]
    if re.sub(r"[,;\s]|and", "", _BOON.sub("", written)) or len(dict(found)) < len(found):
        advice = "Give each of DR, Evade, hit and damage once at most, as in: DR +1, Evade −1."
        raise Refusal(f"{quoted(text)} cannot be read. {advice}", code=Code.INVALID)
    return Boons(**dict(found))


@dataclass(frozen=True)
class BoonsText(Text):
    length: int = 60

    def read(self, text: str, context: Context) -> str:
        return str(boons_in(super().read(text, context)))


class Forged(SheetEdited, topic="crawler.forged.1"):
    price: int
    budget: int

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[FORGED_SPELLS.of(self.character)].update((fold(each.name), True) for each in self.attacks)

    def told(self) -> str:
        return super().told() + (f" It costs {self.price} of a budget of {self.budget}." if self.budget else "")


def _within(price: int, budget: int, what: str, advice: str) -> None:
    if price > budget:
        raise Refusal(f"{what} costs {price}, and the budget is {budget}. {advice}")


_BOON_PRICES = "DR, Evade and damage cost 2 a point, and to hit 1."


class _Forging(Editing):
    verb = "Forge it"
    called: Annotated[str, NAME]

    def needs_no_approval(self, context: Context) -> bool:
        return is_solo(context.game) or super().needs_no_approval(context)

    def calling(self, game: Game, source: Entry, gifts: tuple[Gift, ...], price: int, budget: int) -> Forged:
        """It takes the place of the class or the race, with all that it gave."""

        def worded(name: str, gifts: tuple[Gift, ...]) -> str:
            given = (each for each in gifts if str(each.boons))
            gains = "; ".join(f"{e.boons} at level {e.level}" if e.level > 1 else str(e.boons) for e in given)
            return name + (gains and f" ({gains})")

        who = self.character
        before = worded(game[STORY.of(who)][source], game[GIFTS.of(who)][source])
        return Forged(
            character=who,
            story=((source, self.called),),
            gifts=gifts,
            subject=source,
            before=before,
            after=worded(self.called, gifts),
            price=price,
            budget=budget,
        )


class ForgeSpell(
    _Forging, command="forge spell", who=Who.BY_REQUEST, example="forge spell Hailstorm damage:1d6 all:yes"
):
    """Design a spell. Its average damage, less 3 for each mana, may be 7, or from level 4 your level + 4."""

    needs = SPELL_FORGE
    button = "Forge a spell"
    damage: Annotated[str, DICE]
    mana: Annotated[int, Number("Mana", 1, budgets.MOST_MANA)] = 1
    is_area: Annotated[bool, Pick("It reaches every mob", on_or_off, key="all")] = False
    leaves: Annotated[Ailment | None, _ILL] = None
    stat: Annotated[Stat, replace(STAT, bare=False, buttons=False, seldom=True)] = Stat.INT

    def edits(self, game: Game) -> Events:
        who, level = self.character, game[LEVEL][self.character.id]
        spell = Attack(
            name=self.called,
            ranks=budgets.ranks_of_a_spell(level),
            stat=self.stat,
            damage=self.damage,
            mana=self.mana,
            leaves=self.leaves,
            is_area=self.is_area,
        )
        self._check(game, spell)
        price, budget = budgets.price_of_a_spell(spell), budgets.budget_for_a_spell(level)
        _within(
            price, budget, f"At level {level}, {self.called}", "Lower its damage, narrow it, or have it take more mana."
        )
        old = known_as(game, ATTACKS.of(who), self.called)[1]
        yield Forged(
            character=who,
            attacks=(spell,),
            subject="spell",
            before=str(old or ""),
            after=str(spell),
            price=price,
            budget=budget,
        )

    def _check(self, game: Game, spell: Attack) -> None:
        who, allowed = self.character, budgets.spells_allowed(game[LEVEL][self.character.id])
        forged = [
            each.name for each in game[ATTACKS.of(who)].values() if fold(each.name) in game[FORGED_SPELLS.of(who)]
        ]
        if plain_dice(spell.damage).bonus < 0:
            # Damage stops at 0, so a minus would hide a spell's true average.
            raise Refusal("A forged spell’s damage has no minus.", code=Code.INVALID)
        if spell.mana > game[MANA][who.id].most:
            raise Refusal(f"{spell.name} takes {spell.mana} mana, and {who} has {game[MANA][who.id].most} at most.")
        if len([name for name in forged if fold(name) != fold(spell.name)]) >= allowed:
            raise Refusal(
                f"{who} may have {counted(allowed, 'forged spell')} at this level, and has {listed(forged)}.",
                code=Code.LIMIT,
            )
        check_room_for(game, ATTACKS.of(who), spell)


def _at_level(level: int) -> BoonsText:
    return BoonsText(f"What it gives at level {level}", example="Evade +1")


class ForgeClass(
    _Forging, command="forge class", who=Who.BY_REQUEST, example="forge class Plumber first:DR +1 second:hit +2"
):
    """Design a class. Levels 3, 6 and 9 each buy +1 DR, Evade or damage, or +2 to hit, or save up for the next."""

    needs = CLASS_FORGE
    button = "Forge a class"
    first: Annotated[str, _at_level(budgets.CLASS_LEVELS[0])] = ""
    second: Annotated[str, _at_level(budgets.CLASS_LEVELS[1])] = ""
    third: Annotated[str, _at_level(budgets.CLASS_LEVELS[2])] = ""

    def edits(self, game: Game) -> Events:
        if not (self.first or self.second or self.third):
            raise MissingField("first", "Say what the class gives.")
        gifts, price, budget = list[Gift](), 0, 0
        for level, text in zip(budgets.CLASS_LEVELS, (self.first, self.second, self.third), strict=True):
            if any(amount < 0 for _, amount in boons_in(text)):
                raise Refusal("A class has no drawbacks. An ancestry can.", code=Code.INVALID)
            gifts.append(Gift(name=self.called, source=Entry.CLASS, boons=boons_in(text), level=level))
            price, budget = price + budgets.price_of_boons(boons_in(text)), budget + budgets.FOR_A_CLASS_LEVEL
            _within(price, budget, f"By level {level}, {self.called}", _BOON_PRICES)
        yield self.calling(game, Entry.CLASS, tuple(gifts), price, budget)


class ForgeRace(
    _Forging,
    command="forge race",
    who=Who.BY_REQUEST,
    example="forge race Moleman traits:DR +1, Evade -1",
    aliases=("forge ancestry",),
):
    """Design an ancestry, which gives up in one figure what it gains in another."""

    needs = RACE_FORGE
    button = "Forge an ancestry"
    traits: Annotated[str, BoonsText("Its traits", example="DR +1, Evade -1")]

    def edits(self, game: Game) -> Events:
        boons = boons_in(self.traits)
        if boons.dr < 0:
            # Most crawlers have none to lose.
            raise Refusal("An ancestry cannot give up DR.", code=Code.INVALID)
        _within(budgets.traded_in(boons), budgets.MOST_TRADED, f"What {self.called} gains", _BOON_PRICES)
        _within(
            price := budgets.price_of_boons(boons),
            budgets.FOR_AN_ANCESTRY,
            self.called,
            f"{_BOON_PRICES} A minus pays for a plus.",
        )
        gift = Gift(name=self.called, source=Entry.RACE, boons=boons)
        yield self.calling(game, Entry.RACE, (gift,), price, budgets.FOR_AN_ANCESTRY)
