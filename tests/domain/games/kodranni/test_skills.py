import pytest

from domain.games.kodranni.sheet.skills import ARCHETYPES
from tests.domain.games.kodranni.faces import shown

GUIDEBOOK = {
    "Warrior": (
        "Slash (Str), Pierce (Dex), Bash (Str), Unarmed (Str), Intimidate (Aut), Deflection (Res), Counter (Res), "
        "Command (Aut), Tactics (Int), Footwork (Dex), Combat Awareness (Per), Thrown (Con)"
    ),
    "Wayfarer": (
        "Scouting (Per), Trapping & Tracking (Per), Foraging & Fishing (Con), Archery (Per), Sailing & Navigation "
        "(Per), Animal Handling (Res), Dodge (Dex), Riding (Aut), Ambush & Camouflage (Gui), Swimming (Con), "
        "Wilderness (Con), Tradecraft (Cha)"
    ),
    "Artisan": (
        "Tailoring & Armory (Con), Smithing & Forging (Str), Carpentry & Masonry (Str), Brewing (Con), Fine "
        "Crafts (Dex), Shipwright (Str), Engineering & Design (Int), Bowyer & Fletcher (Con), Appraisal (Per), "
        "Handcrafting (Dex), Oversight (Aut), Tinkering & Repair (Con)"
    ),
    "Mother": (
        "Cooking & Preserving (Res), Herbalism (Int), Childcare (Res), Animal Husbandry (Res), Farming (Str), "
        "Empathy (Cha), Performance (Cha), Healing (Res), Etiquette (Res), Seduction (Cha), Influence (Aut), Muse "
        "(Aut)"
    ),
    "Sage": (
        "Debate & Rhetoric (Cha), Arithmetic & Accounting (Int), Investigation (Per), Folklore & Heraldry (Int), "
        "Cartography (Int), Mentoring (Cha), Illustration (Int), Negotiation (Aut), Insight (Per), Strategy "
        "(Int), Ritual (Aut), Preaching (Cha)"
    ),
    "Trickster": (
        "Lockpicking (Gui), Pickpocket (Gui), Sneak (Dex), Forgery (Gui), Slander & Ridicule (Cha), Smuggling "
        "(Gui), Deception (Gui), Streetwise (Gui), Acrobatics (Dex), Sleight of Hand (Gui), Off-hand & Improvised "
        "Combat (Dex), Climbing (Str)"
    ),
}


def ruling_foundations(archetype):
    return dict(entry.removesuffix(")").split(" (") for entry in GUIDEBOOK[archetype].split(", "))


def test_there_are_six_archetypes_of_twelve_skills():
    assert {name: set(skills) for name, skills in ARCHETYPES.items()} == {
        name: set(ruling_foundations(name)) for name in GUIDEBOOK
    }
    assert [len(skills) for skills in ARCHETYPES.values()] == [12] * 6


@pytest.mark.parametrize("archetype", GUIDEBOOK)
def test_a_skill_named_alone_is_rolled_with_its_ruling_foundation(rules, archetype):
    rules.character("Mara")
    for skill, foundation in ruling_foundations(archetype).items():
        roll = rules.roll("Mara", f'"{skill}"', faces=[5]).action.events[0]
        assert (roll.skill, roll.foundation[:3]) == (skill, foundation)


def test_anyone_may_roll_any_skill_at_rank_0_with_any_foundation(rules):
    rules.character("Mara", foundations={"Guile": 3})
    assert shown(rules.say("Mara", "roll gui farming"))["pool"] == 3


@pytest.mark.parametrize("rank", [-1, 4])
def test_ranks_run_from_0_to_3(rules, rank):
    rules.character("Mara")
    assert "3" in rules.refusal("st", f"correct skill Mara slash {rank}")
