"""Making a free-form roll again."""

from typing import Annotated

from domain.core.engine import Context, Refusal, order
from domain.core.fields import ActionNumber, never
from domain.core.roll_secrecy import Sight, Throw
from domain.tools.free_dice.free_rolls import DiceRolled, RollDice
from services.commands.intents import Ordered
from services.commands.queries import Shortcut
from services.runtime.campaign import Campaign

REACH = 200


def free_roll_again(number: int | None, context: Context, campaign: Campaign) -> Ordered | None:
    """The roll of that number, or else the actor's own last roll, if it is a recent free-form one."""
    actor, position = context.actor, campaign.ledger.view.position
    for _, action in campaign.ledger.backwards(max(0, position - REACH), position):
        is_theirs, roll = action.actor == actor.member, action.lead
        if action.number == number or (number is None and is_theirs and isinstance(roll, Throw)):
            if not isinstance(roll, DiceRolled) or not (is_theirs or actor.sees(action.audience)):
                return None
            sight = roll.veil and (Sight.PRIVATE if roll.veil.seen_by else Sight.STORYTELLER)
            own = {"as_": roll.character, "note": roll.note or None} if is_theirs else {}
            return Ordered(order(RollDice.name, expression=roll.line, audience=sight, **own))
    return None


class RollAgain(Shortcut, command="again"):
    """Make your last free-form roll again."""

    verb = "Roll"
    number: Annotated[int | None, ActionNumber("roll", bare=True, key="id", when=never)] = None

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        if again := free_roll_again(self.number, context, campaign):
            return again
        raise Refusal("“again” repeats a recent free-form roll, such as “dice 2d6”, and that was not one.")
