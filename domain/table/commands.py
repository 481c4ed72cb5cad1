"""A command is declared once, as a class. Slash commands, the typed grammar, menus and help derive from it."""

import dataclasses
import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, ClassVar, Self, dataclass_transform, get_type_hints

from domain.table.actions import evolve
from domain.table.cast import REMOVED, audience_of
from domain.table.context import Context, no_dice
from domain.table.events import Event, Events
from domain.table.fields import Field
from domain.table.prose import listed, quoted
from domain.table.refusal import MissingField, Offer, Refusal
from domain.table.values import Named, Order, Principal, order, token

# fmt: off
_VERBS = {
    "accept", "add", "admit", "assign", "clear", "close", "craft", "edit", "end", "erase", "finalise", "list", "open",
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
    def title(self) -> str:
        return self.field.label[0].upper() + self.field.label[1:]

    @property
    def name(self) -> str:
        """Its title, without the example that some carry."""
        return self.title.partition(", as:")[0]

    def suggestion(self, context: Context) -> Any:
        return self.field.suggest(context) if self.field.suggest else None

    def value(self, values: Mapping[str, str], context: Context) -> Any:
        """What was given for it, else what the game suggests, else None."""
        if text := self.key in values and self.field.tidied(values[self.key]):
            value = self.field.read(text, context)
        else:
            value = None if self.key in values and self.field.can_be_emptied else self.suggestion(context)
        if isinstance(value, Named):
            context.confide(audience_of(context.game, value) is not None)
        return value


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Form:
    """Anything that can be ordered. Its docstring is its help, and each attribute is annotated with a Field."""

    name: ClassVar[str]
    who: ClassVar[Who]
    example: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]]
    parameters: ClassVar[tuple[Parameter, ...]]
    verb: ClassVar[str] = "Confirm"
    """The label of the button that submits its menu."""
    message_menu: ClassVar[str] = ""
    """Its label in a platform's menu of things to do with a card, if it belongs there."""
    screened: ClassVar[bool] = False
    """Its menu and its answers are always for the asker alone."""
    outlasts_removal: ClassVar[bool] = False
    """A member who has been removed may still use it."""

    def __init_subclass__(
        cls, command: str = "", who: Who = Who.ANYONE, example: str = "", aliases: tuple[str, ...] = ()
    ) -> None:
        cls.name, cls.who, cls.example, cls.aliases = command, who, example or command, aliases
        attributes = dataclasses.fields(dataclass(frozen=True, kw_only=True)(cls))  # type: ignore[arg-type]
        hints = get_type_hints(cls, include_extras=True)
        cls.parameters = tuple(_parameter(each, hints[each.name].__metadata__[0]) for each in attributes)

    @classmethod
    def summary(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "").partition("\n")[0]

    @classmethod
    def caption(cls) -> str:
        """Its name as a button says it: "item add" is "Add item"."""
        first, _, second = cls.name.partition(" ")
        words = f"{second} {first}" if second in _VERBS and first not in ("define", "ask") else cls.name
        return words.capitalize().replace("Npc", "NPC").replace("npc", "NPC")

    @classmethod
    def allows(cls, actor: Principal) -> bool:
        return actor.storyteller or cls.who is not Who.STORYTELLER

    @classmethod
    def admit(cls, context: Context) -> None:
        if context.game[REMOVED][context.actor.member] and not cls.outlasts_removal:
            erase = Offer("Erase my name and accounts", order("member erase"), opens=True)
            raise Refusal("The Storyteller has removed you from this campaign.", erase)
        if not cls.allows(context.actor):
            raise Refusal(f"Only the Storyteller can use “{cls.name}”.")
        context.confide(cls.screened)

    @classmethod
    def is_perilous(cls, context: Context) -> bool:
        """Whether a button that would run it at once should show its menu first, as things now stand."""
        return False

    @classmethod
    def read(cls, values: Mapping[str, str], context: Context) -> Self:
        """Checks the actor's authority and every value against the game as it stands."""
        cls.admit(context)
        keys = [parameter.key for parameter in cls.parameters]
        if strays := [key for key in values if key not in keys]:
            raise Refusal(f"“{cls.name}” has no field {quoted(strays[0])}. It takes {listed(keys) or 'none'}.")
        context = replace(context, given={}, stated=values)
        for parameter in cls.parameters:
            value = parameter.value(values, context)
            if value is not None:
                context.given[parameter.attribute] = value
            elif parameter.required:
                raise MissingField(parameter.key, f"Still needed: {parameter.field.label.partition(', as:')[0]}.")
        return cls(**context.given)

    @classmethod
    def glance(cls, values: Mapping[str, str], context: Context) -> Context:
        """A turn given as much of an unfinished order as makes sense, for menus and completion."""
        context = replace(context, given={}, stated=values)
        for parameter in cls.parameters:
            with suppress(Refusal):
                if (value := parameter.value(values, context)) is not None:
                    context.given[parameter.attribute] = value
        return context

    def order(self) -> Order:
        """This command with every suggestion made explicit, so that it means the same later."""
        values = {each.key: getattr(self, each.attribute) for each in self.parameters}
        return Order(self.name, {key: token(v) for key, v in values.items() if v not in (None, "", ())})


def _parameter(attribute: dataclasses.Field[Any], field: Field) -> Parameter:
    required = attribute.default is dataclasses.MISSING
    key = field.key or attribute.name.replace("_", "-")
    return Parameter(attribute.name, key, field, required, None if required else attribute.default)


class Command(Form, ABC):
    """A form that changes the game."""

    @abstractmethod
    def decide(self, context: Context) -> Events:
        """Yields what happens, or raises a Refusal. Each event is applied to `turn.game` before the next."""

    def needs_no_approval(self, context: Context) -> bool:
        """Whether a player may do this outright just now, though it is usually a request."""
        return False

    def rehearse(self, context: Context) -> tuple[Event, ...]:
        """What would happen, without letting it. Raises NeedsDice if that depends on a roll."""
        game = context.game.fork()
        return tuple(evolve(game, event) for event in self.decide(replace(context, game=game, dice=no_dice)))
