"""A fight as it stands: on its own card, which is edited in place, and on the site's panel."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.core.cast import players_of
from domain.core.engine import Game, Named
from domain.core.revert import Reverted
from domain.core.wording import counted, listed
from domain.games.crawler.character.dying import DEATH_SAVES_MADE
from domain.games.crawler.combat.encounters import FightBegan
from domain.games.crawler.combat.hazards import HAZARD
from domain.games.crawler.combat.phases import PhaseTurned
from domain.games.crawler.core.bands import FIGHTS, MOB_HB, Band, Fight, Mob, Phase, band_of
from domain.games.crawler.core.effects import EFFECTS
from domain.games.crawler.core.rounds import INTENTS, REACTIONS, actions_left, waited_for
from domain.games.crawler.core.sheets import HB, MANA, is_standing
from domain.games.crawler.play.current_card import Moved, latest_card
from domain.tools.ai.turns import Replied
from domain.tools.solo import WHAT_NOW
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Pinned, Tone, offered
from services.games.crawler.offering import band_choices, running_buttons

MOST_LISTED = 12

CARDS = CardSet()


def _effects(game: Game, bearer: Named) -> list[str]:
    return list(game[EFFECTS.of(bearer)])


def _mob_now(game: Game, named: Named) -> str:
    intent, hb = game[INTENTS].get(named.id), f"{game[MOB_HB][named.id]} HB"
    aim = (f"aims at {intent.target}" if intent.target else intent.words) if intent and not intent.is_spent else ""
    return ", ".join(filter(None, [hb, *_effects(game, named), aim]))


def _mobs(band: Band) -> Iterator[Fact]:
    """Those of one kind share a line, so that a big fight fits a phone."""
    kinds = defaultdict[Mob, list[Named]](list)
    for named, mob in band.living.items():
        kinds[mob.model_copy(update={"name": mob.kind})].append(named)
    for kind, alike in kinds.items():
        if len(alike) == 1:
            title, states = alike[0].name, [_mob_now(band.game, alike[0])]
        else:
            title = kind.name
            states = [f"no.{each.name.removeprefix(title)}: {_mob_now(band.game, each)}" for each in alike]
        defences = f"Evade {kind.evade}, DR {kind.dr}" if kind.dr else f"Evade {kind.evade}"
        yield Fact(title, " · ".join([*states, defences]))


def death_saves_of(game: Game, who: Named) -> list[str]:
    saves = game[DEATH_SAVES_MADE].get(who.id)
    return [f"death saves: {saves.made} made and {saves.failed} failed"] if saves else []


def what_is_left(game: Game, who: Named, fight: Fight) -> list[str]:
    if not is_standing(game, who):
        return ["incapacitated", *death_saves_of(game, who)]
    reaction = game[REACTIONS].get(who.id) if fight.phase in (Phase.REACTION, Phase.RESOLUTION) else None
    return [
        *([f"{counted(actions_left(game, who), 'action')} left"] if fight.is_the_crawlers_turn else []),
        *([reaction.stance] if reaction else []),
        *_effects(game, who),
    ]


def _standing(band: Band, fight: Fight) -> Iterator[Fact]:
    game = band.game
    yield from _mobs(band)
    for who in band.crawlers[:MOST_LISTED]:
        mana = [f"{game[MANA][who.id]} mana"] if game[MANA][who.id].most else []
        yield Fact(who.name, " · ".join([f"{game[HB][who.id]} HB", *mana, *what_is_left(game, who, fight)]))
    if hazard := game[HAZARD].get(band.scene):
        yield Fact("Hazard", str(hazard))
    if band.loot:
        yield Fact("Locked loot", listed((thing for thing, _ in band.loot), most=4))


def fight_panel(band: Band, fight: Fight) -> Card:
    return Card(str(fight), tuple(_standing(band, fight)), buttons=tuple(running_buttons(band, fight)), tone=Tone.GRAVE)


def _phase_of(fight: Fight) -> Pinned:
    return Pinned(f"Round {fight.round}", f"phase {fight.phase.value} of {len(Phase)}, {fight.phase.title.lower()}")


@CARDS.shows.register
def _as_it_stands(event: FightBegan, game: Game) -> Sequence[Block]:
    band = Band(game, event.scene)
    if not (band.fight and set(event.named) & set(band.mobs)):
        return ()
    return [_phase_of(band.fight), *(Pinned(*each) for each in _standing(band, band.fight))]


def next_buttons(band: Band) -> list[Button]:
    running = running_buttons(band, band.fight) if band.fight else ()
    return [*band_choices(band), *(each._replace(is_in_hand=True) for each in running)]


@CARDS.leads_to.register
def _what_next(event: Moved, game: Game) -> Sequence[Button]:
    band = Band(game, event.scene)
    return next_buttons(band) if event.number in (latest_card(band), band.fight and band.fight.card) else ()


@CARDS.leads_to.register
def _after_a_revert(event: Reverted, game: Game) -> Sequence[Button]:
    """The choices go back to an earlier card, which may be far up the channel."""
    return [offered(WHAT_NOW)] if game[FIGHTS] else []


@CARDS.shows.register
def _whose_turn(event: Moved, game: Game) -> Sequence[Block]:
    band = Band(game, event.scene)
    if not (band.fight and event.fight == band.fight.card and event.number == latest_card(band)):
        return ()
    has_actions = band.fight.is_the_crawlers_turn
    waiting = [f"{who} ({actions_left(game, who)})" if has_actions else who.name for who in waited_for(band)]
    label, text = f"Round {band.fight.round}, phase {band.fight.phase.value}", band.fight.phase.title.lower()
    return [Pinned(label, f"waiting for {listed(waiting, most=6)}" if waiting else text)]


@CARDS.decorate_card.register
def _phase(event: PhaseTurned, card: Card, game: Game) -> Card:
    band = Band(game, event.scene)
    card = replace(card, title=card.title or f"{event.fight}.")
    return replace(card, calls_on=players_of(game, waited_for(band))) if card.number == latest_card(band) else card


@CARDS.leads_to.register
def _what_next_after_the_telling(event: Replied, game: Game) -> Sequence[Button]:
    who = event.turn.character
    if not (who and event.turn.task.runs_the_game) or event.reply.awaits:
        return ()
    band = band_of(game, who)
    return band_choices(band) if latest_card(band) in (event.telling.about or [latest_card(band)]) else ()
