"""What the assistant can draft. Each draft is an order that adds or changes one thing, so none can drop another."""

import re
from collections.abc import Callable, Sequence

from domain.core.cast import party
from domain.core.engine import Context, Named, RawCommand, order
from domain.core.fields import NAME_LENGTH, Schema
from domain.games.crawler.character.checks import AskCheck, Check
from domain.games.crawler.character.editing import FIGURE_NAMES, LearnAttack, LearnSkill, SetFigure, WriteBio
from domain.games.crawler.character.forges import ForgeClass, ForgeRace, ForgeSpell
from domain.games.crawler.character.inventory import AddItem
from domain.games.crawler.combat.encounters import AddMob
from domain.games.crawler.core.budgets import MOST_MANA
from domain.games.crawler.core.items import Berth
from domain.games.crawler.core.sheets import STORY, Entry, modifier_of
from domain.games.crawler.core.stats import Ailment, Stat
from domain.games.crawler.core.worlds import CLASS_FORGE, RACE_FORGE, SPELL_FORGE
from domain.games.crawler.play.own_words import STAT_CUES
from domain.games.crawler.play.voices import the_dungeon
from services.systems.moves import Move, Sample, Values, number, one_of, party_member, several, text

_USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "2d6")
_DCS = {"easy": 8, "ordinary": 12, "hard": 15, "desperate": 20}
_UNSAID, _NOTHING = "unsaid", "nothing"
_STEPS = {"DR": 1, "Evade": 1, "hit": 2, "damage": 1}
"""Each costs the same at a forge."""
_LASTING = (Entry.SPONSORS, Entry.TRAUMA, Entry.REGRETS, Entry.BACKSTORY, Entry.NOTES, Entry.PERSONAL_SPACE)


def _dice_in(words: str) -> Schema:
    """Dice that the player wrote are taken as they are."""
    return one_of(re.findall(r"\b\d*d\d+(?: ?[-+] ?\d+\b(?! to hit))?", words.lower())[:5] or _USUAL_DICE)


def _numbers_in(words: str, *usual: object) -> Schema:
    return one_of(re.findall(r"(?<![\dd])\d{1,8}(?![\dd])", words)[:10] or usual)


def _for_a_crawler(**fields: Schema) -> Callable[[Context, str], dict[str, Schema]]:
    return lambda context, words: {"who": party_member(context, words), **fields}


def _who(values: Values, context: Context) -> Named | None:
    return next((who for who in party(context.game) if who.name == values["who"]), None)


def _attack_fields(context: Context, words: str) -> dict[str, Schema]:
    bonus = one_of(re.findall(r"([-+]?\d{1,2}) to.hit", words.lower())[:3] or [_UNSAID])
    return {
        "who": party_member(context, words),
        "name": text(NAME_LENGTH),
        "damage": _dice_in(words),
        "stat": one_of(Stat),
        "to_hit": bonus,
    }


def _attack(values: Values, context: Context) -> Sequence[RawCommand]:
    """The engine works the ranks out from the bonus to hit, as a model does no arithmetic."""
    who, ranks = _who(values, context), None
    if who and values["to_hit"] != _UNSAID:
        ranks = int(values["to_hit"]) - modifier_of(context.game, who, Stat(values["stat"]))
    fields = {key: values[key] for key in ("name", "damage", "stat")}
    return [order(LearnAttack.name, as_=values["who"], ranks=ranks, **fields)]


def _item(values: Values, context: Context) -> Sequence[RawCommand]:
    slot = None if values["worn_on"] == "nowhere" else values["worn_on"]
    return [order(AddItem.name, as_=values["who"], name=values["name"], slot=slot)]


def _story(values: Values, context: Context) -> Sequence[RawCommand]:
    """It goes after what is written there."""
    who, entry = _who(values, context), Entry(values["entry"])
    before = context.game[STORY.of(who)][entry] if who and entry in _LASTING else ""
    return [order(WriteBio.name, as_=values["who"], entry=entry, text=f"{before} {values['text']}".strip())]


def _spell(values: Values, context: Context) -> Sequence[RawCommand]:
    fields, leaves = {key: values[key] for key in ("name", "damage", "mana")}, values["leaves"]
    reach = {"all": values["reaches"] == "all", "leaves": None if leaves == _NOTHING else leaves}
    return [order(ForgeSpell.name, as_=values["who"], **fields, **reach)]


