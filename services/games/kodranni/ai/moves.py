"""What the copilot can draft in Kodranni. It picks words such as "skilled", and the numbers come from here."""

import re
from collections.abc import Sequence

from domain.core.engine import Context, RawCommand, order
from domain.core.fields import NAME_LENGTH, Schema
from domain.core.wording import fold
from domain.games.kodranni.conflict.harm import Harm
from domain.games.kodranni.conflict.roster import MOST_OF_A_KIND, AddFoe
from domain.games.kodranni.corrections import AddCharacter
from domain.games.kodranni.rolls.calls import Call, foundation_for
from domain.games.kodranni.rolls.character_rolls import Roll
from domain.games.kodranni.rolls.pool import Tier
from domain.games.kodranni.sheet.foundations import TRACK_OF, Foundation
from domain.games.kodranni.sheet.inventory import AddItem, ArmourKind, Restock
from domain.games.kodranni.sheet.skills import RULING, Skill
from services.games.kodranni.ai.cues import (
    ATTEMPT_CUES,
    CONCEPT_CUES,
    CONSEQUENCE_CUES,
    FOE_CUES,
    HARM_CUES,
    LOOT_CUES,
    ODDS_CUES,
    SHEET_CUES,
    SKILL_CUES,
    TRACK_CUES,
)
from services.games.kodranni.skills_in_brief import USES
from services.systems.moves import (
    Move,
    Prose,
    Reads,
    Sample,
    Values,
    number,
    one_of,
    party_member,
    record,
    several,
    text,
)

_SKILL = one_of(RULING)
_SKILLS = "The Skills:\n" + "\n".join(f"{skill}: {use}" for skill, use in USES.items())
_PRIMITIVES = {f"{foundation} alone": foundation for foundation in Foundation}
_TIERS = {"same": Tier.D8, "easier": Tier.D12, "harder": Tier.D6}
_WEAPONS = {
    weapon: Skill(skill)
    for skill, weapons in {
        "Slash": ("sword", "axe"),
        "Pierce": ("spear", "knife", "dagger"),
        "Bash": ("club", "hammer", "mace"),
        "Archery": ("bow",),
        "Thrown": ("javelin", "sling"),
        "Unarmed": ("fists", "teeth", "claws", "tusks"),
        "Sneak": ("stealth",),
        "Deception": ("lies",),
    }.items()
    for weapon in weapons
}
_RANKS = {"weak": (1, 1), "ordinary": (2, 1), "skilled": (2, 2), "master": (3, 3)}
"""A foe's Foundation and rank."""
_WEAPON_CUES = {weapon: weapon for weapon in _WEAPONS} | {
    "sword": "sword, swordsman, swordsmen, blade, sabre, cutlass, longsword, greatsword, broadsword",
    "axe": "axe, axeman, axemen, hatchet, cleaver, sickle, scythe",
    "spear": "spear, spearman, spearmen, pike, pikemen, lance, pitchfork, harpoon, halberd",
    "knife": "knife, knives",
    "club": "club, cudgel, staff, staves, quarterstaff, stick, flail",
    "hammer": "hammer, sledgehammer, warhammer, maul, mallet",
    "bow": "bow, archer, bowman, bowmen, longbow, shortbow, crossbow, crossbowman, crossbowmen, arrow",
    "sling": "sling, slinger, throwing",
    "fists": "fists, unarmed, bare hands, wrestler, brawler, boxer",
    "teeth": "teeth; wolf, wolves, hound, dog, rat, bear, boar, beast, snake",
}
_PROWESS_CUES = {
    "weak": "weak, feeble, starving, clumsy, untrained, sickly, frail",
    "skilled": "skilled, good with, veteran, trained, seasoned, handy, experienced, hardened",
    "master": "master, deadly, champion, elite, expert, best, finest, legendary",
}
_ARMOUR_CUES = {
    "light": "light/lightly armour, leather, padded",
    "heavy": "heavy/heavily armour, mail, chainmail, plate",
}
_SUPPLY = re.compile(r"(?:.*\bdays?\b.* )?(food|rations?|provisions|water)")
_EVERYONE, _USUAL, _UNSTATED = "all", "usual", "none"


def _loot(values: Values, context: Context) -> Sequence[RawCommand]:
    """A small model lists food and water as items too, or instead."""
    who, items, days = values["who"], [], {"food": values["days_of_food"], "water": values["days_of_water"]}
    for each in values["items"]:
        if supply := _SUPPLY.fullmatch(fold(each["name"])):
            kind = "water" if supply[1] == "water" else "food"
            days[kind] = days[kind] or each["count"]
        else:
            items.append(order(AddItem.name, as_=who, name=_titled(each["name"]), count=each["count"]))
    return [*items, order(Restock.name, as_=who, **days)] if any(days.values()) else items


def _titled(name: str) -> str:
    return name[:1].upper() + name[1:]


