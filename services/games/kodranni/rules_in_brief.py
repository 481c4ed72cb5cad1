"""Each rule in a line or two, for help. docs/rules.md has every ruling."""

from services.systems.system import Explanation

_GROUPS: dict[str, dict[str, str]] = {
    "Rules of rolling": {
        "Pool, dice pool": (
            "Your Foundation, less its Harm, plus your Skill’s rank and any Exertion that you spend. It is never "
            "fewer than 1 die. Any Skill goes with any Foundation, as the Storyteller rules."
        ),
        "Marks, mark of success, success": (
            "Each die that shows 5 or more is a Mark. There is no number to beat: the Storyteller reads how far your "
            "intent got from how many you have."
        ),
        "Tier, tiers, die tier, advantage, disadvantage": (
            "The size of every die in the pool: d6 at a Disadvantage, d8 as usual, d12 with an Advantage. The "
            "Storyteller judges the edge once, and nothing is added up."
        ),
        "Primitive, primitive roll": (
            "A roll of a Foundation alone, for what any animal can do: run, haul, notice, hold still. It earns no "
            "Practice."
        ),
        "Opposed, margin, exchange, opposed roll": (
            "A roll made in reply to another. Whoever has more Marks wins, by the difference, which is the margin. "
            "The two need not use the same Skill."
        ),
        "Omen, omens, omen die": (
            "A d20 beside every roll, which never changes its Marks. A 7 brings a good Consequence and a 13 a bad "
            "one, and the Storyteller may load other faces for a scene."
        ),
        "Consequence, consequences": (
            "A side-effect that an Omen brings. It adds to what happened, and never turns the roll’s result round."
        ),
        "Tide, the tide": (
            "One bar for a whole fight or debate. A linked exchange moves its marker against the loser, a step for "
            "every 1, 2 or 3 of margin by its size, and so do the lowest and highest Omens. A personal roll leaves it "
            "alone."
        ),
        "Rout, routs": (
            "When the Tide reaches a side’s end, that side breaks. Each person in it may still stand, flee or finish "
            "what they came for."
        ),
        "Footing, imbalance": (
            "How uneven a Tide is. The pressed side keeps its bad Omen faces, and loses one good face if it is "
            "slight, or two if severe, but never the last."
        ),
        "Foe": (
            "Someone whom the Storyteller has prepared, with a few secret ratings. A foe suffers no Decadence or "
            "exhaustion, and is down once a Harm track reaches 3."
        ),
    },
    "Rules of body and mind": {
        "Foundations, foundation": (
            "Nine things that you are born with, rated 1 to 3: Strength, Dexterity, Constitution; Intellect, "
            "Perception, Resolve; Charisma, Guile, Authority. A 0 or a 4 comes only with a Trait."
        ),
        "Skills, skill, archetype, archetypes": (
            "What you have learnt, ranked 0 to 3, in six Archetypes that restrict nobody. Anyone may roll any Skill. "
            "Ask for one by name, as in “help sneak”."
        ),
        "Practice": (
            "A Skill gains 2 when you lose, or fail on most of your dice. Spending Exertion adds the margin, or half "
            "your Marks if unopposed. Ranks take 24, 48 and 72: half with a ruling Foundation of 3, double with 1."
        ),
        "Fading, degrade, degradation": (
            "After a leap in time, up to three of your five least practised Skills may each lose their Practice and a "
            "rank. An Omen says how many."
        ),
        "Traits, trait": (
            "Plain facts about you, such as One-eyed. One may let you skip a roll, or give Advantage or Disadvantage, "
            "as the Storyteller sees the scene. They add no dice."
        ),
        "Exertion, exhausted, exhaustion": (
            "What you have left to give, up to Resolve + Constitution + Charisma. Spend 1 for another die, or 2 when "
            "invoking an Echo. With none left, every pool loses 2 dice."
        ),
        "Rest, resting, march": (
            "A short rest restores 1 Exertion and a long one 2; a plentiful meal adds 1, and lacking food or water "
            "takes 1. Rest heals no Harm by itself."
        ),
        "Harm, harm tracks, wounds": (
            "Lasting hurt, on a track from 0 to 3 under each Foundation, each point costing a die there. It is the "
            "margin that you lost by, or your failures less your Marks, divided by your protection and rounded down."
        ),
        "Protection, armour, armor": (
            "Harm is divided by 2 in donned light armour, and by 3 in heavy. Against mental and social Harm, a lead "
            "of one or two tiers of Reputation does the same."
        ),
        "Dying, stabilise, stabilize, death": (
            "With a Harm track at 3, every roll must spend Exertion, and at 0 you die. A Healing roll that the "
            "Storyteller accepts stabilises you, though the track stays at 3."
        ),
        "Recovery, heal": (
            "With food and care, a short rest may heal 1 Harm and a long one 1 or 2, as the Storyteller judges. A "
            "track at 3 waits until you are stabilised."
        ),
        "Inventory, supplies, items, food, water": (
            "You have what is on your sheet and nothing else: armour, days of food and water, and named items. Weight "
            "is not counted, and the Storyteller approves each change."
        ),
    },
    "Rules of the community": {
        "Echoes, echo": (
            "Deeds and vows that you choose to carry, weighing 1 if yours alone, 2 for a Group and 3 if Pivotal to "
            "the community. One that is resolved may leave a Trait, standing or a fact."
        ),
        "Invoking, invoke, invocation": (
            "When a roll is about one of your Echoes, and the Storyteller agrees, tag it. You may then spend a second "
            "Exertion."
        ),
        "Capacity, over capacity, echo capacity, load": (
            "The weight of Echoes that you can bear: the higher of Strength and Dexterity, plus Intellect and "
            "Authority. Over it, a roll that invokes one loses a die."
        ),
        "Decadence, decadent": (
            "Someone who carries no Echo cares for nothing, and loses a die on every roll. Taking on any Echo ends it."
        ),
        "Pivotal, pivotal echo": (
            "An Echo of weight 3. When it is resolved, it shifts one Fortune and becomes a Foundation Myth."
        ),
        "Legacy, legacies": (
            "An Echo of someone who is gone, taken up by a successor. It gives a claim and a reason, and no rank."
        ),
        "Fortunes, fortune, vitality, cohesion, surplus, tradition": (
            "How the community fares in Vitality, Cohesion, Surplus, Standing and Tradition, each from 0, Crisis, to "
            "3, Abundance. They colour every scene, and never touch the dice."
        ),
        "Myths, myth, foundation myth, foundation myths": (
            "The community’s three newest great stories. Each has narrow effects, which apply only to a roll or Tide "
            "that is tagged with it, apart from Traits that it grants or denies."
        ),
        "Diagram, hierarchy, hierarchies, ruler, outsider, outcast, axis": (
            "Who counts for what: up to five axes, each with the tiers Honoured, Trusted, Acknowledged and Outcast. "
            "One Ruler sits above them all, and Outsiders stand apart."
        ),
        "Reputation, standing": (
            "Your tier against another’s, on the axis that matters. Its one rule is that a lead protects you from "
            "their mental and social Harm."
        ),
    },
    "Rules of the Weighing": {
        "Weighing, the weighing, character creation": (
            "Making a character. In private: a Concept, two d20s, Foundations and Skills. Then before the table: who "
            "we see, the others’ claims, and the Wanting."
        ),
        "Concept, tie": (
            "A few sentences on who this is, with a solid tie to the community. While they are a draft, only you and "
            "the Storyteller see it."
        ),
        "Points, budget, costs": (
            "A draft starts with 4 Foundation points and 12 Skill points. A Foundation of 2 costs 1, and 3 costs 3 in "
            "all. Skill ranks 1, 2 and 3 cost 1, 3 and 6 in all."
        ),
        "Birth Omen": "A private d20, rolled once. Half of it, rounded up, is added to your Foundation points.",
        "Guiding Hand": "A second private d20, rolled once. All of it is added to your Skill points.",
        "Who do we see?, who do we see": (
            "Your answer, to the whole table, on what others notice in your character. The others then make their "
            "claims."
        ),
        "Claims, claim": (
            "Another player says what they see in your draft. It needs a seconder, and falls only if both you and the "
            "Storyteller refuse it. If it stands, the Storyteller marks you, and the speaker gains a Word."
        ),
        "Words, word": (
            "You gain one for each accepted claim that you made. It buys a bargain on your own sheet, and is lost if "
            "unspent."
        ),
        "The Wanting, wanting, want, bargain, bargains": (
            "A Word buys +1 in a Foundation or a good Trait, for 3 Skill points; +1 in two Foundations, for 5 points "
            "or a bad Trait; or 5 points, for −1 in a Foundation."
        ),
    },
    "The nine Foundations": {
        "Strength, Crushed": "Force of body: lifting, breaking, holding. Its Harm track is Crushed.",
        "Dexterity, Bleeding": "Quickness, balance and a sure hand. Its Harm track is Bleeding.",
        "Constitution, Fever": "What the body can bear, and for how long. Its Harm track is Fever.",
        "Intellect, Fog": "Working things out, and remembering them. Its Harm track is Fog.",
        "Perception, Disoriented": "Noticing what is there, and what is not. Its Harm track is Disoriented.",
        "Resolve, Shock": "The will to go on. Its Harm track is Shock.",
        "Charisma, Tarnished": "What makes others want to be near you. Its Harm track is Tarnished.",
        "Guile, Exposed": "Seeming other than you are. Its Harm track is Exposed.",
        "Authority, Disgrace": "What makes others expect to obey you. Its Harm track is Disgrace.",
    },
}
"""Each key is a title, followed by other words that people may ask for it by."""

RULES_IN_BRIEF = [
    Explanation(group, title, text, tuple(aliases))
    for group, rules in _GROUPS.items()
    for names, text in rules.items()
    for title, *aliases in [names.split(", ")]
]
