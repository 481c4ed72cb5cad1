"""The Weighing, from Concept to finalising. Claims and the Wanting have modules of their own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, ClassVar

from domain.core.asides import Aside
from domain.core.cast import (
    CHARACTERS,
    IN_STORY,
    PLAYERS,
    PRESENCE,
    TAKEN_NAMES,
    CharacterEvent,
    Entered,
    Presence,
    acting,
    audience_of,
    cast,
    is_a_draft,
    newcomer,
    player_of,
    plays,
    require,
    target,
)
from domain.core.commands import Command, Who
from domain.core.engine import (
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    MissingField,
    Named,
    Offer,
    Refusal,
    numbered,
    order,
)
from domain.core.fields import NAME, Pick, Text, never, on_or_off
from domain.core.letters import ANY_STORYTELLER, post
from domain.core.publicity.page_addresses import PageAddress, fix_address, free_address
from domain.core.requests import waiting
from domain.core.roll_secrecy import require_physical_dice
from domain.core.wording import counted, listed
from domain.games.kodranni.community.diagram import AXES, JoinedAsOutcast
from domain.games.kodranni.rolls.dice_and_omen import OMEN
from domain.games.kodranni.rolls.omens import OMEN_SIDES
from domain.games.kodranni.sheet.echoes import EchoShared, legacies_of
from domain.games.kodranni.sheet.exertion import ExertionBegun
from domain.games.kodranni.sheet.foundations import most_exertion
from domain.games.kodranni.weighing.drafts import OWN_DRAFT, STARTING, UNSPENT, Budget, own_draft, shift_budget

MOST_DRAFTS = 3


class Passage(StrEnum):
    CONCEPT = "Concept"
    TIE = "Tie to the community"
    SEEN = "Who do we see?"


class Gift(StrEnum):
    BIRTH_OMEN = "Birth Omen"
    GUIDING_HAND = "Guiding Hand"


PASSAGES = Collection("passages", Passage, str, "")
GIFTS = Collection("gifts", Gift, int)
READY = Collection("ready", int, bool, False)


def worth(gift: Gift, face: int) -> tuple[Budget, int]:
    """The Birth Omen gives half its face, rounded up, in Foundation points; the Guiding Hand, its face."""
    return (Budget.FOUNDATION, (face + 1) // 2) if gift is Gift.BIRTH_OMEN else (Budget.SKILL, face)


class PassageWritten(CharacterEvent, topic="kodranni.passage-written.1"):
    passage: Passage
    text: str

    def evolve(self, game: Game) -> None:
        game[PASSAGES.of(self.character)][self.passage] = self.text

    def told(self) -> str:
        return f"{self.passage}{'' if self.passage is Passage.SEEN else ':'} {self.text}"

    def audience(self, game: Game) -> Audience:
        """The table hears who it sees. A draft's Concept is between its player and the Storyteller."""
        return None if self.passage is Passage.SEEN else audience_of(game, self.character)

    def is_overtaken(self, game: Game) -> bool:
        return not is_a_draft(game, self.character)


class GiftRolled(CharacterEvent, topic="kodranni.gift-rolled.1"):
    gift: Gift
    face: int
    by_hand: bool
    budget: Budget
    points: int

    def evolve(self, game: Game) -> None:
        game[GIFTS.of(self.character)][self.gift] = self.face

    def told(self) -> str:
        how = ", entered by hand" if self.by_hand else ""
        return f"{self.character}’s {self.gift} is {self.face}{how}: {counted(self.points, self.budget)}."


class DraftRejected(Event, topic="kodranni.draft-rejected.1"):
    character: Named
    note: str
    is_discarded: bool = False
    tells: MemberId | None = None
    """The player who gets it as a letter."""

    def evolve(self, game: Game) -> None:
        if self.tells:
            post(game, self.tells, self)
        del game[TAKEN_NAMES][self.character.name]
        for collection in (CHARACTERS, PRESENCE, PLAYERS):
            del game[collection][self.character.id]

    def told(self) -> str:
        fate = "discarded by its player" if self.is_discarded else "set aside"
        return f"The concept for {self.character} is {fate}. {self.note}".strip()


class Readied(CharacterEvent, topic="kodranni.readied.1"):
    def evolve(self, game: Game) -> None:
        game[READY][self.character.id] = True
        post(game, ANY_STORYTELLER, self)

    def told(self) -> str:
        return f"{self.character} is ready to be weighed."

    def is_overtaken(self, game: Game) -> bool:
        return not is_a_draft(game, self.character)

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return (ANY_STORYTELLER,)


