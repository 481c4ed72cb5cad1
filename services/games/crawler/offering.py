"""What can be done next, as buttons."""

from collections.abc import Iterator

from domain.core.campaign import PREFERENCES
from domain.core.engine import RawCommand, order
from domain.core.wording import clipped
from domain.games.crawler.character.inventory import Use
from domain.games.crawler.character.making import Create
from domain.games.crawler.combat.attacking import MakeAttack
from domain.games.crawler.combat.endings import EndCombat
from domain.games.crawler.combat.loot import TakeLoot
from domain.games.crawler.combat.mob_turns import AttackWith, DeclareFor, undeclared
from domain.games.crawler.combat.phases import NextPhase, moment_of
from domain.games.crawler.combat.reacting import React
from domain.games.crawler.core.bands import Band, Fight, Phase
from domain.games.crawler.core.rounds import Stance, waited_for
from domain.games.crawler.play.choices import Choice, Way, choices_for
from domain.tools.scenes import SCENES, scenes_of
from services.cards.controls import CommandControl
from services.cards.model import LONGEST_LABEL, Button, Style, opens, runs

MOST_ON_A_CARD = 10


def button_for(choice: Choice, band: Band) -> Button:
    takes_faces = choice.way in (Way.ATTACK, Way.TRY, Way.FLEE) and band.game[PREFERENCES].physical_dice
    return Button(clipped(choice.label, LONGEST_LABEL), str(CommandControl(choice.order, opens=takes_faces)))


def _for_anyone(choice: Choice) -> Choice:
    """What is an improvement, and who is an ally, differs from one crawler to the next."""
    if choice.way is Way.INTERRUPT:
        return choice._replace(label="Cover an ally", order=order(React.name, how=Stance.INTERRUPT))
    if choice.way is not Way.TAKE:
        return choice
    return choice._replace(
        label=f"Take {choice.subject}", order=RawCommand(TakeLoot.name, {"item": choice.order.values["item"]})
    )


def band_choices(band: Band) -> list[Button]:
    """For a card that everyone sees. Whoever presses one acts as their own crawler."""
    if not (crawlers := band.crawlers):
        return [opens("Make a crawler", Create, Style.PRIMARY)._replace(is_in_hand=True)]
    choices = [each for who in crawlers for each in choices_for(band.game, who)]
    if crawlers[1:]:
        choices = [_for_anyone(each) for each in choices if not each.is_personal]
    in_order = sorted(choices, key=lambda each: [e.way for e in choices].index(each.way))
    buttons = list(dict.fromkeys(button_for(each, band) for each in in_order))[:MOST_ON_A_CARD]
    if buttons:
        buttons[0] = buttons[0]._replace(style=Style.PRIMARY)
    if any(each.way is Way.PASS for each in choices):
        buttons.append(opens("Another attack", MakeAttack))
        if crawlers[1:]:
            buttons.append(opens("Use an item", Use))
    return [each._replace(is_in_hand=True) for each in buttons]


def running_buttons(band: Band, fight: Fight) -> Iterator[Button]:
    """For whoever moves the fight on. In solo that is anyone, and only past a player who is away."""
    now = {"at": moment_of(fight), "scene": scenes_of(band.game).get(band.scene) if band.game[SCENES] else None}
    if band.is_solo:
        if band.crawlers[1:]:
            yield runs("Go on without them", NextPhase, **now)._replace(is_seldom=True)
        return
    buttons = [
        # It would throw away what the crawlers have yet to do, so it asks first.
        opens("Go on without them", NextPhase, auto=True, **now)
        if waited_for(band)
        else runs("Play the mobs", NextPhase, Style.PRIMARY, auto=True, **now),
        runs("Next phase", NextPhase, **now),
    ]
    if fight.phase is Phase.DECLARATION:
        buttons.append(opens("Declare", DeclareFor))
    if fight.is_the_mobs_turn and undeclared(band):
        buttons.append(opens("Mob attack", AttackWith))
    buttons.append(opens("End it", EndCombat, scene=now["scene"]))
    yield from (each._replace(storyteller_only=True) for each in buttons)
