"""The set-up wizard: one card with every step of a world, and a button for each."""

from collections.abc import Sequence

from domain.core.commands import CommandSpec
from domain.core.engine import Context, Frozen
from domain.core.engine.features import Feature
from domain.core.switching import FeatureSwitched, Switch
from domain.core.wording import listed
from domain.games.crawler.core.worlds import WORLD, Facet, WorldSet
from domain.games.crawler.dungeon.world_setup import SetPreset, SetRules, SetTone, ToggleTrope
from domain.tools.journal import AddRule, Kind, writings
from services.cards.card_set import CardSet
from services.cards.model import Card, Fact, opens
from services.commands.intents import Caller
from services.features.world.entry_cards import ShowEntry, WorldShown
from services.runtime.campaign import Campaign

NONE = "none"

CARDS = CardSet()


class Step(Frozen):
    title: str
    choice: str
    rules: str
    """What it changes of them. Empty if it changes only the narration."""


class WorldInBrief(WorldShown):
    steps: tuple[Step, ...] = ()


def _changes(*facets: Facet) -> str:
    return " ".join(each.effect.removeprefix("Rules: ") for each in facets if each.tweaks or each.attacks)


def _step(title: str, *facets: Facet) -> Step:
    choice = listed(filter(None, (each.name for each in facets))) or NONE
    return Step(title=title, choice=choice, rules=_changes(*facets))


def _bending(features: Sequence[Feature]) -> str:
    """Those that change the rules, by the shorter of two lists."""
    bending = [each.name for each in features if each.changes_rules]
    others = [each.name for each in features if not each.changes_rules]
    if len(bending) > max(3, len(others) + 1):
        return f"all but {listed(others, most=20)}." if others else "all of them."
    return f"{listed(bending, most=20)}." if bending else ""


def _steps(context: Context) -> tuple[Step, ...]:
    game, world = context.game, context.game[WORLD]
    on = [each for each in context.hooks.features if each.is_on(game)]
    rules = f"{_changes(world.pack, world.difficulty)} {world.stakes}".strip()
    return (
        _step("1. Setting", world.preset),
        Step(title="2. Rules", choice=f"{world.pack.name} pack, {world.difficulty.name} difficulty", rules=rules),
        _step("3. Tropes", *world.tropes),
        Step(title="4. Tone", choice=world.tone, rules=""),
        Step(title="5. Features", choice=listed((each.name for each in on), most=20) or NONE, rules=_bending(on)),
        Step(title="6. House rules", choice=str(len(writings(game, Kind.RULE)) or NONE), rules=""),
    )


def _told(step: Step) -> str:
    if step.choice == NONE:
        return NONE
    return f"{step.choice}. {f'Changes the rules: {step.rules}' if step.rules else 'Narration only.'}"


def _wizard(steps: tuple[Step, ...], context: Context) -> Card:
    body = (Fact(each.title, _told(each)) for each in steps)
    specs: dict[str, type[CommandSpec]] = {
        "Setting": SetPreset,
        "Rules": SetRules,
        "Tropes": ToggleTrope,
        "Tone": SetTone,
        "Features": Switch,
        "House rule": AddRule,
    }
    buttons = tuple(opens(label, spec) for label, spec in specs.items() if context.actor.storyteller)
    return Card("The world", tuple(body), buttons=buttons)


class ShowWorld(ShowEntry, command="world show", example="world show Pask", aliases=("world", "world setup")):
    """See an entry. With no name, see how the world is set up. The Storyteller changes that from here."""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> WorldInBrief:
        if self.entry:
            return WorldInBrief(entry=super().result(context, campaign, caller).entry)
        return WorldInBrief(steps=_steps(campaign.context(context.actor, campaign.public_game())))

    def card(self, result: WorldShown, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if isinstance(result, WorldInBrief) and result.steps:
            return _wizard(result.steps, context)
        return super().card(result, context, campaign, caller)


@CARDS.next_step.register
def _back_to_the_wizard(event: WorldSet | FeatureSwitched, context: Context) -> Card | None:
    return _wizard(_steps(context), context)