def _foes(values: Values, context: Context) -> Sequence[RawCommand]:
    (rating, rank), skill = _RANKS[values["prowess"]], _WEAPONS[values["weapon"]]
    numbers = {"foundations": f"{RULING[skill]} {rating}", "skills": f"{skill} {rank}"}
    return [order(AddFoe.name, name=_titled(values["name"]), count=values["count"], armour=values["armour"], **numbers)]


def _sheet(values: Values, context: Context) -> Sequence[RawCommand]:
    """The Foundations follow from the Skills, so that the sheet is good at what it is for."""
    skills = list(dict.fromkeys(map(Skill, values["skills"])))
    foundations = dict.fromkeys(RULING[skill] for skill in skills)
    ratings = ", ".join(f"{each} {rating}" for each, rating in zip(foundations, (3, 2, 2), strict=False))
    ranks = ", ".join(f"{each} {rank}" for each, rank in zip(skills, (2, 2, 1, 1), strict=False))
    return [order(AddCharacter.name, name=values["name"], concept=values["concept"], foundations=ratings, skills=ranks)]


def _attempt_fields(who: Schema) -> dict[str, Schema]:
    """Naming the deed first leads a small model to its Skill."""
    return {
        "who": who,
        "deed": text(30),
        "skill": one_of([*RULING, *_PRIMITIVES]),
        "foundation": one_of([_USUAL, *Foundation]),
        "conditions": text(60),
        "odds": one_of(_TIERS),
    }


def _attempt(values: Values) -> dict[str, object]:
    """An edge counts only if the model can say where it comes from."""
    skill = None if values["skill"] in _PRIMITIVES else Skill(values["skill"])
    named = None if values["foundation"] == _USUAL else Foundation(values["foundation"])
    foundation = foundation_for(_PRIMITIVES.get(values["skill"], named), skill)
    is_ordinary = fold(values["conditions"]) in ("", _UNSTATED)
    return {"foundation": foundation, "skill": skill, "tier": Tier.D8 if is_ordinary else _TIERS[values["odds"]]}


def _attempted(words: str, who: str, deed: str, skill: str, conditions: str = _UNSTATED, odds: str = "same") -> Sample:
    values = {"who": who, "deed": deed, "skill": skill, "foundation": _USUAL, "conditions": conditions, "odds": odds}
    return Sample(words, values)


_ATTEMPT = (
    f"{_SKILLS}\nName the deed, and choose the Skill that fits it best. Under conditions, copy any words of the "
    f"request that make it harder or easier, such as weather, light or tools. If there are none, write “{_UNSTATED}”."
)

CONSEQUENCE = "suggest consequence"

