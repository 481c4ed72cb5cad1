"""Scene art and made portraits. Each waits in secret until it is approved, and the record holds only its digest."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Annotated

from domain.core.cast import CHARACTERS, Presence, acting
from domain.core.commands import Command
from domain.core.engine import (
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    Named,
    Personal,
    Principal,
    Refusal,
    RevertPolicy,
    Slot,
)
from domain.core.engine.features import Feature
from domain.core.fields import NOTE_LENGTH, Pick, Speech
from domain.core.letters import ANY_STORYTELLER, LETTERS, post
from domain.core.publicity.portraits import PortraitSet, check_sitter
from domain.core.wording import Option, clipped

PICTURES = Feature("pictures", "Scene art and portraits, uploaded or made by the host’s image service.")

MOST_KEPT = 100
MOST_EVER = 1000
MOST_WAITING = 3
MOST_IN_A_DAY = 30


class Commission(Frozen):
    words: str
    member: MemberId
    sitter: Named | None = None
    """For a portrait."""


class Art(Commission):
    named: Named
    digest: str
    shown_in: int = 0
    """The action that last showed it to the table."""


class Tally(Frozen):
    day: date = date.min
    count: int = 0


COMMISSIONS = Collection("art-commissions", int, Commission, fleeting=lambda commission: True, is_prose=False)
GALLERY = Collection("art-gallery", int, Art)
EVER_KEPT = Collection("art-ever-kept", int, int, 0)
COMMISSIONED = Slot("art-commissioned", Tally, Tally())


class Commissioned(Event, topic="tools.art-commissioned.1"):
    """It has been paid for, so it cannot be taken back."""

    revert_policy = RevertPolicy.PERMANENT
    commission: Commission
    tally: Tally

    def evolve(self, game: Game) -> None:
        game[COMMISSIONS][game.number], game[COMMISSIONED] = self.commission, self.tally

    def audience(self, game: Game) -> Audience:
        return (self.commission.member,)

    def told(self) -> str:
        return "The host’s image service is at work on it. Play on: a notice follows."


class CommissionFailed(Personal, topic="tools.art-failed.1"):
    revert_policy = RevertPolicy.PERMANENT
    commission: int
    cause: str

    def evolve(self, game: Game) -> None:
        del game[COMMISSIONS][self.commission]
        post(game, self.member, self)

    def told(self) -> str:
        return f"No picture came. {self.cause}"


class ArtOffered(Event, topic="tools.art-offered.1"):
    revert_policy = RevertPolicy.PERMANENT
    art: Art
    commission: int | None = None

    def evolve(self, game: Game) -> None:
        game[GALLERY][self.art.named.id] = self.art
        game[EVER_KEPT].add(0, 1)
        if self.commission:
            del game[COMMISSIONS][self.commission]
        post(game, self.art.member if self.art.sitter else ANY_STORYTELLER, self)

    def mentions(self) -> Iterator[int]:
        yield self.art.named.id

    def audience(self, game: Game) -> Audience:
        return (self.art.member,)

    def told(self) -> str:
        return f"A picture waits for approval, on the site’s Pictures page: {self.art.named}"


def _clear_the_notice(game: Game, picture: int) -> None:
    game[LETTERS].remove_where(
        lambda letter: isinstance(letter.event, ArtOffered) and letter.event.art.named.id == picture
    )


class ArtShown(Event, topic="tools.art-shown.1"):
    picture: Named

    def evolve(self, game: Game) -> None:
        game[GALLERY][self.picture.id] = game[GALLERY][self.picture.id].model_copy(update={"shown_in": game.number})
        _clear_the_notice(game, self.picture.id)

    def told(self) -> str:
        """Its card adds the caption. A revert repeats this sentence, even after the picture is taken down."""
        return "A picture is shown."


class ArtRemoved(Event, topic="tools.art-removed.1"):
    """It holds only the picture's id, so that a caption which should not be seen is not told again."""

    picture: int
    member: MemberId
    shown_in: int

    def evolve(self, game: Game) -> None:
        del game[GALLERY][self.picture]
        _clear_the_notice(game, self.picture)

    def audience(self, game: Game) -> Audience:
        return None if self.shown_in else (self.member,)

    def told(self) -> str:
        return "A picture is taken down."

    def follows(self) -> Iterable[int]:
        return filter(None, [self.shown_in])


def on_show(game: Game) -> Art | None:
    shown = (each for each in game[GALLERY].values() if each.shown_in and PICTURES.is_on(game))
    return max(shown, key=lambda each: each.shown_in, default=None)


def may_see(art: Art, actor: Principal | None) -> bool:
    return bool(art.shown_in or (actor and actor.sees((art.member,))))


