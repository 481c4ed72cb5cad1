"""While a daily run is on, only the engine's own dice and the players' own choices can change it."""

from collections.abc import Container

from domain.crawler.attacking import MakeAttack, Pass
from domain.crawler.bands import DAILY_RUNS
from domain.crawler.checks import AskCheck, Check
from domain.crawler.daily import EndDaily
from domain.crawler.endings import Flee
from domain.crawler.floors import Descend, Explore, Rest
from domain.crawler.initiative import RollInitiative
from domain.crawler.inventory import Drop, Equip, Give, Stow, Use
from domain.crawler.loot import TakeLoot
from domain.crawler.obstacles import Try
from domain.crawler.own_words import AskTurn, Do
from domain.crawler.phases import NextPhase
from domain.crawler.reacting import React, SetHabit
from domain.crawler.turns import Roll
from domain.crawler.voices import AskTheCompanion, AskTheDungeon, Tune
from domain.table.commands import Command
from domain.table.context import Context
from domain.table.refusal import Offer, Refusal
from domain.table.switching import Switch
from domain.table.values import order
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
