"""The Dungeon AI and the party's companion. They speak through the model, or else from their cards."""

from itertools import accumulate
from typing import Annotated

from domain.core.cast import name_of, persona
from domain.core.commands import Command, Who
from domain.core.engine import (
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    Inert,
    MissingField,
    Named,
    RevertPolicy,
    Slot,
    Words,
)
from domain.core.fields import NAME_LENGTH, TITLE_LENGTH, Number, Speech, Text
from domain.core.wording import listed
from domain.core.wording.prose import Narration
from domain.games.crawler.combat.attacking import Attacked
from domain.games.crawler.core.decks import Table, Temper, lines_of, read_remark
from domain.games.crawler.core.wounds import Hurt, MobHurt
from domain.games.crawler.dungeon.floors import FloorReached, RoomEntered
from domain.tools.ai.commands import LONGEST_QUESTION, AskTheAi, can_speak, have_it_said, is_listening
from domain.tools.ai.turns import Speaker

DUNGEON = "The Dungeon AI"
LOUDEST = 10
SHORTEST_SILENCE = 21
"""Messages from one unasked remark to the next, which keeps them under one in twenty."""


class Tuning(Frozen):
    snark: int = 7
    enthusiasm: int = 5
    cruelty: int = 3
    verbosity: int = 5
    companion: str = "Biscuit"
    nature: str = "a small, loyal and easily distracted dungeon ferret"

    @property
    def silence(self) -> int:
        return SHORTEST_SILENCE + 2 * (LOUDEST - self.verbosity)

    @property
    def sentences(self) -> int:
        return 1 + self.verbosity // 4


TUNING = Slot("crawler-tuning", Tuning, Tuning())
SPOKE_UP = Collection("crawler-spoke-up", int, bool, fleeting=lambda spoke: True)

_MANNERS = {
    Temper.SNARK: ("sincere", "dry", "witheringly sarcastic"),
    Temper.ENTHUSIASM: ("bored", "attentive", "wildly excited"),
    Temper.CRUELTY: ("kind", "indifferent to pain", "gleefully cruel"),
}


