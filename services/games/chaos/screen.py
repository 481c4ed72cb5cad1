"""The Chaos on the game screen."""

from domain.core.cast import party
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Event, Game, Named
from domain.core.wording.prose import capitalised
from domain.games.chaos.adventure.encounters import StartEncounter, encounter_in
from domain.games.chaos.adventure.market import AddGear, ChangeSilver
from domain.games.chaos.adventure.standing import bearings, foe_in_brief, mood_of, previously
from domain.games.chaos.adventure.watches import MarkWatch
from domain.games.chaos.adventure.wounds import Died, TakeDamage
from domain.games.chaos.choices import choices_for
from domain.games.chaos.core.clock import CLOCK, when
from domain.games.chaos.core.scenes import SCENE, decks_referee
from domain.games.chaos.core.sheets import HEALTH, SHAKEN, SILVER
from domain.games.chaos.core.turns import BOOKMARK, has_been_away
from domain.games.chaos.refereeing import AskRoll, DrawCard, SetScene
from services.cards.model import Card, Style, Tone, opens, runs
from services.games.chaos.offering import button_for, odds_of
from services.games.chaos.queries import offer_of_the_ai
from services.systems.screen import Chip, Group, Hand, Meter, Moment, Screen, Vitals


def _vitals(game: Game, who: Named) -> Vitals:
    # A phone has room for only the start of it.
    facts = [*bearings(game), f"{game[SILVER][who.id]} silver", when(game[CLOCK]), game[SCENE].place]
    health, remark = game[HEALTH][who.id], capitalised(" · ".join(facts))
    alarm = "Shaken" if game[SHAKEN][who.id] else ""
    return Vitals(who.name, [Meter("Health", health.current, health.most)], remark, alarm)


def _hand(game: Game, who: Named) -> Hand:
    first, *others = (Chip(button_for(each, game), odds_of(each, game)) for each in choices_for(game, who))
    return Hand(
        [first._replace(button=first.button._replace(style=Style.PRIMARY)), *others],
        stays_in_view=True,
    )


def _groups(context: Context) -> list[Group]:
    def run(who: Named) -> Vitals:
        specs: dict[str, type[CommandSpec]] = {"Damage": TakeDamage, "Gear": AddGear, "Silver": ChangeSilver}
        buttons = [opens("Call", AskRoll, who=who), *(opens(label, spec, as_=who) for label, spec in specs.items())]
        return _vitals(context.game, who)._replace(buttons=buttons)

    tools = [opens("Scene", SetScene), opens("Encounter", StartEncounter), runs("Watch", MarkWatch)]
    return [Group("The party", list(map(run, party(context.game))), [*tools, opens("Card", DrawCard)])]


def _pins(context: Context) -> list[Card]:
    game, pins = context.game, []
    if has_been_away(game, context.now):
        pins.append(Card("Previously", (previously(game),)))
    if foe := encounter_in(game):
        pins.append(Card(foe.creature.name, (foe_in_brief(foe),), tone=Tone.GRAVE))
    if game[BOOKMARK].page <= 1 and context.actor.storyteller and (offer := offer_of_the_ai(context)):
        pins.append(Card("The decks are telling the story", buttons=tuple(offer)))
    return pins


def _moment(event: Event) -> Moment | None:
    return Moment(event.told().removesuffix("."), event.cause) if isinstance(event, Died) else None


SCREEN = Screen(
    vitals=_vitals,
    hand=_hand,
    hand_label="Choices",
    groups=_groups,
    for_anyone=(opens("Call", AskRoll),),
    pins=_pins,
    moment=_moment,
    is_solo=decks_referee,
    mood=mood_of,
)
