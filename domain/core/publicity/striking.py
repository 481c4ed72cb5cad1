"""Striking: the record keeps everything, and what is shown of it leaves out what the Storyteller has struck."""

from abc import abstractmethod
from typing import Annotated

from domain.core.cast import Presence, target
from domain.core.commands import Command, Who
from domain.core.engine import Backstage, Code, Collection, Context, Events, Game, Named, Refusal
from domain.core.fields import Text
from domain.core.publicity.portraits import EVER_PORTRAYED
from domain.core.wording import counted, quoted
from domain.core.wording.phrases import Phrases, words_of

MOST_STRIKES = 200
LONGEST_STRIKE = 1900
MOST_COUNTED = 300_000
"""Characters that are searched to count a strike's places. No roll can be made meanwhile, so past this none are."""

STRUCK_TEXTS = Collection("struck-texts", str, bool)
STRUCK_PICTURES = Collection("struck-pictures", str, bool)


class BlackedOut(Backstage):
    @abstractmethod
    def texts(self) -> tuple[str, ...]:
        """Posted cards that hold any of these are drawn again."""


class Struck(BlackedOut, topic="table.struck.1"):
    text: str = ""
    pictures: tuple[str, ...] = ()
    places: int | None = None
    """How often the text stood in what was public, if that was counted."""

    def evolve(self, game: Game) -> None:
        if self.text:
            game[STRUCK_TEXTS][self.text] = True
        for picture in self.pictures:
            game[STRUCK_PICTURES][picture] = True

    def texts(self) -> tuple[str, ...]:
        return (self.text,) if self.text else ()

    def told(self) -> str:
        what = quoted(self.text) if self.text else counted(len(self.pictures), "portrait")
        if self.places == 0:
            return (
                f"Nothing on the public pages matches {what}, so check its spelling. "
                "It will be struck if it is ever written, unless you revert this."
            )
        if self.places:
            what += f", in {counted(self.places, 'place')}"
        return f"Struck from every public page, past ones included: {what}. The bot mends its own cards."


class StrikeText(Command, command="strike text", who=Who.STORYTELLER, example="strike text 14 Mill Lane"):
    """Black out some words wherever Kodranni shows them: on the site, in the archive and on its cards."""

    button = "Strike some words"
    for_people_only = True
    verb = "Strike"
    screened = True

    text: Annotated[str, Text("The words to strike", LONGEST_STRIKE, bare=True)]

    def decide(self, context: Context) -> Events:
        struck = context.game[STRUCK_TEXTS]
        if not words_of(self.text):
            raise Refusal(f"{quoted(self.text)} has no word to strike. Give the words as the page shows them.")
        if words_of(self.text) in map(words_of, struck):
            raise Refusal(f"{quoted(self.text)} is already struck.")
        if len(struck) >= MOST_STRIKES:
            raise Refusal(f"A campaign holds at most {MOST_STRIKES} struck texts.", code=Code.LIMIT)
        yield Struck(text=self.text, places=self._places(context))

    def _places(self, context: Context) -> int | None:
        if (public := context.texts_ever_public()) is None:
            return None
        texts, length = set[str](), 0
        for text in public:
            texts.add(text)
            if (length := length + len(text)) > MOST_COUNTED:
                return None
        wanted = Phrases([self.text])
        return sum(len(wanted.spans_in(text)) for text in texts)


class StrikePortraits(Command, command="strike portrait", who=Who.STORYTELLER, example="strike portrait Mara"):
    """Remove every portrait that a character has had from the site and the archive."""

    for_people_only = True
    verb = "Strike"
    screened = True

    character: Annotated[Named, target(Presence.PLAYING, Presence.RETIRED, Presence.DEAD)]

    def decide(self, context: Context) -> Events:
        game = context.game
        pictures = tuple(each for each in game[EVER_PORTRAYED.of(self.character)] if each not in game[STRUCK_PICTURES])
        if not pictures:
            raise Refusal(f"{self.character} has no portrait to strike.")
        yield Struck(pictures=pictures)
