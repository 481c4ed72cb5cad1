"""Changing a sheet. A player does as they like until their crawler has done something, and after that asks."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from domain.core.cast import CharacterEvent, Presence, require
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import NAME, NAME_LENGTH, NOTE_LENGTH, Number, Pick, Speech, Text, among
from domain.core.wording import Option, fold, signed
from domain.games.crawler.core.effects import AILMENT
from domain.games.crawler.core.feats import FEATS
from domain.games.crawler.core.sheets import (
    ATTACKS,
    ENHANCED,
    FIGURES,
    HB,
    HIGHEST_LEVEL,
    HIGHEST_POOL,
    LAST_LEARNT,
    LEVEL,
    MANA,
    SCORES,
    SKILLS,
    STORY,
    Entry,
    Figure,
    Pool,
    SheetWritten,
    check_room_for,
    known_as,
    modifier_of,
)
from domain.games.crawler.core.stats import HIGHEST_SCORE, RANKS, STAT, STAT_NAMES, Ailment, Attack, Skill, Stat
from domain.games.crawler.core.worlds import ARENA, DAILY
from domain.tools.free_dice.plain_dice import plain_dice
from domain.tools.solo import HERO

LONGEST_BACKSTORY = 1500


@dataclass(frozen=True)
class _Dice(Text):
    has_signs = True

    def read(self, text: str, context: Context) -> str:
        return str(plain_dice(super().read(text, context)))


DICE = _Dice("Damage", 40, example="1d8+1")


class SheetEdited(SheetWritten, topic="crawler.sheet-edited.1"):
    """For a request, which must show before and after."""

    subject: str
    before: str
    after: str
    warning: str = ""

    def told(self) -> str:
        change = (f"{self.before} → " if self.before else "") + (self.after or "nothing")
        return f"{self.character}’s {self.subject}: {change.rstrip('.')}.{self.warning and f' Warning: {self.warning}'}"


class Unlearnt(CharacterEvent, topic="crawler.unlearnt.1"):
    name: str

    def evolve(self, game: Game) -> None:
        game[LAST_LEARNT][self.character.id] = game.number
        for collection in (ATTACKS.of(self.character), SKILLS.of(self.character)):
            game[collection].remove_where(lambda each: each.name == self.name)

    def told(self) -> str:
        return f"{self.character} no longer has {self.name}."


class Editing(Command):
    character: Annotated[Named, HERO]

    @abstractmethod
    def edits(self, game: Game) -> Events: ...

    def needs_no_approval(self, context: Context) -> bool:
        game = context.game
        # Other campaigns compete with this sheet.
        is_ranked = DAILY.is_on(game) or ARENA.is_on(game)
        return not (game[FEATS.of(self.character)] or is_ranked)

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        return (each for each in self.edits(context.game) if not _changes_nothing(each))


def _changes_nothing(event: object) -> bool:
    return isinstance(event, SheetEdited) and event.before == event.after


_LEVEL, _MOST_HB, _MOST_MANA = "Level", "Max HB", "Max mana"
_ENHANCED = {f"Enhanced {stat}": stat for stat in Stat}
_RANGES = {
    **dict.fromkeys(Stat, range(1, HIGHEST_SCORE + 1)),
    _LEVEL: range(1, HIGHEST_LEVEL + 1),
    _MOST_HB: range(1, HIGHEST_POOL + 1),
    _MOST_MANA: range(HIGHEST_POOL + 1),
    **dict.fromkeys((Figure.EVADE, Figure.DR, Figure.MOVE, Figure.STEP), range(100)),
    **dict.fromkeys((Figure.FAVOR, Figure.POPULARITY, Figure.NUMBER), range(100_000_000)),
    **dict.fromkeys(_ENHANCED, range(HIGHEST_SCORE + 1)),
}
_ALIASES: dict[str, tuple[str, ...]] = {
    _MOST_HB: ("hb", "hp", "max hp"),
    _MOST_MANA: ("mana",),
    Figure.FAVOR: ("favor", "favour", "ai favour"),
    **{stat.value: names for stat, names in STAT_NAMES.items()},
}
FIGURE_NAMES = tuple(map(str, _RANGES))
_FIGURE = Pick("figure", lambda t: [Option(e, e, aliases=_ALIASES.get(e, ())) for e in FIGURE_NAMES], bare=True)


class SetFigure(Editing, command="set", who=Who.BY_REQUEST, example="set STR 14", aliases=("correct",)):
    """Set a stat, the level, maximum HB or mana, Evade or DR without gear, or another figure."""

    button = "Set a figure"
    figure: Annotated[str, _FIGURE]
    value: Annotated[int, Number("Value", 0, 99_999_999, bare=True, usual=lambda context: range(21))]

    def edits(self, game: Game) -> Events:
        if self.value not in (allowed := _RANGES[self.figure]):
            raise Refusal(f"{self.figure} runs from {allowed[0]} to {allowed[-1]:,}.", code=Code.INVALID)
        before, written = self._change(game)
        edited = SheetEdited(character=self.character, subject=self.figure, before=str(before), after=str(self.value))
        yield edited.model_copy(update=written)

    def _change(self, game: Game) -> tuple[int, dict[str, object]]:
        who, value = self.character, self.value
        if self.figure in (_MOST_HB, _MOST_MANA):
            key, pool = ("hb", game[HB][who.id]) if self.figure == _MOST_HB else ("mana", game[MANA][who.id])
            return pool.most, {key: Pool(current=max(min(1, pool.current, value), value - pool.lack), most=value)}
        if self.figure == _LEVEL:
            return game[LEVEL][who.id], {"level": value, "xp": 0}
        if stat := _ENHANCED.get(self.figure):
            return game[ENHANCED.of(who)][stat], {"enhanced": ((stat, value),)}
        if self.figure in Stat.__members__:
            return game[SCORES.of(who)][Stat(self.figure)], {"scores": ((Stat(self.figure), value),)}
        return game[FIGURES.of(who)][Figure(self.figure)], {"figures": ((Figure(self.figure), value),)}


_RANKS = Number("Ranks", RANKS[0], RANKS[-1], usual=lambda context: range(6))
_STAT = replace(STAT, bare=False)


class LearnSkill(Editing, command="learn skill", who=Who.BY_REQUEST, example="learn skill Sneak ranks:1 stat:DEX"):
    """Add a skill, or change one of that name."""

    button = "Add a skill"
    called: Annotated[str, NAME]
    stat: Annotated[Stat | None, _STAT] = None
    ranks: Annotated[int | None, _RANKS] = None

    def edits(self, game: Game) -> Events:
        who, old = self.character, known_as(game, SKILLS.of(self.character), self.called)[1]
        if any(fold(self.called) in (fold(stat), *names) for stat, names in STAT_NAMES.items()):
            raise Refusal(f"{self.called} is a stat. Give the skill another name.", code=Code.INVALID)
        if not (old or self.stat):
            raise MissingField("stat", "Choose the stat that governs it.")
        given = {key: value for key, value in (("stat", self.stat), ("ranks", self.ranks)) if value is not None}
        new = (old or Skill(name=self.called, ranks=1, stat=Stat.STR)).model_copy(update=given)
        check_room_for(game, SKILLS.of(who), new)
        subject = "skill" if old else "new skill"
        yield SheetEdited(character=who, skills=(new,), subject=subject, before=str(old or ""), after=str(new))


class LearnAttack(
    Editing, command="learn attack", who=Who.BY_REQUEST, example="learn attack Axe damage:1d8 ranks:2 stat:STR"
):
    """Add an attack or a spell, or change one of that name."""

    button = "Add an attack"
    called: Annotated[str, NAME]
    damage: Annotated[str, DICE] = ""
    stat: Annotated[Stat | None, _STAT] = None
    ranks: Annotated[int | None, _RANKS] = None
    mana: Annotated[int | None, Number("Mana that it costs", 0, 99, seldom=True, usual=lambda t: range(6))] = None
    leaves: Annotated[Ailment | None, replace(AILMENT, bare=False, seldom=True)] = None

    def edits(self, game: Game) -> Events:
        who, old = self.character, known_as(game, ATTACKS.of(self.character), self.called)[1]
        if not (old or self.damage):
            raise MissingField("damage", "Give its damage, such as 1d8.")
        given = {key: getattr(self, key) for key in ("damage", "stat", "ranks", "mana", "leaves")}
        new = (old or Attack(name=self.called, ranks=1, stat=Stat.STR, damage=self.damage)).model_copy(
            update={key: value for key, value in given.items() if value not in (None, "")}
        )
        check_room_for(game, ATTACKS.of(who), new)
        subject, warning = "attack" if old else "new attack", _if_overpowered(game, who, new)
        yield SheetEdited(
            character=who, attacks=(new,), subject=subject, before=str(old or ""), after=str(new), warning=warning
        )


def _if_overpowered(game: Game, who: Named, attack: Attack) -> str:
    level, average = game[LEVEL][who.id], plain_dice(attack.damage).average
    if average > (usual := 5 + level + 2 * attack.mana):
        return f"it averages {average:g} damage, and at level {level} more than {usual} is unusual."
    if (bonus := attack.ranks + modifier_of(game, who, attack.stat)) > (usual := 6 + level // 2):
        return f"it is {signed(bonus)} to hit, and at level {level} more than +{usual} is unusual."
    return ""


def _learnt(context: Context) -> Sequence[Option[str]]:
    game, who = context.game, context.given.get("character")
    known = (*game[ATTACKS.of(who)].values(), *game[SKILLS.of(who)].values()) if who else ()
    return [Option(name, name) for name in dict.fromkeys(each.name for each in known)]


class Unlearn(Editing, command="unlearn", who=Who.BY_REQUEST, example="unlearn Sneak"):
    """Take an attack or a skill off the sheet."""

    button = "Remove an attack or a skill"
    called: Annotated[str, Pick("attack or skill", _learnt, bare=True, key="name")]

    def edits(self, game: Game) -> Events:
        yield Unlearnt(character=self.character, name=self.called)


def longest(entry: Entry) -> int:
    if entry in (Entry.RACE, Entry.CLASS, Entry.EPITHET):
        return NAME_LENGTH
    return LONGEST_BACKSTORY if entry in (Entry.BACKSTORY, Entry.NOTES) else NOTE_LENGTH


def _as_it_reads(context: Context) -> str | None:
    who, entry = context.given.get("character"), context.given.get("entry")
    return (context.game[STORY.of(who)][entry] or None) if who and entry else None


class WriteBio(Editing, command="bio", who=Who.BY_REQUEST, example="bio race Goblin"):
    """Write your crawler's race, backstory, sponsors and the like. Only a change of class needs approval."""

    button = "Write the story"
    verb = "Write it"
    subjects = ("as", "entry")
    entry: Annotated[Entry, Pick("entry", among(Entry, {Entry.RACE: ("ancestry",)}), bare=True)]
    text: Annotated[str, Speech("Text", LONGEST_BACKSTORY, bare=True, suggest=_as_it_reads)] = ""

    def needs_no_approval(self, context: Context) -> bool:
        return self.entry is not Entry.CLASS or super().needs_no_approval(context)

    def edits(self, game: Game) -> Events:
        if len(self.text) > longest(self.entry):
            raise Refusal(f"The {self.entry} takes at most {longest(self.entry):,} characters.", code=Code.LIMIT)
        before = game[STORY.of(self.character)][self.entry]
        edited = SheetEdited(character=self.character, subject=self.entry, before=before, after=self.text)
        yield edited.model_copy(update={"story": ((self.entry, self.text),)})
