"""While a daily run is on, only the engine's own dice and the players' own choices can change it."""

from collections.abc import Container
from itertools import chain

from domain.core.cast import CHARACTERS
from domain.core.commands import Command
from domain.core.engine import Context, Named, Offer, Refusal, order
from domain.core.switching import Switch
from domain.games.crawler.character.checks import AskCheck, Check
from domain.games.crawler.character.inventory import Drop, Equip, Give, Stow, Use
from domain.games.crawler.combat.arena import Challenge, LeaveGhost, Strike, Yield
from domain.games.crawler.combat.attacking import MakeAttack, Pass
from domain.games.crawler.combat.encounters import AddMob, GenerateEncounter, RemoveMob, StartEncounter
from domain.games.crawler.combat.endings import Flee
from domain.games.crawler.combat.initiative import RollInitiative
from domain.games.crawler.combat.loot import AddLoot, TakeLoot
from domain.games.crawler.combat.mob_turns import AttackWith, DamageMob, DeclareFor
from domain.games.crawler.combat.phases import NextPhase
from domain.games.crawler.combat.reacting import React, SetHabit
from domain.games.crawler.core.bands import DAILY_RUNS
from domain.games.crawler.core.turns import BandMove, Deed, Roll
from domain.games.crawler.dungeon.daily import EndDaily
from domain.games.crawler.dungeon.floors import Descend, Explore, Rest
from domain.games.crawler.dungeon.obstacles import Try
from domain.games.crawler.play.own_words import AskTurn, Do
from domain.games.crawler.play.voices import AskTheCompanion, AskTheDungeon, Tune
from domain.tools.journal import FinishQuest
from domain.tools.scenes import SCENE_OF, scene_attended
from domain.tools.splitting import Merge, SplitOff

# fmt: off
_PLAY = (
    MakeAttack, Pass, React, SetHabit, Flee, Use, Equip, Stow, Give, Drop, TakeLoot, Try, Check, Explore, Rest, Descend,
    NextPhase, RollInitiative, Do, AskTurn, AskCheck, AskTheDungeon, AskTheCompanion, Tune, EndDaily,
    Challenge, Strike, Yield, LeaveGhost,
)
"""A duel is fought on copies of the figures, so it changes nothing in the run."""
_OF_ONE_SCENE = (
    BandMove, Deed, AddMob, RemoveMob, StartEncounter, GenerateEncounter, AddLoot, DamageMob, DeclareFor, AttackWith,
)
# fmt: on
_MEDDLING = (FinishQuest, SplitOff, Merge, Switch)
"""Among the commands that every game has."""


def _touches_a_run(command: Command, context: Context) -> bool:
    game, values = context.game, (each if type(each) is tuple else (each,) for each in vars(command).values())
    named = [each for each in chain(*values) if isinstance(each, Named)]
    scenes = {game[SCENE_OF][each.id] for each in named if each.id in game[CHARACTERS]}
    if not isinstance(command, Deed):
        stated = command.scene if isinstance(command, BandMove) else None
        scenes.add(stated.id if stated else scene_attended(context))
    return not scenes.isdisjoint(game[DAILY_RUNS])


def play_fair(own_commands: Container[type], command: Command, context: Context) -> None:
    """A command that is added to the game is barred until it is listed as fair."""
    if not context.game[DAILY_RUNS] or (isinstance(command, _OF_ONE_SCENE) and not _touches_a_run(command, context)):
        return
    if isinstance(command, _MEDDLING) or (type(command) in own_commands and not isinstance(command, _PLAY)):
        leave = Offer(EndDaily.button, order(EndDaily.name), opens=True)
        raise Refusal(f"The daily dungeon is scored, so “{command.name}” must wait until the party has left it.", leave)
    if isinstance(command, Roll) and command.faces:
        raise Refusal("The daily dungeon is scored, so the engine rolls its dice.")
