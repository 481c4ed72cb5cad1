"""Switching a feature on or off."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Context, Event, Events, Game, Refusal
from domain.core.engine.features import SWITCH, SWITCHED, Feature
from domain.core.fields import Pick, on_or_off
from domain.core.wording import Option


class FeatureSwitched(Event, topic="table.feature-switched.1"):
    name: str
    gist: str
    is_on: bool

    def evolve(self, game: Game) -> None:
        game[SWITCHED][self.name] = self.is_on

    def told(self) -> str:
        return f"“{self.name.capitalize()}” is {f'on. {self.gist}' if self.is_on else 'off.'}"


def switched(feature: Feature, *, is_on: bool) -> FeatureSwitched:
    return FeatureSwitched(name=feature.name, gist=feature.gist, is_on=is_on)


def _features(context: Context) -> Sequence[Option[str]]:
    return [
        Option(each.name, each.name, f"{'On' if each.is_on(context.game) else 'Off'}. {each.gist}")
        for each in context.hooks.features
    ]


def _called(context: Context, name: object) -> Feature | None:
    return next((each for each in context.hooks.features if each.name == name), None)


def _the_other_way(context: Context) -> bool | None:
    return not feature.is_on(context.game) if (feature := _called(context, context.given.get("called"))) else None


class Switch(Command, command=SWITCH, who=Who.STORYTELLER, example="feature map on", aliases=("features",)):
    """Switch an optional feature on or off, such as the battle map."""

    button = "Optional features"
    verb = "Switch it"
    for_people_only = True
    called: Annotated[str, Pick("feature", _features, bare=True, key="name")]
    is_on: Annotated[bool, Pick("On", on_or_off, bare=True, key="on", suggest=_the_other_way)]

    def decide(self, context: Context) -> Events:
        feature = _called(context, self.called)
        assert feature
        if feature.is_on(context.game) == self.is_on:
            raise Refusal(f"“{feature.name.capitalize()}” is {'on' if self.is_on else 'off'} already.")
        yield switched(feature, is_on=self.is_on)
