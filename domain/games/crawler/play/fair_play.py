"""While a daily run is on, only the engine's own dice and the players' own choices can change it."""

from collections.abc import Container

from domain.core.commands import Command
from domain.core.engine import Context, Offer, Refusal, order
from domain.core.switching import Switch
from domain.games.crawler.character.checks import AskCheck, Check
from domain.games.crawler.character.inventory import Drop, Equip, Give, Stow, Use
from domain.games.crawler.combat.attacking import MakeAttack, Pass
from domain.games.crawler.combat.endings import Flee
from domain.games.crawler.combat.initiative import RollInitiative
from domain.games.crawler.combat.loot import TakeLoot
from domain.games.crawler.combat.phases import NextPhase
from domain.games.crawler.combat.reacting import React, SetHabit
from domain.games.crawler.core.bands import DAILY_RUNS
from domain.games.crawler.core.turns import Roll
from domain.games.crawler.dungeon.daily import EndDaily
from domain.games.crawler.dungeon.floors import Descend, Explore, Rest
from domain.games.crawler.dungeon.obstacles import Try
from domain.games.crawler.play.own_words import AskTurn, Do
from domain.games.crawler.play.voices import AskTheCompanion, AskTheDungeon, Tune
from domain.tools.journal import FinishQuest
from domain.tools.splitting import Merge, SplitOff

# fmt: off
_PLAY = (
    MakeAttack, Pass, React, SetHabit, Flee, Use, Equip, Stow, Give, Drop, TakeLoot, Try, Check, Explore, Rest, Descend,
    NextPhase, RollInitiative, Do, AskTurn, AskCheck, AskTheDungeon, AskTheCompanion, Tune, EndDaily,
)
# fmt: on
_MEDDLING = (FinishQuest, SplitOff, Merge, Switch)
"""Among the commands that every game has."""


def play_fair(own_commands: Container[type], command: Command, context: Context) -> None:
    """A command that is added to the game is barred until it is listed as fair."""
    if not context.game[DAILY_RUNS]:
        return
    if isinstance(command, _MEDDLING) or (type(command) in own_commands and not isinstance(command, _PLAY)):
        leave = Offer(EndDaily.button, order(EndDaily.name), opens=True)
        raise Refusal(f"The daily dungeon is scored, so “{command.name}” must wait until the party has left it.", leave)
    if isinstance(command, Roll) and command.faces:
        raise Refusal("The daily dungeon is scored, so the engine rolls its dice.")