def check_room(game: Game) -> None:
    if len(game[GALLERY]) + len(game[COMMISSIONS]) >= MOST_KEPT:
        raise Refusal(f"A campaign keeps {MOST_KEPT} pictures. Take one down with “picture remove”.", code=Code.LIMIT)
    if game[EVER_KEPT][0] >= MOST_EVER:
        raise Refusal(f"A campaign takes at most {MOST_EVER:,} pictures over the years.", code=Code.LIMIT)


def _commissioned(context: Context, commission: Commission) -> Commissioned:
    game, today, last = context.game, context.now.date(), context.game[COMMISSIONED]
    if not context.has_painter:
        raise Refusal("The host has named no image service. A picture can still be uploaded, on the site.")
    check_room(game)
    if len(game[COMMISSIONS]) >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} pictures are being made already. Ask again when one is done.", code=Code.LIMIT)
    count = last.count if last.day == today else 0
    if count >= MOST_IN_A_DAY:
        raise Refusal(f"A campaign has {MOST_IN_A_DAY} pictures made in a day, by UTC.", code=Code.LIMIT)
    return Commissioned(commission=commission, tally=Tally(day=today, count=count + 1))


class _Picturing(Command):
    needs = PICTURES
    screened = True
    for_people_only = True


class MakeSceneArt(_Picturing, command="picture make", example="picture make A ford at dawn, under ice"):
    """Have the host's image service make a picture of a scene. The Storyteller sees it before the table does."""

    button = "Have a picture made"
    words: Annotated[str, Speech("What it shows", NOTE_LENGTH, bare=True, key="text")]

    def decide(self, context: Context) -> Events:
        yield _commissioned(context, Commission(words=self.words, member=context.actor.member))


class MakePortrait(_Picturing, command="picture portrait", example="picture portrait Grey braids"):
    """Have a portrait made from your sheet, and whatever you add."""

    button = "Have a portrait made"
    character: Annotated[Named, acting(Presence.PLAYING)]
    words: Annotated[str, Speech("What they look like", NOTE_LENGTH, bare=True, key="text")] = ""

    def decide(self, context: Context) -> Events:
        check_sitter(context, self.character)
        yield _commissioned(context, Commission(words=self.words, member=context.actor.member, sitter=self.character))


class OfferArt(Command, command="picture offer"):
    """No catalogue lists it, since a picture arrives as a file."""

    commission: Commission
    digest: str
    number: int | None = None

    def decide(self, context: Context) -> Events:
        game, wanted = context.game, self.commission
        if self.number is None:
            check_room(game)
        elif self.number not in game[COMMISSIONS]:
            return
        caption = f"A portrait of {wanted.sitter}" if wanted.sitter else clipped(" ".join(wanted.words.split()), 100)
        art = Art(**dict(wanted), named=game.new(caption or "A picture"), digest=self.digest)
        yield ArtOffered(art=art, commission=self.number)


class FailCommission(Command, command="picture fail"):
    """Ends a commission for which no picture came. No catalogue lists it, as the host's own job gives it."""

    number: int
    cause: str

    def decide(self, context: Context) -> Events:
        if commission := context.game[COMMISSIONS].get(self.number):
            yield CommissionFailed(commission=self.number, member=commission.member, cause=self.cause)


def _own_art(context: Context) -> Sequence[Option[Named]]:
    own = (each for each in context.game[GALLERY].values() if context.actor.sees((each.member,)))
    return [Option(each.named, each.named.name) for each in reversed(list(own))]


_ART = Pick("picture", _own_art, bare=True, if_no_options="You have no picture. The site’s Pictures page takes one.")


class ShowArt(_Picturing, command="picture show", example="picture show ford"):
    """Put scene art on the shared screen, as only the Storyteller can, or hang a portrait of your own."""

    button = "Approve a picture"
    verb = "Show it"
    picture: Annotated[Named, _ART]

    def decide(self, context: Context) -> Events:
        art = context.game[GALLERY][self.picture.id]
        if art.sitter and art.sitter.id not in context.game[CHARACTERS]:
            raise Refusal(f"{art.sitter} is no longer in the story.", code=Code.STALE)
        if art.sitter:
            check_sitter(context, art.sitter)
            yield PortraitSet(character=art.sitter, picture=art.digest)
        elif context.actor.storyteller:
            yield ArtShown(picture=self.picture)
        else:
            raise Refusal("Only the Storyteller puts a picture on the shared screen.", code=Code.FORBIDDEN)


class RemoveArt(_Picturing, command="picture remove", example="picture remove ford"):
    """Turn a picture down, or take it off the site and its card."""

    button = "Take a picture down"
    verb = "Take it down"
    picture: Annotated[Named, _ART]

    def decide(self, context: Context) -> Events:
        art = context.game[GALLERY][self.picture.id]
        yield ArtRemoved(picture=self.picture.id, member=art.member, shown_in=art.shown_in)
