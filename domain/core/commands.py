"""A command is declared once, as a class. Slash commands, the typed grammar, menus and help derive from it."""

import dataclasses
import inspect
from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, ClassVar, Self, dataclass_transform, get_type_hints

from domain.core.actions import evolve
from domain.core.cast import REMOVED, audience_of
from domain.core.engine import (
    Code,
    Context,
    Event,
    Events,
    MissingField,
    Named,
    Offer,
    Principal,
    RawCommand,
    Refusal,
    order,
)
from domain.core.engine.context import NeedsDice, Rehearsal, no_dice
from domain.core.engine.features import Feature
from domain.core.engine.values import Agency, token
from domain.core.fields import ActionNumber, Field
from domain.core.wording import listed, quoted

MOST_REACTIONS_DEEP = 10

# fmt: off
_VERBS = {
    "accept", "add", "admit", "assign", "clear", "close", "corrupt", "craft", "discard", "edit", "end", "erase",
    "finalise", "keep", "list", "open",
    "play", "read", "refuse", "reject", "remove", "rename", "reopen", "resolve", "restrict", "retire", "return",
    "second", "set", "share", "show", "shuffle", "speak", "start", "toggle", "unlock", "unrestrict", "veto",
}
# fmt: on


class Who(Enum):
    ANYONE = "Anyone"
    STORYTELLER = "Storyteller"
    BY_REQUEST = "By request"
    """The Storyteller's applies at once; a player's waits for approval."""


@dataclass(frozen=True, slots=True, eq=False)
class Parameter:
    attribute: str
    key: str
    field: Field
    required: bool
    default: object

    @property
    def name(self) -> str:
        return self.field.label[0].upper() + self.field.label[1:]

    @property
    def title(self) -> str:
        """Its name, with its example if it has one."""
        return f"{self.name}, as: {self.field.example}" if self.field.example else self.name

    def suggestion(self, context: Context) -> Any:
        return self.field.suggest(context) if self.field.suggest else None

    def value(self, values: Mapping[str, str], context: Context) -> Any:
        """What was given for it, else what the game suggests, else None."""
        if text := self.key in values and self.field.tidied(values[self.key]):
            try:
                value = self.field.read(text, context)
            except Refusal as refusal:
                refusal.code = Code.INVALID if refusal.code is Code.RULE else refusal.code
                raise
        else:
            value = None if self.key in values and self.field.can_be_emptied else self.suggestion(context)
        if isinstance(value, Named):
            context.confide(audience_of(context.game, value) is not None)
        elif isinstance(self.field, ActionNumber) and value:
            context.confide(value < 0)
        return value


