"""The rules of The Chaos, for help."""

from services.systems.system import Explanation

_RULES = {
    "Dice": {
        ("Odds", "odds die"): "Roll 1d6. 4 or more favours you, and 3 or less is trouble.",
        ("Trait roll", "traits", "STR", "DEX", "WIL"): (
            "Roll 3d6 strictly under STR, DEX or WIL. Getting past an obstacle by another Trait than its own is at −1. "
            "A failure still gets you past, at a price."
        ),
        ("Modifiers", "modifier", "dark"): (
            "+1 if favourable or prepared, −1 if risky, rushed or in the dark, and −2 if desperate. On a Trait roll "
            "they change the score."
        ),
    },
    "Creatures": {
        ("Surprise", "distance"): (
            "A creature is 2d6 × 10 metres off. On 1d6, 1–2 surprises you, 3–4 the creature, 5 both and 6 neither. "
            "You can slip past one that has not noticed you."
        ),
        ("First to act", "initiative roll"): (
            "Each side rolls 1d6, unless only one is surprised. If you act first you have +1 in the first round. If it "
            "does, it closes in and you have −1."
        ),
        ("Fighting", "combat", "weapon", "armour"): (
            "Attack with 1d6. On 4 or more you deal 1d6 + weapon − armour, and otherwise you take its hit likewise."
        ),
        ("Grit", "morale"): (
            "A creature's Grit is 2d6. After each round it rolls 2d6, and above its Grit it seeks a way out. You can "
            "let it go, or have one more round at +1."
        ),
    },
    "Staying alive": {
        ("Wounds", "death", "dying", "shaken"): (
            "At 0 Health roll 1d6. 1–2 is death. 3–4 lowers maximum Health by 1. 5–6 leaves you shaken, with −1 on all "
            "rolls until a long rest. A survivor has 1 Health."
        ),
        (
            "Resting",
            "health",
            "healing",
        ): "A short rest gives 1d6 Health. A long one, in a safe place, gives all of it.",
        ("Watches", "time"): (
            "Each meaningful action in a perilous place marks a watch of ten minutes. The sixth draws a change in the "
            "situation, which is often a creature."
        ),
    },
}

RULES_IN_BRIEF = [
    Explanation(group, title, text, tuple(aliases))
    for group, rules in _RULES.items()
    for (title, *aliases), text in rules.items()
]
