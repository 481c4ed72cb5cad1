"""What the copilot can draft in Chrysalis. The skills and difficulties are those of the campaign's own handbook."""

from collections.abc import Sequence

from domain.core.engine import Context, RawCommand, order
from domain.core.fields import NAME_LENGTH, Schema
from domain.games.chrysalis.characters import Register
from domain.games.chrysalis.checks import AskCheck, Check
from domain.games.chrysalis.handbook import DIFFICULTY, ROLLABLE, Pool, Stat
from domain.games.chrysalis.pools import Damage, Heal
from services.systems.moves import Move, Sample, Values, number, one_of, party_member, several, text

_ATTEMPT = "Choose the skill that fits the action best, and how difficult it is."


def _attempt(context: Context) -> dict[str, Schema]:
    fields = {"skill": ROLLABLE, "difficulty": DIFFICULTY}
    return {key: one_of(option.label for option in field.offers(context)) for key, field in fields.items()}


def _pool(context: Context, words: str) -> dict[str, Schema]:
    return {"target": party_member(context, words), "pool": one_of(Pool), "points": number(1, 30)}


def _sheet(values: Values, context: Context) -> Sequence[RawCommand]:
    """Six points, the most on the first stat. A stat that is named twice gets both shares."""
    points = dict.fromkeys(map(str.lower, Stat), 0)
    for stat, share in zip(values["best_stats"], (3, 2, 1), strict=True):
        points[stat.lower()] += share
    return [order(Register.name, name=values["name"], **points)]


MOVES = (
    Move(
        name="call for roll",
        purpose="a character tries, attempts or wants to do something, and dice must decide it",
        samples=(
            Sample("Ulf tries to slip past a camera", {"who": "Ulf", "skill": "Stealth", "difficulty": "Moderate"}),
            Sample("Edda breaks into the core's mainframe", {"who": "Edda", "skill": "Hacking", "difficulty": "Hard"}),
        ),
        brief=_ATTEMPT,
        fields=lambda context, words: {"who": party_member(context, words, "all"), **_attempt(context)},
        orders=lambda values, context: [order(AskCheck.name, **values)],
        for_players=False,
    ),
    Move(
        name="suggest roll",
        purpose="the player tries, attempts or wants to do something, and asks what to roll",
        samples=(
            Sample("I try to slip past a camera", {"skill": "Stealth", "difficulty": "Moderate"}),
            Sample("what do I roll to break into the mainframe?", {"skill": "Hacking", "difficulty": "Hard"}),
        ),
        brief=_ATTEMPT,
        fields=lambda context, words: _attempt(context),
        orders=lambda values, context: [order(Check.name, **values)],
        for_storyteller=False,
        is_a_suggestion=True,
    ),
    Move(
        name="apply damage",
        purpose="a character is hurt or frightened",
        samples=(
            Sample("Ulf falls down the shaft, 4 damage", {"target": "Ulf", "pool": Pool.HEALTH, "points": 4}),
            Sample("Edda is badly shaken by the body", {"target": "Edda", "pool": Pool.COMPOSURE, "points": 3}),
        ),
        brief="Wounds lower Health, and fear lowers Composure.",
        fields=_pool,
        orders=lambda values, context: [order(Damage.name, **values)],
    ),
    Move(
        name="heal",
        purpose="a character is patched up, rested or calmed",
        samples=(Sample("Ulf is patched up for 3", {"target": "Ulf", "pool": Pool.HEALTH, "points": 3}),),
        brief="Medicine restores Health, and calm restores Composure.",
        fields=_pool,
        orders=lambda values, context: [order(Heal.name, **values)],
    ),
    Move(
        name="create character",
        purpose="make a sheet for a new character, from a concept",
        samples=(
            Sample(
                "make a sheet for Ulf, a hulking dock worker",
                {"name": "Ulf", "best_stats": [Stat.STRENGTH, Stat.ENDURANCE, Stat.AGILITY]},
            ),
        ),
        brief=f"Choose three different stats, the best first, from: {', '.join(Stat)}.",
        fields=lambda context, words: {"name": text(NAME_LENGTH), "best_stats": several(one_of(Stat), 3, 3)},
        orders=_sheet,
        for_players=False,
    ),
)