def the_dungeon(game: Game) -> Speaker:
    tuning = game[TUNING]
    manner = listed(words[min(2, getattr(tuning, temper) // 4)] for temper, words in _MANNERS.items())
    nature = f"the voice that runs a deadly dungeon as a game show. You are {manner}"
    return Speaker(name=DUNGEON, nature=nature, sentences=tuning.sentences)


def the_companion(game: Game) -> Speaker:
    return Speaker(name=game[TUNING].companion, nature=f"{game[TUNING].nature}, and the party’s companion", sentences=2)


class Tuned(Event, topic="crawler.tuned.1"):
    tuning: Tuning

    def evolve(self, game: Game) -> None:
        game[TUNING] = self.tuning

    def told(self) -> str:
        dials = listed(f"{name} {getattr(self.tuning, name)}" for name in (*Temper, "verbosity"))
        return f"{DUNGEON} has {dials}. The companion is {self.tuning.companion}, {self.tuning.nature}."


class Remarked(Inert, topic="crawler.remarked.1"):
    """From the cards."""

    revert_policy = RevertPolicy.PAPERWORK
    speaker: str
    text: str

    def told(self) -> str:
        return Narration(f"{self.speaker}: “{self.text}”")


class Spoke(Inert, topic="crawler.spoke.2", replaces={"crawler.spoke.1": dict}):
    """A player's own words, which the rest of the action answers."""

    revert_policy = RevertPolicy.PAPERWORK
    name: str
    words: Words
    to: str = ""

    def told(self) -> str:
        return f"{self.name}{self.to and f', to {self.to}'}: {self.words or '(deleted)'}"


class SpokeUp(Event, topic="crawler.spoke-up.1"):
    revert_policy = RevertPolicy.PAPERWORK

    def evolve(self, game: Game) -> None:
        game[SPOKE_UP][game.number] = True


def remark(game: Game, speaker: Speaker, table: Table, who: Named | None) -> Remarked:
    """The dials weigh the cards. The card's number picks one, so that talk throws no dice."""
    tuning, cards = game[TUNING], list(map(read_remark, lines_of(game, table)))
    weights = [sum(getattr(tuning, temper) ** 2 for temper in card.tags) if card.tags else LOUDEST for card in cards]
    reached = list(accumulate(weights if any(weights) else [1] * len(cards)))
    mark = game.public_actions * 7919 % reached[-1]
    card = next(card for card, top in zip(cards, reached, strict=True) if top > mark)
    text = " ".join([card.whole, *card.more][: speaker.sentences])
    return Remarked(speaker=speaker.name, text=text.replace("{who}", str(who or "crawler")))


def _occasion(event: Event) -> tuple[Table, Named | None] | None:
    match event:
        case Attacked() if event.blow.is_critical:
            return Table.ON_A_CRITICAL, event.character
        case MobHurt() if not event.hb.current:
            return Table.ON_A_KILL, event.by
        case FloorReached() | RoomEntered():
            return Table.ON_A_SCENE, None
        case Hurt() if 2 * event.hb.current <= event.hb.most:
            return Table.COMPANION, event.character
    return None


def speak_up(event: Event, context: Context) -> Events:
    game, tuning = context.game, context.game[TUNING]
    is_due = tuning.verbosity and game.number - max(game[SPOKE_UP].snapshot(), default=0) >= tuning.silence
    if is_due and (occasion := _occasion(event)):
        table, who = occasion
        speaker = the_companion(game) if table is Table.COMPANION else the_dungeon(game)
        yield SpokeUp()
        if can_speak(context):
            yield have_it_said(context, speaker, "", who, about=(game.number,))
        else:
            yield remark(game, speaker, table, who)


def _answered_from_the_cards(context: Context, speaker: Speaker, table: Table, words: str) -> Events:
    who = persona(context)
    yield Spoke(name=name_of(context, who), words=context.pen.write(words), to=speaker.name)
    yield remark(context.game, speaker, table, who)


class AskTheDungeon(AskTheAi, command="ai", example="ai add a fire sword that does 2d6+3"):
    """Speak to the Dungeon AI. With a model it also drafts changes to a sheet, and answers questions."""

    def decide(self, context: Context) -> Events:
        if is_listening(context):
            return super().decide(context)
        return _answered_from_the_cards(context, the_dungeon(context.game), Table.ANSWERS, self.words)


class AskTheCompanion(Command, command="companion", example="companion Which way?", aliases=("pet",)):
    """Speak to the party's companion."""

    button = "Talk to the companion"
    verb = "Say it"
    for_people_only = True
    is_addressed = True
    words: Annotated[str, Speech("What you say", LONGEST_QUESTION, bare=True, key="text")]

    def decide(self, context: Context) -> Events:
        speaker = the_companion(context.game)
        if is_listening(context):
            yield have_it_said(context, speaker, self.words, persona(context))
        else:
            yield from _answered_from_the_cards(context, speaker, Table.COMPANION, self.words)


def _dial(name: str) -> Number:
    return Number(name.title(), 0, LOUDEST, suggest=lambda context: getattr(context.game[TUNING], name))


class Tune(Command, command="tune", who=Who.STORYTELLER, example="tune snark:9 cruelty:2"):
    """Tune the Dungeon AI's voice, and name the companion. With verbosity 0, neither speaks unless addressed."""

    button = "Tune the Dungeon AI"
    for_people_only = True
    snark: Annotated[int, _dial("snark")]
    enthusiasm: Annotated[int, _dial("enthusiasm")]
    cruelty: Annotated[int, _dial("cruelty")]
    verbosity: Annotated[int, _dial("verbosity")]
    companion: Annotated[str, Text("The companion’s name", NAME_LENGTH, suggest=lambda t: t.game[TUNING].companion)]
    nature: Annotated[str, Text("What the companion is", TITLE_LENGTH, suggest=lambda t: t.game[TUNING].nature)]

    def decide(self, context: Context) -> Events:
        if (tuned := Tuned(tuning=Tuning(**vars(self)))).tuning == context.game[TUNING]:
            raise MissingField("snark", tuned.told())
        yield tuned