MOVES = (
    Move(
        name="give items",
        purpose="a character finds, loots, buys or is given items, food or water",
        samples=(
            Sample(
                "Ulf loots an iron pot and three days of food",
                {"who": "Ulf", "days_of_food": 3, "days_of_water": 0, "items": [{"name": "iron pot", "count": 1}]},
            ),
            Sample(
                "Edda buys 4 torches and a net",
                {
                    "who": "Edda",
                    "days_of_food": 0,
                    "days_of_water": 0,
                    "items": [{"name": "torch", "count": 4}, {"name": "net", "count": 1}],
                },
            ),
            Sample(
                "the smith hands Edda a knife from his own belt",
                {"who": "Edda", "days_of_food": 0, "days_of_water": 0, "items": [{"name": "knife", "count": 1}]},
            ),
            Sample(
                "Ulf fills his skin with two days of water",
                {"who": "Ulf", "days_of_food": 0, "days_of_water": 2, "items": []},
            ),
        ),
        cues=LOOT_CUES,
        brief="List only what the request names. Food and water are counted in days, and are not items.",
        fields=lambda context, words: {
            "who": party_member(context, words),
            "days_of_food": number(0, 30),
            "days_of_water": number(0, 30),
            "items": several(record({"name": text(NAME_LENGTH), "count": number(1, 100)}), 3),
        },
        orders=_loot,
    ),
    Move(
        name="add enemies",
        purpose="prepare foes, beasts or monsters to fight",
        samples=(
            Sample(
                "four hill raiders, good with axes",
                {"name": "hill raider", "count": 4, "weapon": "axe", "prowess": "skilled", "armour": "none"},
            ),
            Sample(
                "stat up a starving wolf",
                {"name": "starving wolf", "count": 1, "weapon": "teeth", "prowess": "weak", "armour": "none"},
            ),
            Sample("an ogre", {"name": "ogre", "count": 1, "weapon": "club", "prowess": "ordinary", "armour": "none"}),
            Sample(
                "I need 2 gate guards in mail, with spears",
                {"name": "gate guard", "count": 2, "weapon": "spear", "prowess": "ordinary", "armour": "heavy"},
            ),
        ),
        cues=FOE_CUES,
        field_cues={"weapon": _WEAPON_CUES, "prowess": _PROWESS_CUES, "armour": _ARMOUR_CUES},
        brief=(
            "Name one of the foes, in the singular. Those who are good at it are skilled. "
            f"The weapons are: {', '.join(_WEAPONS)}."
        ),
        fields=lambda context, words: {
            "name": text(NAME_LENGTH - 3),
            "count": number(1, MOST_OF_A_KIND),
            "weapon": one_of(_WEAPONS),
            "prowess": one_of(_RANKS),
            "armour": one_of(kind.lower() for kind in ArmourKind),
        },
        orders=_foes,
        for_players=False,
    ),
    Move(
        name="create character",
        purpose="make a sheet for a new or ready-made player character, from a concept",
        samples=(
            Sample(
                "make a sheet for Edda, a ferrywoman who smuggles salt",
                {
                    "name": "Edda",
                    "concept": "A ferrywoman who smuggles salt",
                    "skills": ["Sailing & Navigation", "Smuggling", "Swimming", "Deception"],
                },
            ),
            Sample("I need a hero for a guest: Odo, a shepherd"),
            Sample(
                "new character: an old priest called Ulf",
                {"name": "Ulf", "concept": "An old priest", "skills": ["Ritual", "Preaching", "Healing", "Insight"]},
            ),
        ),
        cues=SHEET_CUES,
        field_cues={"the first skill": CONCEPT_CUES},
        brief=f"Choose four different Skills, the best first, from: {', '.join(RULING)}.",
        fields=lambda context, words: {
            "name": text(NAME_LENGTH),
            "concept": text(200),
            "skills": several(_SKILL, 4, 4),
        },
        orders=_sheet,
        for_players=False,
    ),
    Move(
        name="call for roll",
        purpose="a character tries, attempts or wants to do something, and dice must decide it",
        samples=(
            _attempted("Edda haggles with the miller over terms", "Edda", "negotiating", "Negotiation"),
            _attempted("Ulf rides for help, on a lame horse", "Ulf", "riding", "Riding", "a lame horse", "harder"),
            _attempted("what should Edda roll to calm the bull?", "Edda", "handling an animal", "Animal Handling"),
            _attempted(
                "Ulf bakes, with the best flour", "Ulf", "cooking", "Cooking & Preserving", "best flour", "easier"
            ),
            _attempted("everyone creeps past the sentry", _EVERYONE, "sneaking", "Sneak"),
            _attempted("Edda leaps the gap in a howling gale", "Edda", "jumping", "Acrobatics", "a gale", "harder"),
            _attempted("Ulf swings his axe at the raider", "Ulf", "slashing", "Slash"),
        ),
        cues=ATTEMPT_CUES,
        field_cues={"skill": SKILL_CUES, "odds": ODDS_CUES},
        brief=_ATTEMPT,
        fields=lambda context, words: _attempt_fields(party_member(context, words, _EVERYONE)),
        orders=lambda values, context: [order(Call.name, character=values["who"], **_attempt(values))],
        for_players=False,
    ),
    Move(
        name="suggest roll",
        purpose="the player tries, attempts or wants to do something, and asks what to roll",
        samples=(
            _attempted("what do I roll to haggle with the miller?", "Edda", "negotiating", "Negotiation"),
            _attempted("I leap the gap in a howling gale", "Ulf", "jumping", "Acrobatics", "a gale", "harder"),
            _attempted("I bake, with the best flour", "Ulf", "cooking", "Cooking & Preserving", "best flour", "easier"),
            _attempted("I want to creep past the sentry", "Edda", "sneaking", "Sneak"),
        ),
        cues=ATTEMPT_CUES,
        field_cues={"skill": SKILL_CUES, "odds": ODDS_CUES},
        brief=_ATTEMPT,
        fields=lambda context, words: _attempt_fields(party_member(context, "")),
        orders=lambda values, context: [order(Roll.name, **_attempt(values))],
        for_storyteller=False,
        is_a_suggestion=True,
    ),
    Move(
        name="apply harm",
        purpose="a character has been wounded, injured, made sick or shamed",
        samples=(
            Sample("Ulf takes a cut to the arm", {"who": "Ulf", "track": "Bleeding", "points": 1}),
            Sample("Edda has caught the marsh fever, 2 points", {"who": "Edda", "track": "Fever", "points": 2}),
        ),
        cues=HARM_CUES,
        field_cues={"track": TRACK_CUES},
        brief=f"The tracks of Harm are {', '.join(TRACK_OF.values())}. Give 1 point, unless the request says more.",
        fields=lambda context, words: {
            "who": party_member(context, words),
            "track": one_of(TRACK_OF.values()),
            "points": number(1, 3),
        },
        orders=lambda values, context: [
            order(Harm.name, character=values["who"], track=values["track"], points=values["points"])
        ],
        for_players=False,
    ),
    Move(
        name=CONSEQUENCE,
        purpose="an idea for a Consequence, a twist or a complication, after an Omen",
        samples=(Sample("the omen fired, any ideas?"), Sample("give me a bad consequence for that roll")),
        cues=CONSEQUENCE_CUES,
        prose=Prose(
            "Invent one small side-effect of the last roll, which is lucky if its Consequence is positive and unlucky "
            "if it is negative. Do not say whether the roll succeeds.",
            Reads.SCENE,
        ),
        for_players=False,
    ),
)
