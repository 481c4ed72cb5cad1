"""The optional features, as a part for a rule system to include."""

from domain.core import switching
from domain.core.engine.rulebook import declared_in
from domain.tools import art, contacts, conversation, scenes, splitting
from domain.tools.battle_map import mapping, maps
from domain.tools.story.talk import VOICE
from services.cards.model import opens, runs
from services.chat.features import FEATURES_ON
from services.features.extras import art_cards, contact_cards, map_cards, reels, scene_cards
from services.systems.catalogue import Chapters
from services.systems.system import Part

# fmt: off
_CHAPTERS: Chapters = {
    "Contacts": (
        conversation.Talk, contact_cards.ShowContacts, contacts.AddContact, contacts.AddTopic, contacts.RevealContact,
        contact_cards.ShowHiddenContacts, contacts.RemoveContact,
    ),
    "The battle map": (
        mapping.ShowMap, mapping.MoveToken, mapping.NewMap, mapping.Draw, mapping.LiftFog, mapping.LayFog,
        mapping.AddToken, mapping.RemoveToken, mapping.OpenMap, mapping.PutMapAway, mapping.ForgetMap,
    ),
    "Pictures and reels": (
        art.MakeSceneArt, art.MakePortrait, art.ShowArt, art.RemoveArt, reels.ShowReel, reels.PlayReel,
    ),
    "Optional features": (switching.Switch,),
}
# fmt: on

EXTRAS = Part(
    declared=declared_in(art, contacts, conversation, maps),
    chapters=_CHAPTERS,
    cards=[art_cards.CARDS, contact_cards.CARDS, map_cards.CARDS],
    reactions=[conversation.remember_own_words],
    moves=[reels.REEL_MOVE],
    features=[contacts.NPC_MEMORY, maps.BATTLE_MAP, art.PICTURES, reels.REELS, VOICE],
    member_pages={"map": map_cards.MAP_PAGE, "pictures": art_cards.ART_PAGE},
    on_show=[art_cards.art_on_show, map_cards.map_on_show],
    doors=[
        (contacts.NPC_MEMORY, runs("Contacts", contact_cards.ShowContacts)),
        (reels.REELS, runs("Reel", reels.ShowReel)),
    ],
    bulletins=[FEATURES_ON],
)

SPLITTING = Part(
    declared=declared_in(scenes, splitting),
    chapters={"A split party": (splitting.SplitOff, splitting.Attend, splitting.Meanwhile, splitting.Merge)},
    cards=[scene_cards.CARDS],
    gates=[splitting.not_while_split],
    reactions=[splitting.mark_the_scene],
    features=[scenes.SPLIT_PARTY],
    doors=[(scenes.SPLIT_PARTY, opens("Split", splitting.SplitOff))],
    pins=[scene_cards.scene_pins],
)
"""For a game that has EXTRAS, and whose rules let the party be in two places."""