def _class(values: Values, context: Context) -> Sequence[RawCommand]:
    first, second, third = (f"{each} +{_STEPS[each]}" for each in values["gifts"])
    return [order(ForgeClass.name, as_=values["who"], name=values["name"], first=first, second=second, third=third)]


def _ancestry(values: Values, context: Context) -> Sequence[RawCommand]:
    gains, loses = values["gains"], values["loses"]
    traits = f"{gains} +{_STEPS[gains]}, {loses} -{_STEPS[loses]}"
    return [order(ForgeRace.name, as_=values["who"], name=values["name"], traits=traits)]


def _check_fields(context: Context, words: str) -> dict[str, Schema]:
    return {"stat": one_of(Stat), "difficulty": one_of(_DCS)}


DRAFTS = (
    Move(
        name="add attack",
        purpose="add or change a weapon, an attack or a spell on a sheet",
        samples=(
            Sample(
                "give Ulf an ice pick, 1d6+1 damage, +4 to hit",
                {"who": "Ulf", "name": "Ice pick", "damage": "1d6+1", "stat": "STR", "to_hit": "+4"},
            ),
            Sample(
                "add a frost spell", {"who": "Edda", "name": "Frost", "damage": "1d8", "stat": "INT", "to_hit": _UNSAID}
            ),
        ),
        cues="damage, to hit, attack, spell, weapon, sword, axe, bow, punch",
        brief="STR is for heavy weapons, DEX for light or thrown ones, and INT for spells.",
        fields=_attack_fields,
        orders=_attack,
    ),
    Move(
        name="add skill",
        purpose="add or change a skill on a sheet",
        samples=(
            Sample(
                "Ulf has 2 ranks in lockpicking", {"who": "Ulf", "name": "Lockpicking", "stat": "DEX", "ranks": "2"}
            ),
            Sample("add a cooking skill", {"who": "Edda", "name": "Cooking", "stat": "INT", "ranks": "1"}),
        ),
        cues="skill, rank, trained in, good at",
        brief="Choose the stat that governs the skill.",
        fields=lambda context, words: {
            "who": party_member(context, words),
            "name": text(NAME_LENGTH),
            "stat": one_of(Stat),
            "ranks": _numbers_in(words, 1),
        },
        orders=lambda v, context: [
            order(LearnSkill.name, as_=v["who"], name=v["name"], stat=v["stat"], ranks=v["ranks"])
        ],
    ),
    Move(
        name="set figure",
        purpose="set a stat, the level, maximum HB or mana, or another number on a sheet",
        samples=(
            Sample("set Ulf's strength to 15", {"who": "Ulf", "figure": "STR", "value": "15"}),
            Sample("my max HB should be 14", {"who": "Edda", "figure": "Max HB", "value": "14"}),
        ),
        cues="set, bump, raise, lower, level, max, mana, evade, strength, dexterity, should be",
        fields=lambda context, words: {
            "who": party_member(context, words),
            "figure": one_of(FIGURE_NAMES),
            "value": _numbers_in(words, *range(1, 21)),
        },
        orders=lambda v, context: [order(SetFigure.name, as_=v["who"], figure=v["figure"], value=v["value"])],
    ),
    Move(
        name="add item",
        purpose="a crawler gets an item that is no weapon",
        samples=(
            Sample("Ulf finds a top hat", {"who": "Ulf", "name": "Top hat", "worn_on": "head"}),
            Sample("add a coil of rope to my inventory", {"who": "Edda", "name": "Coil of rope", "worn_on": "nowhere"}),
        ),
        cues="inventory, hotlist, finds, wears, item, gear, potion",
        fields=_for_a_crawler(
            name=text(NAME_LENGTH), worn_on=one_of(["nowhere", *(each for each in Berth if each is not Berth.HOTLIST)])
        ),
        orders=_item,
    ),
    Move(
        name="write story",
        purpose="write a crawler's race, backstory, sponsors, trauma, regrets or notes",
        samples=(
            Sample(
                "Ulf is sponsored by a soup company", {"who": "Ulf", "entry": "sponsors", "text": "A soup company."}
            ),
            Sample("backstory: I was a vet", {"who": "Edda", "entry": "backstory", "text": "She was a vet."}),
        ),
        cues="backstory, sponsor, trauma, regret, race, note, bio",
        fields=_for_a_crawler(entry=one_of(Entry), text=text(300)),
        orders=_story,
    ),
    Move(
        name="forge spell",
        purpose="design or forge a new spell",
        samples=(
            Sample(
                "forge Ulf a spell that rains fire on everything",
                {"who": "Ulf", "name": "Ember Rain", "damage": "1d4", "mana": 2, "reaches": "all", "leaves": "burning"},
            ),
        ),
        cues="forge, design a spell, invent a spell, new spell",
        is_legal=lambda context: SPELL_FORGE.is_on(context.game),
        brief="A spell with more damage or more reach needs more mana.",
        fields=_for_a_crawler(
            name=text(NAME_LENGTH),
            damage=one_of(("1d4", "1d6", "1d8", "2d6", "3d6", "4d6")),
            mana=number(1, MOST_MANA),
            reaches=one_of(("one", "all")),
            leaves=one_of((_NOTHING, *(each for each in Ailment if each is not Ailment.MENDING))),
        ),
        orders=_spell,
    ),
    Move(
        name="forge class",
        purpose="design or forge a new class",
        samples=(
            Sample(
                "make Ulf a lighthouse keeper class",
                {"who": "Ulf", "name": "Lightkeeper", "gifts": ["hit", "DR", "hit"]},
            ),
        ),
        cues="class, new class, forge a class",
        is_legal=lambda context: CLASS_FORGE.is_on(context.game),
        brief="Choose what it gains at each of three levels.",
        fields=_for_a_crawler(name=text(NAME_LENGTH), gifts=several(one_of(_STEPS), 3, 3)),
        orders=_class,
    ),
    Move(
        name="forge ancestry",
        purpose="design or forge a new race or ancestry",
        samples=(
            Sample("Ulf is a tortoise person", {"who": "Ulf", "name": "Shellborn", "gains": "DR", "loses": "Evade"}),
        ),
        cues="ancestry, new race, forge a race, species",
        is_legal=lambda context: RACE_FORGE.is_on(context.game),
        brief="It gains in one figure, and loses in another.",
        fields=_for_a_crawler(
            name=text(NAME_LENGTH), gains=one_of(_STEPS), loses=one_of(each for each in _STEPS if each != "DR")
        ),
        orders=_ancestry,
    ),
    Move(
        name="add enemies",
        purpose="prepare mobs for a fight",
        samples=(Sample("three angry geese", {"name": "Angry goose", "count": 3, "boss": "no"}),),
        cues="mob, enemy, enemies, monster, boss, encounter",
        brief="Give the name of one of them.",
        fields=lambda context, words: {"name": text(NAME_LENGTH), "count": number(1, 8), "boss": one_of(("no", "yes"))},
        orders=lambda values, context: [order(AddMob.name, **values)],
        for_players=False,
    ),
    Move(
        name="call for roll",
        purpose="a crawler tries something, and dice must decide it",
        samples=(Sample("Ulf tries to lift the gate", {"who": "Ulf", "stat": "STR", "difficulty": "ordinary"}),),
        cues="tries to, wants to, attempts",
        field_cues={"stat": STAT_CUES},
        fields=lambda context, words: {"who": party_member(context, words, "all"), **_check_fields(context, words)},
        orders=lambda v, context: [order(AskCheck.name, who=v["who"], skill=v["stat"], dc=_DCS[v["difficulty"]])],
        for_players=False,
    ),
    Move(
        name="suggest roll",
        purpose="the player tries something, and asks what to roll",
        samples=(Sample("what do I roll to lift the gate?", {"stat": "STR", "difficulty": "ordinary"}),),
        cues="i try to, what do i roll",
        field_cues={"stat": STAT_CUES},
        fields=_check_fields,
        orders=lambda v, context: [order(Check.name, skill=v["stat"], dc=_DCS[v["difficulty"]])],
        for_storyteller=False,
        is_a_suggestion=True,
    ),
    Move(
        name="banter",
        purpose="greetings, taunts, remarks, and anything else",
        samples=(Sample("hello there"), Sample("did you see that?"), Sample("you call that a dungeon?")),
        cues="hello, hi, hey, thanks, you are, do you, did you, joke",
        speaker=the_dungeon,
    ),
)