@dataclass_transform(frozen_default=True, kw_only_default=True)
class CommandSpec:
    """Anything that can be ordered. Its docstring is its help, and each attribute is annotated with a Field."""

    name: ClassVar[str]
    who: ClassVar[Who]
    example: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]]
    parameters: ClassVar[tuple[Parameter, ...]]
    button: ClassVar[str] = ""
    """Its name on a button, where the command's own words would read badly."""
    verb: ClassVar[str] = "Confirm"
    """The label of the button that submits its menu."""
    details: ClassVar[tuple[tuple[str, str], ...]] = ()
    """What its help says besides, each under a label."""
    sign: ClassVar[str] = ""
    """The emoji that stands for it on a card, where reactions are the buttons. It must mean nothing else."""
    message_menu: ClassVar[str] = ""
    """Its label in a platform's menu of things to do with a card, if it belongs there."""
    is_brief: ClassVar[bool] = False
    """It is used in the thick of play, so its panel must fit a phone without scrolling."""
    is_one_form: ClassVar[bool] = False
    """Its text is all that a person usually gives, so its panel opens straight on the box, which submits it."""
    is_proofread: ClassVar[bool] = False
    """It takes a file, and a person sees how that was read before anything is kept."""
    may_mean_dice: ClassVar[bool] = False
    """It answers to "roll", so a line that it cannot read may be free-form dice."""
    is_addressed: ClassVar[bool] = False
    """It speaks to someone, so a message that starts with @ and its name gives it, with no prefix."""
    screened: ClassVar[bool] = False
    """Its menu and its answers are always for the asker alone."""
    outlasts_removal: ClassVar[bool] = False
    """A member who has been removed may still use it."""
    for_people_only: ClassVar[bool] = False
    """It touches members, access, settings, decisions or what is published, so no assistant may use it."""
    subjects: ClassVar[tuple[str, ...]] = ()
    """The keys of the fields that say what it rewrites. A panel asks for those first, and then cannot change them."""
    needs: ClassVar[Feature | None] = None

    def __init_subclass__(
        cls, command: str = "", who: Who = Who.ANYONE, example: str = "", aliases: tuple[str, ...] = ()
    ) -> None:
        super().__init_subclass__()
        if command != getattr(cls, "name", "") and "button" not in vars(cls):
            cls.button = ""
        cls.name, cls.who, cls.example, cls.aliases = command, who, example or command, aliases
        attributes = dataclasses.fields(dataclass(frozen=True, kw_only=True)(cls))  # type: ignore[arg-type]
        hints = get_type_hints(cls, include_extras=True)
        # What only the host's own code can supply, such as a picture, has no Field.
        fields = ((each, field) for each in attributes for field in getattr(hints[each.name], "__metadata__", ()))
        cls.parameters = tuple(_parameter(each, field) for each, field in fields)

    @classmethod
    def summary(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "").partition("\n")[0]

    @classmethod
    def caption(cls) -> str:
        """Its name as a button says it: "item add" is "Add an item"."""
        if cls.button:
            return cls.button
        first, _, second = cls.name.partition(" ")
        verb, noun = (second, first) if second in _VERBS else (first, second)
        words = f"{verb} {'an' if noun[0] in 'aeiou' else 'a'} {noun}" if noun else verb
        return "NPC" if words == "npc" else words.capitalize()

    @classmethod
    def allows(cls, actor: Principal) -> bool:
        if actor.agency is Agency.ASSISTANT and cls.for_people_only:
            return False
        return actor.storyteller or cls.who is not Who.STORYTELLER

    @classmethod
    def is_offered(cls, context: Context) -> bool:
        """Whether help and menus list it."""
        return cls.allows(context.actor) and (cls.needs is None or cls.needs.is_on(context.game))

    @classmethod
    def admit(cls, context: Context) -> None:
        if context.game[REMOVED][context.actor.member] and not cls.outlasts_removal:
            erase = Offer("Erase my name and accounts", order("member erase"), opens=True)
            raise Refusal("The Storyteller has removed you from this campaign.", erase, code=Code.FORBIDDEN)
        if not cls.allows(context.actor):
            who = "a person" if cls.allows(replace(context.actor, agency=Agency.PERSON)) else "the Storyteller"
            raise Refusal(f"Only {who} can use “{cls.name}”.", code=Code.FORBIDDEN)
        if cls.needs:
            cls.needs.require(context.game, context.actor)
        context.confide(cls.screened)

    @classmethod
    def usual_keys(cls, context: Context) -> Container[str] | None:
        """The fields that a page shows at once, besides any that is missing. None leaves that to the page."""
        return None

    @classmethod
    def is_perilous(cls, values: Mapping[str, str], context: Context) -> bool:
        """Whether it is dangerous just now, so that a button should show its menu instead of running it."""
        return False

    @classmethod
    def asks_first(cls, values: Mapping[str, str], context: Context) -> bool:
        """Whether a person should see its menu even after typing it in full. A script is never asked."""
        return cls.is_proofread

    @classmethod
    def reread(cls, values: dict[str, str], context: Context) -> dict[str, str]:
        """Sees a typed line whose free text had no key or quotes, and so may have taken in other fields' values."""
        return values

    @classmethod
    def read(cls, values: Mapping[str, str], context: Context) -> Self:
        """Checks the actor's authority and every value against the game as it stands."""
        cls.admit(context)
        keys = [parameter.key for parameter in cls.parameters]
        if strays := [key for key in values if key not in keys]:
            advice = f"It takes {listed(keys) or 'none'}."
            raise Refusal(f"“{cls.name}” has no field {quoted(strays[0])}. {advice}", code=Code.INVALID)
        context = replace(context, given={}, stated=values)
        for parameter in cls.parameters:
            value = parameter.value(values, context)
            if value is not None:
                context.given[parameter.attribute] = value
            elif parameter.required:
                raise MissingField(parameter.key, parameter.field.request)
        return cls(**context.given)

    @classmethod
    def glance(cls, values: Mapping[str, str], context: Context) -> Context:
        """A context that holds every value of an unfinished order that can be read, for menus and completion."""
        context = replace(context, given={}, stated=values)
        for parameter in cls.parameters:
            with suppress(Refusal):
                if (value := parameter.value(values, context)) is not None:
                    context.given[parameter.attribute] = value
        return context

    @classmethod
    def schema(cls, context: Context) -> dict[str, Any]:
        """The JSON schema of its fields, for this actor and the game as it stands."""
        context = cls.glance({}, context)
        return {
            "type": "object",
            "description": cls.summary(),
            "properties": {
                each.key: each.field.schema(context) | {"description": each.title} for each in cls.parameters
            },
            "required": [each.key for each in cls.parameters if each.required and not each.field.suggest],
            "additionalProperties": False,
        }

    @classmethod
    def raw_command_from(cls, given: Mapping[str, Any]) -> RawCommand:
        """The order that JSON of that schema stands for."""
        fields = {each.key: each.field for each in cls.parameters}
        for key, value in given.items():
            if key in fields and not fields[key].takes(value):
                raise Refusal(
                    f"“{key}” of “{cls.name}” takes no such JSON. Its schema says what it takes.", code=Code.INVALID
                )
        texts = ((key, fields[key].text_for(v) if key in fields else "") for key, v in given.items() if v is not None)
        return RawCommand(cls.name, dict(texts))

    def order(self) -> RawCommand:
        """This command with every suggestion made explicit, so that it means the same later."""
        values = {each.key: getattr(self, each.attribute) for each in self.parameters}
        return RawCommand(self.name, {key: token(v) for key, v in values.items() if v not in (None, "", ())})


