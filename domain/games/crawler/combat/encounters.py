"""Beginning a fight: with mobs that the Storyteller has prepared in secret, or with ones that fit the floor."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import (
    Backstage,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Game,
    Inert,
    Named,
    Offer,
    Refusal,
    order,
)
from domain.core.fields import NAME, Number, Pick, among, on_or_off
from domain.core.wording import Option, fold, listed
from domain.core.wording.prose import Narration
from domain.games.crawler.character.editing import DICE
from domain.games.crawler.combat.director import direction
from domain.games.crawler.combat.hazards import perhaps_a_hazard
from domain.games.crawler.combat.loot import drop
from domain.games.crawler.core.bands import FIGHTS, MOB_HB, Band, Fight, Mob, Phase, Side, band_attended, mobs_in
from domain.games.crawler.core.bestiary import generated_loot, generated_mobs, mob_on, told_apart, usual_mob
from domain.games.crawler.core.decks import Table, cards_of
from domain.games.crawler.core.effects import AILMENT
from domain.games.crawler.core.sheets import HIGHEST_POOL, full
from domain.games.crawler.core.stats import Ailment
from domain.games.crawler.core.worlds import DIRECTOR, LOOT_DROPS, Tweak
from domain.tools.world.entries import Met, note_met

MOST_MOBS = 20

PREPARED = Collection("crawler-prepared-mobs", int, Mob, is_prose=False)


def in_brief(mob: Mob) -> str:
    figures = [f"{mob.hb} HB", f"Evade {mob.evade}", f"DR {mob.dr}" if mob.dr else "", "boss" if mob.is_boss else ""]
    return f"{mob.name} ({', '.join(filter(None, figures))})"


class MobsPrepared(Backstage, topic="crawler.mobs-prepared.1"):
    named: tuple[Named, ...]
    mobs: tuple[Mob, ...]

    def evolve(self, game: Game) -> None:
        game[PREPARED].update(zip((each.id for each in self.named), self.mobs, strict=True))

    def told(self) -> str:
        return f"Ready for “encounter start”: {listed(map(in_brief, self.mobs))}."


class MobDiscarded(Backstage, topic="crawler.mob-discarded.1"):
    mob: Named

    def evolve(self, game: Game) -> None:
        del game[PREPARED][self.mob.id]

    def told(self) -> str:
        return f"{self.mob} is no longer prepared."


class MobsJoined(Event, topic="crawler.mobs-joined.1"):
    scene: int
    named: tuple[Named, ...]
    mobs: tuple[Mob, ...]

    def evolve(self, game: Game) -> None:
        for named, mob in zip(self.named, self.mobs, strict=True):
            game[mobs_in(self.scene)][named.id], game[MOB_HB][named.id] = mob, full(mob.hb)
            note_met(game, Met(name=mob.kind, is_a_foe=True))
            if named.id in game[PREPARED]:
                del game[PREPARED][named.id]

    def told(self) -> str:
        return f"The fight is joined by {listed(map(in_brief, self.mobs))}."


class FightBegan(MobsJoined, topic="crawler.fight-began.1"):
    surprise: Side | None = None

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        phase = Phase.SURPRISE if self.surprise else Phase.DECLARATION
        game[FIGHTS][self.scene] = Fight(card=game.number, phase=phase, surprise=self.surprise)

    def told(self) -> str:
        surprise = f" The {self.surprise} have the surprise." if self.surprise else ""
        kinds = Counter(mob.kind for mob in self.mobs)
        return f"A fight with {listed(f'{kind} × {n}' if n > 1 else kind for kind, n in kinds.items())}.{surprise}"


class MobLeft(Event, topic="crawler.mob-left.1"):
    scene: int
    mob: Named

    def evolve(self, game: Game) -> None:
        del game[mobs_in(self.scene)][self.mob.id], game[MOB_HB][self.mob.id]

    def told(self) -> str:
        return f"{self.mob} is out of the fight, and pays nothing."


class Described(Inert, topic="crawler.described.1"):
    text: str

    def told(self) -> str:
        return Narration(self.text)


def described(text: str) -> Events:
    if text:
        yield Described(text=text)


def _introduced(mobs: Iterable[Mob]) -> Events:
    """The first few kinds, each once."""
    kinds = {mob.text: mob.kind for mob in mobs if mob.text}
    return (Described(text=f"{name}. {text}") for text, name in list(kinds.items())[:3])


def _named(game: Game, mobs: Iterable[Mob], beside: Iterable[Mob] = ()) -> tuple[tuple[Named, ...], tuple[Mob, ...]]:
    taken = [each.name for each in beside]
    if len(mobs := list(mobs)) + len(taken) > MOST_MOBS:
        raise Refusal(f"A fight has at most {MOST_MOBS} mobs.", code=Code.LIMIT)
    apart = tuple(told_apart(mobs, taken))
    return tuple(game.new(mob.name) for mob in apart), apart


def begin(band: Band, mobs: Iterable[Mob], surprise: Side | None) -> Events:
    named, apart = _named(band.game, mobs)
    yield FightBegan(scene=band.scene, named=named, mobs=apart, surprise=surprise)
    yield from _introduced(apart)


class Directed(Inert, topic="crawler.directed.1"):
    percent: int

    def told(self) -> str:
        change = "tougher" if self.percent > 0 else "weaker"
        return f"The director has sized the party up: the mobs are {abs(self.percent)}% {change}."


def generate(context: Context, band: Band, surprise: Side | None, *, with_boss: bool) -> Events:
    harder = direction(band) if band.has(DIRECTOR) else 0
    yield from begin(band, generated_mobs(context, band, with_boss=with_boss, harder=harder), surprise)
    if harder:
        yield Directed(percent=harder)
    yield from perhaps_a_hazard(context, band)
    if band.has(LOOT_DROPS):
        count = max(1, len(band.crawlers)) + with_boss + band.tweak(Tweak.LOOT)
        yield from drop(band, generated_loot(context, band, count, has_the_prize=with_boss))


def _figure(label: str, most: int, usual: Iterable[int], *, seldom: bool = False) -> Number:
    return Number(label, 0, most, usual=lambda context: usual, seldom=seldom)


class AddMob(Command, command="mob add", who=Who.STORYTELLER, example="mob add Rat hb:4 evade:10 count:2"):
    """Prepare a mob in secret, or bring it into the fight. One from the bestiary needs only its name."""

    button = "Add a mob"
    screened = True
    called: Annotated[str, NAME]
    hb: Annotated[int | None, Number("HB", 1, HIGHEST_POOL, usual=lambda context: (4, 6, 8, 12, 16, 24, 40))] = None
    evade: Annotated[int | None, _figure("Evade", 50, range(8, 19))] = None
    dr: Annotated[int | None, _figure("DR", 50, range(5), seldom=True)] = None
    is_boss: Annotated[bool | None, Pick("A boss", on_or_off, key="boss")] = None
    count: Annotated[int, Number("How many", 1, MOST_MOBS, usual=lambda context: range(1, 6))] = 1
    hit: Annotated[int | None, _figure("To hit", 50, range(11), seldom=True)] = None
    damage: Annotated[str, replace(DICE, seldom=True)] = ""
    leaves: Annotated[Ailment | None, replace(AILMENT, bare=False, seldom=True)] = None
    xp: Annotated[int | None, _figure("XP", 100_000, (0, 25, 50, 100, 250), seldom=True)] = None
    gold: Annotated[int | None, _figure("Gold, before a boss’s fivefold", 100_000, (0, 5, 10, 25), seldom=True)] = None

    def decide(self, context: Context) -> Events:
        band = band_attended(context)
        given = {key: getattr(self, key) for key in ("hb", "evade", "dr", "hit", "damage", "leaves", "xp", "gold")}
        mob = self._unchanged(band).model_copy(update={k: v for k, v in given.items() if v not in (None, "")})
        beside = band.mobs.values() if band.fight else context.game[PREPARED].values()
        named, mobs = _named(context.game, [mob] * self.count, beside)
        yield (
            MobsJoined(scene=band.scene, named=named, mobs=mobs) if band.fight else MobsPrepared(named=named, mobs=mobs)
        )

    def _unchanged(self, band: Band) -> Mob:
        cards = ((card, table) for table in (Table.MOBS, Table.BOSSES) for card in cards_of(band.game, table))
        for card, table in cards:
            if fold(card.name) == fold(self.called):
                return mob_on(
                    card, band.spot.floor, is_boss=table is Table.BOSSES if self.is_boss is None else self.is_boss
                )
        return usual_mob(self.called, band.spot.floor, is_boss=bool(self.is_boss))


def prepared(game: Game) -> dict[Named, Mob]:
    return {Named(each, mob.name): mob for each, mob in game[PREPARED].items()}


def _removable(context: Context) -> Sequence[Option[Named]]:
    band = band_attended(context)
    return [Option(each, each.name) for each in (band.living if band.fight else prepared(context.game))]


class RemoveMob(Command, command="mob remove", who=Who.STORYTELLER, example="mob remove Rat"):
    """Take a mob out of the fight, as when it flees, or discard a prepared one."""

    button = "Remove a mob"
    screened = True
    mob: Annotated[Named, Pick("mob", _removable, bare=True)]

    def decide(self, context: Context) -> Events:
        band = band_attended(context)
        yield MobLeft(scene=band.scene, mob=self.mob) if band.fight else MobDiscarded(mob=self.mob)


_SIDES = {Side.CRAWLERS: ("party", "players", "us"), Side.MOBS: ("monsters", "enemies", "them")}
_SURPRISE = Pick("side with the surprise", among(Side, _SIDES), bare=True)


class StartEncounter(Command, command="encounter start", who=Who.STORYTELLER, example="encounter start"):
    """Begin a fight with the mobs that you have prepared."""

    button = "Start the fight"
    verb = "Start"
    screened = True
    surprise: Annotated[Side | None, _SURPRISE] = None

    def decide(self, context: Context) -> Events:
        (band := band_attended(context)).require_peace("A fight is on already. “mob add” brings more mobs into it.")
        if not (mobs := prepared(context.game)):
            add, generate = Offer("Add a mob", order(AddMob.name), opens=True), order(GenerateEncounter.name)
            raise Refusal("No mob is prepared.", add, Offer("Generate an encounter", generate))
        yield FightBegan(scene=band.scene, named=tuple(mobs), mobs=tuple(mobs.values()), surprise=self.surprise)
        yield from _introduced(mobs.values())


class GenerateEncounter(Command, command="encounter generate", who=Who.STORYTELLER, example="encounter generate"):
    """Begin a fight with mobs and loot that fit the floor and the party."""

    button = "Generate an encounter"
    verb = "Generate"
    is_boss: Annotated[bool, Pick("The floor’s boss", on_or_off, key="boss")] = False
    surprise: Annotated[Side | None, _SURPRISE] = None

    def decide(self, context: Context) -> Events:
        (band := band_attended(context)).require_peace("A fight is on already. “mob add” brings more mobs into it.")
        yield from generate(context, band, self.surprise, with_boss=self.is_boss)