class Finalised(Event, topic="kodranni.finalised.1"):
    character: Named
    legacies: tuple[Named, ...] = ()
    """Echoes of those who are gone, which the draft took up in secret."""
    page: PageAddress | None = None
    tells: MemberId | None = None
    """The player who gets it as a letter."""

    def evolve(self, game: Game) -> None:
        if self.tells:
            post(game, self.tells, self, is_sent=False)
        game[PRESENCE][self.character.id] = Presence.PLAYING
        fix_address(game, self.character, self.page)
        for budget in Budget:
            del game[UNSPENT.of(self.character)][budget]

    def told(self) -> str:
        legacy = f", carrying on {listed(f'“{echo}”' for echo in self.legacies)}" if self.legacies else ""
        return f"{self.character} is weighed, and enters the story{legacy}."

    def is_overtaken(self, game: Game) -> bool:
        return game[PRESENCE].get(self.character.id) is not Presence.PLAYING

    def transforms(self) -> Iterable[Named]:
        return (self.character,)


def write_passages(character: Named, concept: str = "", tie: str = "", seen: str = "") -> Events:
    for passage, text in zip(Passage, (concept, tie, seen), strict=True):
        if text:
            yield PassageWritten(character=character, passage=passage, text=text)


def _concept_aside(context: Context, draft: Named, concept: str, tie: str) -> Events:
    """The Storyteller gets it as a letter, since they may reject it."""
    if passages := tuple(write_passages(draft, concept, tie)):
        yield Aside(events=passages, to=() if context.actor.storyteller else (ANY_STORYTELLER,))


def _absent_player(context: Context, draft: Named) -> MemberId | None:
    """Its player, unless they are the one who acts."""
    player = player_of(context.game, draft)
    return None if player == context.actor.member else player


def begin_play(game: Game, character: Named) -> Events:
    """A new character has full Exertion, and is Outcast on every axis."""
    yield ExertionBegun(character=character, points=most_exertion(game, character))
    yield JoinedAsOutcast(person=character, axes=game[AXES])


def would_lose(game: Game, character: Named) -> list[str]:
    unspent = game[UNSPENT.of(character)]
    unrolled = [f"the unrolled {gift}" for gift in Gift if gift not in game[GIFTS.of(character)]]
    left = [counted(unspent[budget], f"unspent {budget}") for budget in Budget if unspent[budget]]
    asked = (n for n, each in waiting(game).items() if each.wish and character.id in each.wish.mentions())
    return [*left, *unrolled, *(f"the waiting request {numbered(number)}" for number in asked)]


class Create(Command, command="create", example="create Mara concept:“A ferryman’s widow” tie:“Keeps the ford”"):
    """Begin a character with a Concept and a tie to the community."""

    verb = "Begin"
    screened = True
    called: Annotated[str, NAME]
    concept: Annotated[str, Text(Passage.CONCEPT, is_long=True)] = ""
    tie: Annotated[str, Text(Passage.TIE, is_long=True)] = ""

    def decide(self, context: Context) -> Events:
        game = context.game
        if sum(plays(game, context.actor, who) for who in cast(game, Presence.DRAFT)) >= MOST_DRAFTS:
            raise Refusal(
                f"You have {MOST_DRAFTS} drafts open. Discard one, or ask the Storyteller to finalise one.",
                code=Code.LIMIT,
            )
        who = newcomer(game, self.called)
        is_spare = any(plays(game, context.actor, each) for each in cast(game, Presence.PLAYING))
        yield Entered(character=who, presence=Presence.DRAFT, player=context.actor.member, is_spare=is_spare)
        yield from _concept_aside(context, who, self.concept, self.tie)
        for budget, points in STARTING.items():
            yield shift_budget(game, who, budget, points)


def _passage(passage: Passage) -> Text:
    """Its box opens with what is written."""

    def as_written(context: Context) -> str | None:
        who = context.given.get("character")
        return (context.game[PASSAGES.of(who)][passage] or None) if who else None

    return Text(passage, suggest=as_written, is_long=True)


class Describe(Command, command="describe", example="describe A tall woman who counts the boats twice"):
    """Describe your character (“Who do we see?”), or rewrite your Concept or tie."""

    verb = "Write it"
    subjects = ("as",)
    character: Annotated[Named, replace(acting(*IN_STORY), suggest=own_draft)]
    seen: Annotated[str, replace(_passage(Passage.SEEN), bare=True)] = ""
    concept: Annotated[str, _passage(Passage.CONCEPT)] = ""
    tie: Annotated[str, _passage(Passage.TIE)] = ""

    @property
    def chooses_the_table(self) -> bool:
        return bool(self.seen)

    def decide(self, context: Context) -> Events:
        if not context.actor.storyteller:
            require(context.game, self.character, *IN_STORY)
        written, given = context.game[PASSAGES.of(self.character)], (self.concept, self.tie, self.seen)
        concept, tie, seen = ("" if text == written[each] else text for each, text in zip(Passage, given, strict=True))
        if not (seen or concept or tie):
            raise MissingField("seen", f"Who do we see, when we look at {self.character}?")
        if seen and is_a_draft(context.game, self.character):
            yield from write_passages(self.character, seen=seen)
            yield from _concept_aside(context, self.character, concept, tie)
        else:
            yield from write_passages(self.character, concept, tie, seen)


