"""The steps of setting up a world. Each says whether its choice changes the rules, or only the narration."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, MissingField, Refusal
from domain.core.fields import NAME_LENGTH, Number, Options, Pick, Text, on_or_off
from domain.core.wording import Option
from domain.games.crawler.combat.encounters import described
from domain.games.crawler.core.decks import DEEPEST_FLOOR, Table, facet_on, lines_of, read_facet
from domain.games.crawler.core.worlds import WORLD, Facet, World, WorldSet

MOST_TROPES = 5
TONES = ("wry", "grim", "heroic", "absurd", "eerie", "cosy")


def _lines(game: Game, table: Table) -> dict[str, str]:
    return {read_facet(line).name: line for line in lines_of(game, table)}


def _options(table: Table) -> Options:
    """A preset or a trope names its group in its last part."""

    def group_of(line: str) -> str:
        return "".join(read_facet(line).more[-1:])[:30] if table in (Table.PRESETS, Table.TROPES) else ""

    def options(context: Context) -> Sequence[Option[str]]:
        lines = _lines(context.game, table)
        return [Option(name, name, facet_on(line).effect, group=group_of(line)) for name, line in lines.items()]

    return options


class _Setting(Command):
    for_people_only = True
    verb = "Choose it"

    def changed(self, game: Game, *chosen: Facet, **changes: object) -> WorldSet:
        return WorldSet(world=game[WORLD].model_copy(update=changes), chosen=chosen)


class SetPreset(_Setting, command="world preset", who=Who.STORYTELLER, example="world preset The Sunken Mall"):
    """Choose the world's setting, and begin its opening scene."""

    button = "Choose a setting"
    called: Annotated[str, Pick("setting", _options(Table.PRESETS), bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        line = _lines(context.game, Table.PRESETS)[self.called]
        yield self.changed(context.game, facet_on(line), preset=facet_on(line))
        yield from described("".join(read_facet(line).more[:1]))


class ToggleTrope(_Setting, command="world trope", who=Who.STORYTELLER, example="world trope Time Loop"):
    """Add a trope to the world, or drop one that it has."""

    button = "Add or drop a trope"
    called: Annotated[str, Pick("trope", _options(Table.TROPES), bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        game, tropes = context.game, context.game[WORLD].tropes
        if len(others := tuple(each for each in tropes if each.name != self.called)) < len(tropes):
            yield self.changed(game, tropes=others).model_copy(update={"dropped": self.called})
            return
        if len(tropes) >= MOST_TROPES:
            raise Refusal(f"A world has at most {MOST_TROPES} tropes. Choose one of them to drop it.", code=Code.LIMIT)
        trope = facet_on(_lines(game, Table.TROPES)[self.called])
        yield self.changed(game, trope, tropes=(*tropes, trope))


def _world(context: Context) -> World:
    return context.game[WORLD]


class SetRules(
    _Setting, command="world rules", who=Who.STORYTELLER, example="world rules pack:Psionics difficulty:Hard"
):
    """Choose the rule pack, the difficulty, permadeath and the length. All of these change the rules."""

    button = "Choose the rules"
    pack: Annotated[str, Pick("rule pack", _options(Table.PACKS), suggest=lambda t: _world(t).pack.name)]
    difficulty: Annotated[
        str, Pick("difficulty", _options(Table.DIFFICULTIES), suggest=lambda t: _world(t).difficulty.name)
    ]
    permadeath: Annotated[bool, Pick("Permadeath", on_or_off, suggest=lambda t: _world(t).has_permadeath)]
    floors: Annotated[
        int,
        Number(
            "Floors to win", 1, DEEPEST_FLOOR, usual=lambda t: (1, 3, 5, 10), suggest=lambda t: _world(t).last_floor
        ),
    ]

    def decide(self, context: Context) -> Events:
        game, before = context.game, _world(context)
        chosen = {}
        for key, table, name in (("pack", Table.PACKS, self.pack), ("difficulty", Table.DIFFICULTIES, self.difficulty)):
            if name != getattr(before, key).name:
                chosen[key] = facet_on(_lines(game, table)[name])
        if not chosen and (self.permadeath, self.floors) == (before.has_permadeath, before.last_floor):
            raise MissingField("pack", "Choose what to change.")
        event = self.changed(game, *chosen.values(), has_permadeath=self.permadeath, last_floor=self.floors, **chosen)
        yield event.model_copy(update={"sets_the_stakes": True})


_TONES = [Option(each, each) for each in TONES]


class SetTone(_Setting, command="world tone", who=Who.STORYTELLER, example="world tone grim"):
    """Choose the tone, in a word or a few. It changes only how a model tells the story."""

    button = "Choose the tone"
    tone: Annotated[str, Text("Tone", NAME_LENGTH, bare=True, recent=lambda context: _TONES)]

    def decide(self, context: Context) -> Events:
        yield self.changed(context.game, Facet(name=f"The tone is {self.tone}"), tone=self.tone)
