"""What the AI is told of a turn: the story in plain words, without its dice."""

from collections.abc import Iterator

from domain.core.asks import AskWithdrawn, unanswered_asks
from domain.core.cast import CharacterEvent, party
from domain.core.engine import Context, Event, Events, Game, Named
from domain.core.wording.prose import Narration, capitalised
from domain.games.chaos.adventure.encounters import EncounterBegan, EncounterEnded, encounter_in
from domain.games.chaos.adventure.fighting import GritTested, Struck
from domain.games.chaos.adventure.jobs import Offered
from domain.games.chaos.adventure.wounds import Died, Healed, Hurt, Wounded
from domain.games.chaos.core.clock import CLOCK, time_of_day
from domain.games.chaos.core.gear import GearGained, gear_of
from domain.games.chaos.core.rolls import Attempt, Rolled
from domain.games.chaos.core.scenes import SCENE
from domain.games.chaos.core.sheets import ORIGINS, SilverChanged
from domain.games.chaos.core.turns import Acted, Doing, PageTurned
from domain.games.chaos.core.world import Noted
from domain.tools.ai.commands import have_it_told
from domain.tools.world.entries import Kind
from domain.tools.world.events import EntrySet
from services.systems.moves import Narrator

HEAVY_BLOW = 4

_VOICE = (
    "You narrate a grim and wry fantasy story to its hero, as “you”, in the present tense. Use short, concrete "
    "sentences. Add one thing that is seen, heard or smelt, and never a new creature, door or treasure."
)
_SAMPLES = (
    (
        "Setting: You are a poacher with a bow, in the Salt Mine, at night. The Ash Wolf is here.\n"
        'The player said: "I loose an arrow at it"\n'
        "What happened: Your attack misses. The Ash Wolf wounds you lightly. It keeps fighting.",
        "Your arrow rings off the salt, a hand too high. The wolf comes in low, and its teeth scorch through your "
        "sleeve. It wheels in a puff of cinders, and gathers itself again.",
    ),
    (
        "Setting: You are a pilgrim with a staff, in Harrow Keep, in the morning.\n"
        "What happened: You look for work. Widow Pell has need of someone. A bell was stolen, and she wants it back.",
        "Widow Pell does not look up from her darning. “They took my bell,” she says, and bites the thread. The room "
        "smells of camphor and old money, and she is waiting for your answer.",
    ),
)
_ATTEMPTS = {
    Attempt.ODDS: ("The answer is no, and luck is against you.", "The answer is yes, and luck is with you."),
    Attempt.TEST: ("You try, and you fail.", "You try, and you succeed."),
    Attempt.ATTACK: ("Your attack misses.", "Your attack hits."),
    Attempt.DODGE: ("You fail to dodge.", "You dodge, and are unhurt."),
    Attempt.RUN: ("You try to run, and it catches up with you.", "You run, and get away."),
    Attempt.PARLEY: ("It will not listen to you.", "You talk it round."),
}
_DOINGS = {
    Doing.WORK: "You look for work.",
    Doing.RUMOURS: "You listen for rumours.",
    Doing.TAKE: "You agree to the job. It still lies ahead of you.",
    Doing.GIVE_UP: "You give up the job.",
    Doing.SET_OUT: "You set out.",
    Doing.GO_ON: "You go on.",
    Doing.GO_DEEPER: "You go deeper.",
    Doing.CREEP: "You creep on.",
    Doing.GO_ROUND: "You find a long way round.",
    Doing.GO_HOME: "You head home.",
    Doing.SEARCH: "You search the place.",
    Doing.SPARE: "You leave it alone.",
    Doing.SHORT_REST: "You rest a while.",
    Doing.LONG_REST: "You sleep until morning.",
    Doing.BUY: "You go to market.",
    Doing.SELL: "You find a buyer.",
    Doing.USE: "You tend a wound.",
    Doing.SETTLE: "You pay off an old trouble.",
}
"""A small model that is given the hero's name, or the task, tells of a second person, or of the task as done."""
_ERRANDS = (Doing.BUY, Doing.SELL, Doing.USE, Doing.TAKE, Doing.GIVE_UP)


def _setting(game: Game, who: Named | None) -> list[str]:
    return list(_circumstances(game, who))


def _circumstances(game: Game, who: Named | None) -> Iterator[str]:
    scene = game[SCENE]
    if who:
        weapon = max((e for e in gear_of(game, who) if e.weapon is not None), key=lambda e: e.weapon or 0, default=None)
        armed = f", armed with: {weapon.name.lower()}" if weapon else ""
        yield f"You are a lone {game[ORIGINS][who.id].archetype.lower() or 'adventurer'}{armed}."
    dark = ", and pitch dark" if scene.is_dark else ""
    yield f"The place is {scene.place}, and it is {time_of_day(game[CLOCK])}{dark}."
    if foe := encounter_in(game):
        yield f"{capitalised(foe.name)} is here."
    elif scene.obstacle:
        yield f"Something is in the way: {scene.obstacle.name.lower()}."


def _gist(event: Event) -> str:
    match event:
        case Rolled():
            return "" if event.note in ("The road", "The search") else _ATTEMPTS[event.stakes.attempt][event.succeeds]
        case Struck() if event.encounter.health:
            return "It is wounded, and still alive." if event.blow.damage else "The blow does it no harm."
        case Hurt():
            how = "badly" if event.points >= HEAVY_BLOW else "lightly"
            return f"You are {how} hurt{event.cause and f' by {event.cause}'}." if event.points else "You are not hurt."
        case GritTested():
            return "It is still here, but has lost its nerve." if event.encounter.is_wavering else "It fights on."
        case EncounterBegan():
            return f"You meet {event.encounter.name}. The fight has not begun."
        case Wounded():
            return "You collapse, and barely survive." if event.health.current else ""
        case Died():
            return "You die."
        case Healed():
            return "You feel better."
        case SilverChanged():
            return "You gain some silver." if event.amount > 0 else "You have less silver now."
        case GearGained():
            return f"You get: {event.item.name}. {event.item.text}"
        case Offered():
            return "You have not yet agreed."
        case Noted() if event.lore.kind is Kind.PERSON:
            return f"You meet {event.lore.name}. {event.lore.note}"
        case EntrySet(entry=entry) if entry.kind is Kind.PERSON:
            return f"You meet {entry.name}. {entry.note}"
        case Acted():
            return _DOINGS[event.doing] if event.doing else ""
    return event.told() if isinstance(event, EncounterEnded) or isinstance(event.told(), Narration) else ""


NARRATOR = Narrator(lambda game: _VOICE, _setting, _gist, _SAMPLES)


def after_a_turn(event: Event, context: Context) -> Events:
    if not isinstance(event, PageTurned):
        return
    game, lead = context.game, context.game.played[0]
    if len(party(game)) <= 1:
        # Someone who plays alone, and has done something else, is not going to make that roll.
        yield from (AskWithdrawn(ask=number) for number in unanswered_asks(game))
    if not (isinstance(lead, Acted) and lead.doing in _ERRANDS):
        actor = lead.character if isinstance(lead, Acted | Rolled | CharacterEvent) else None
        yield from have_it_told(context, actor or next(iter(party(game)), None))