def _roll_gift(context: Context, who: Named, gift: Gift, by_hand: int | None = None) -> Events:
    face = by_hand or context.dice(OMEN_SIDES)
    budget, points = worth(gift, face)
    yield GiftRolled(character=who, gift=gift, face=face, by_hand=bool(by_hand), budget=budget, points=points)
    yield shift_budget(context.game, who, budget, points)


class RollGift(Command):
    verb = "Roll"
    screened = True
    gift: ClassVar[Gift]
    character: Annotated[Named, OWN_DRAFT]
    omen: Annotated[int | None, OMEN] = None

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        if self.gift in game[GIFTS.of(who)]:
            raise Refusal(f"The {self.gift} is rolled once only, and {who} has had it.")
        if self.omen:
            require_physical_dice(context)
        yield from _roll_gift(context, who, self.gift, self.omen)


class RollGifts(Command, command="draft dice"):
    """Roll your Birth Omen and your Guiding Hand together."""

    button = "Roll both d20s"
    verb = "Roll"
    screened = True
    character: Annotated[Named, OWN_DRAFT]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        if not (unrolled := [gift for gift in Gift if gift not in context.game[GIFTS.of(self.character)]]):
            raise Refusal(f"Each is rolled once only, and {self.character} has had both.")
        for gift in unrolled:
            yield from _roll_gift(context, self.character, gift)


class BirthOmen(RollGift, command="draft omen", aliases=("birth omen",)):
    """Roll your Birth Omen, in private and once only, for Foundation points."""

    button = "Birth Omen"
    gift = Gift.BIRTH_OMEN


class GuidingHand(RollGift, command="draft hand", aliases=("guiding hand",)):
    """Roll your Guiding Hand, in private and once only, for Skill points."""

    button = "Guiding Hand"
    gift = Gift.GUIDING_HAND


class RejectDraft(Command, command="draft reject", who=Who.STORYTELLER, example="draft reject Mara Too grand"):
    """Reject a concept, and discard its draft."""

    verb = "Reject"
    character: Annotated[Named, target(Presence.DRAFT)]
    note: Annotated[str, Text("Why", bare=True)] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        yield DraftRejected(character=self.character, note=self.note, tells=_absent_player(context, self.character))


class DiscardDraft(Command, command="draft discard", example="draft discard"):
    """Throw your own draft away."""

    verb = "Discard it"
    character: Annotated[Named, replace(OWN_DRAFT, bare=True)]

    @classmethod
    def asks_first(cls, values: Mapping[str, str], context: Context) -> bool:
        return True

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        yield DraftRejected(character=self.character, note="", is_discarded=not context.actor.storyteller)


class SayReady(Command, command="draft ready", example="draft ready", aliases=("ready",)):
    """Tell the Storyteller that your draft is ready to be finalised."""

    button = verb = "I’m ready"
    screened = True
    character: Annotated[Named, OWN_DRAFT]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        if context.game[READY][self.character.id]:
            raise Refusal(f"The Storyteller has been told that {self.character} is ready.", code=Code.STALE)
        yield Readied(character=self.character)


class Finalise(
    Command,
    command="draft finalise",
    who=Who.STORYTELLER,
    example="finalise Mara",
    aliases=("finalise", "finalize", "draft finalize"),
):
    """Bring a draft into play. Unspent Words and points are lost, after a warning."""

    verb = "Finalise"
    chooses_the_table = True
    character: Annotated[Named, target(Presence.DRAFT)]
    confirm: Annotated[bool, Pick("Lose what is unspent", on_or_off, when=never)] = False

    def decide(self, context: Context) -> Events:
        who = self.character
        require(context.game, who, Presence.DRAFT)
        for number, asked in waiting(context.game).items():
            # If it were approved after finalising, it would stay secret, and the chronicle would never tell of it.
            if isinstance(wish := asked.wish, EchoShared) and wish.character.id == who.id:
                decide = (Offer("Approve it", order("approve", id=number)), Offer("Deny it", order("deny", id=number)))
                raise Refusal(f"The request of {who} to take up “{wish.echo}” still waits. Decide it first.", *decide)
        if not self.confirm and (losses := would_lose(context.game, who)):
            anyway = Offer("Finalise anyway", order(self.name, character=who, confirm=True))
            raise Refusal(f"{who} would lose {listed(losses)}.", anyway)
        legacies, page = legacies_of(context.game, who), free_address(context.game, who)
        yield Finalised(character=who, legacies=legacies, page=page, tells=_absent_player(context, who))
        yield from begin_play(context.game, who)
