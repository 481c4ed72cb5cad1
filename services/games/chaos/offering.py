"""A character's present choices, as buttons."""

from dataclasses import replace

from domain.core.campaign import PREFERENCES
from domain.core.cast import party
from domain.core.engine import Game, RawCommand
from domain.core.wording import clipped
from domain.core.wording.phrases import as_percent
from domain.games.chaos.adventure.souls import Create
from domain.games.chaos.choices import Choice, choices_for
from domain.games.chaos.core.rolls import Roll
from domain.games.chaos.core.turns import BOOKMARK, Deed
from services.cards.controls import CommandControl
from services.cards.model import LONGEST_LABEL, Button, Style, opens, runs


def button_for(choice: Choice, game: Game, *, is_for_anyone: bool = False) -> Button:
    label = clipped(choice.label, LONGEST_LABEL)
    if not isinstance(choice.deed, Deed):
        return opens(label, choice.deed)
    wanted = replace(choice.deed, page=game[BOOKMARK].page).order()
    values = {key: text for key, text in wanted.values.items() if not (is_for_anyone and key == "as")}
    takes_faces = isinstance(choice.deed, Roll) and game[PREFERENCES].physical_dice
    return Button(label, str(CommandControl(RawCommand(wanted.command, values), opens=takes_faces)))


def odds_of(choice: Choice, game: Game) -> str:
    return choice.gist if choice.gist or (likelihood := choice.likelihood(game)) is None else as_percent(likelihood)


def table_choices(game: Game) -> list[Button]:
    """For a card that everyone sees. Whoever presses one acts as their own character."""
    if not (living := party(game)):
        buttons = [runs("Draw a new character", Create, turn=game[BOOKMARK].page), opens("Name one yourself", Create)]
    else:
        choices = choices_for(game, living[0])
        odds = (odds_of(each, game) if len(living) == 1 else "" for each in choices)
        buttons = [button_for(each, game, is_for_anyone=True) for each in choices]
        buttons = [e._replace(label=f"{e.label} {figure}".strip()) for e, figure in zip(buttons, odds, strict=True)]
    buttons[0] = buttons[0]._replace(style=Style.PRIMARY)
    return [each._replace(is_in_hand=True) for each in buttons]