def _parameter(attribute: dataclasses.Field[Any], field: Field) -> Parameter:
    required = attribute.default is dataclasses.MISSING
    key = field.key or attribute.name.replace("_", "-")
    return Parameter(attribute.name, key, field, required, None if required else attribute.default)


class Command(CommandSpec, ABC):
    """An order that changes the game."""

    @abstractmethod
    def decide(self, context: Context) -> Events:
        """Yields what happens, or raises a Refusal. Each event is applied to `context.game` before the next."""

    def needs_no_approval(self, context: Context) -> bool:
        """Whether a player may do this outright just now, though it is usually a request."""
        return False

    @property
    def chooses_the_table(self) -> bool:
        """Whether giving it says plainly that the table is to see it, so that a private place need not ask."""
        return self.for_people_only

    def decide_if_allowed(self, context: Context) -> Events:
        """Its own events, once the rule system's gates have let it through."""
        for gate in context.hooks.gates:
            gate(self, context)
        return self.decide(context)

    def run(self, context: Context) -> Events:
        """Its own events, and then the rule system's reactions to them."""
        return _with_reactions(self.decide_if_allowed(context), context, MOST_REACTIONS_DEEP)

    def rehearse(self, context: Context) -> Rehearsal:
        """What would happen, as far as that can be told without dice. Nothing is changed."""
        game, events = context.game.fork(), list[Event]()
        try:
            for event in self.run(replace(context, game=game, dice=no_dice)):
                evolve(game, event)
                events.append(event)
        except NeedsDice:
            return Rehearsal(tuple(events), rolls=True)
        return Rehearsal(tuple(events), rolls=False)


def _with_reactions(events: Events, context: Context, depth: int) -> Events:
    played = []
    for event in events:
        played.append(event)
        yield event
    if played and context.hooks.reactions:
        if not depth:
            raise RecursionError(f"Reactions still set each other off after {MOST_REACTIONS_DEEP} rounds.")
        further = (each for event in played for react in context.hooks.reactions for each in react(event, context))
        yield from _with_reactions(further, context, depth - 1)
