"""The campaign itself: its founding, its settings and its game sessions."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import (
    Backstage,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    Inert,
    MemberId,
    MissingField,
    Refusal,
    RevertPolicy,
    Slot,
)
from domain.core.fields import NAME_LENGTH, TITLE_LENGTH, Pick, Text, among, on_or_off
from domain.core.time_zones import TimeZone
from domain.core.wording import Option, counted


class Identity(Frozen):
    slug: str = ""
    system: str = ""


class AiMode(StrEnum):
    OFF = "off"
    COPILOT = "copilot"
    """It answers when addressed, and every change that it wants is a request."""
    SOLO = "solo"
    """It is the game master too."""
    TUTORIAL = "tutorial"
    """It is the game master, and explains the rules as they come up."""

    @property
    def runs_the_game(self) -> bool:
        return self in (AiMode.SOLO, AiMode.TUTORIAL)


class Readership(StrEnum):
    MEMBERS = "members"
    PUBLIC = "public"


class Preferences(Frozen):
    name: str = ""
    physical_dice: bool = False
    prefix: str = "!"
    indexed: bool = False
    time_zone: str = "UTC"
    ai: AiMode = AiMode.OFF
    story: Readership = Readership.MEMBERS
    """Who reads characters' speech."""


class Session(Frozen):
    number: int = 0
    title: str = ""
    open: bool = False

    def __str__(self) -> str:
        return f"Game session {self.number}" + (f", “{self.title}”," if self.title else "")


IDENTITY = Slot("identity", Identity, Identity(), is_prose=False)
PREFERENCES = Slot("preferences", Preferences, Preferences())
STORYTELLER = Slot("storyteller", MemberId, MemberId(""))
SESSION = Slot("session", Session, Session())
AI_READS_POSTS = Slot("ai-reads-posts", bool, False)
"""Whether the table has been told so."""
PUBLIC_SINCE = Slot("story-public-since", datetime, datetime.min.replace(tzinfo=UTC))


class Founded(Backstage, topic="table.founded.1"):
    revert_policy = RevertPolicy.PERMANENT
    slug: str
    name: str
    system: str
    storyteller: MemberId

    def evolve(self, game: Game) -> None:
        game[IDENTITY] = Identity(slug=self.slug, system=self.system)
        game[PREFERENCES] = Preferences(name=self.name)
        game[STORYTELLER] = self.storyteller

    def told(self) -> str:
        return f"{self.name} is founded."


class Imported(Inert, topic="table.imported.1"):
    characters: int

    def told(self) -> str:
        return f"A snapshot is imported, with {counted(self.characters, 'character')}."


_SENT = "What is said to it goes to the host’s language model, with the cards and sheets that bear on it."
_POSTS = "It can also look up what is posted in a story channel, except by those who give “story leave-out”."
_AI_NEWS = {
    AiMode.OFF: "The AI is off.",
    AiMode.COPILOT: f"The AI is on. It answers to “ai”, and the Storyteller approves any change. {_SENT}",
    AiMode.SOLO: f"The AI is now the game master. Tell it what you do, with “do”. {_SENT}",
    AiMode.TUTORIAL: f"The AI is now the game master, and teaches. Tell it what you do, with “do”. {_SENT}",
}
_NEWS_WITH_NO_MODEL = (
    "The game now runs itself, from its own tables. If the host names a language model, that will be the game master, "
    "and be sent the cards and sheets that it needs."
)


def _ai_modes(context: Context) -> Sequence[Option[AiMode]]:
    aliases = {AiMode.OFF: ("no", "none"), AiMode.COPILOT: ("on", "yes")}
    modes = (mode for mode in AiMode if "do" in context.commands or not mode.runs_the_game)
    return among(modes, aliases)(context)


def _has_ai_modes(context: Context) -> bool:
    return context.has_model or "do" in context.commands


class PreferencesSet(Event, topic="table.preferences-set.1"):
    preferences: Preferences
    changes_ai: bool = False
    changes_the_rest: bool = True
    has_model: bool = True
    tells_of_posts: bool = False

    def evolve(self, game: Game) -> None:
        if self.changes_ai:
            game[AI_READS_POSTS] = self.tells_of_posts
        game[PREFERENCES] = self.preferences.model_copy(update={"story": game[PREFERENCES].story})

    def told(self) -> str:
        now = self.preferences
        news = _NEWS_WITH_NO_MODEL if now.ai.runs_the_game and not self.has_model else _AI_NEWS[now.ai]
        if not self.changes_ai:
            return self._the_rest
        news = f"{news} {_POSTS}" if self.tells_of_posts else news
        return f"{news} {self._the_rest}" if self.changes_the_rest else news

    @property
    def _the_rest(self) -> str:
        now = self.preferences
        dice = "may enter physical dice" if now.physical_dice else "may not enter physical dice"
        search = "may" if now.indexed else "may not"
        return (
            f"In {now.name}, players {dice}, search engines {search} list the archive, days follow "
            f"{now.time_zone}, and typed commands in chat start with {now.prefix}"
        )


class ReadershipSet(Event, topic="table.readership-set.1"):
    """It cannot be reverted, so the table always hears in so many words who reads what they say."""

    revert_policy = RevertPolicy.PERMANENT
    readership: Readership
    at: datetime

    def evolve(self, game: Game) -> None:
        game[PREFERENCES] = game[PREFERENCES].model_copy(update={"story": self.readership})
        game[PUBLIC_SINCE] = self.at

    def told(self) -> str:
        if self.readership is Readership.PUBLIC:
            return "From now on, what characters say is public: on the share link, in the archive and in the book."
        return "What characters say is now for members only, and is taken off the public pages."


class SessionTurned(Event, topic="table.session-turned.1"):
    revert_policy = RevertPolicy.PERMANENT
    session: Session

    def evolve(self, game: Game) -> None:
        game[SESSION] = self.session

    def told(self) -> str:
        return f"{self.session} {'begins' if self.session.open else 'ends'}."


class ChangeSettings(Command, command="settings", who=Who.STORYTELLER, example="settings physical-dice:on"):
    """Change how this table plays."""

    for_people_only = True

    physical_dice: Annotated[
        bool,
        Pick("Players may enter physical dice", on_or_off, suggest=lambda t: t.game[PREFERENCES].physical_dice),
    ]
    title: Annotated[str, Text("Campaign name", NAME_LENGTH, key="name", suggest=lambda t: t.game[PREFERENCES].name)]
    prefix: Annotated[str, Text("Prefix of typed commands", 5, suggest=lambda t: t.game[PREFERENCES].prefix)]
    indexed: Annotated[
        bool, Pick("Search engines may list the archive", on_or_off, suggest=lambda t: t.game[PREFERENCES].indexed)
    ]
    time_zone: Annotated[
        str, TimeZone("Time zone", NAME_LENGTH, suggest=lambda t: t.game[PREFERENCES].time_zone, example="Europe/Oslo")
    ]
    ai: Annotated[AiMode, Pick("AI mode", _ai_modes, suggest=lambda t: t.game[PREFERENCES].ai, when=_has_ai_modes)]
    story: Annotated[
        Readership,
        Pick(
            "Who reads characters’ speech",
            among(Readership, {Readership.MEMBERS: ("private",), Readership.PUBLIC: ("everyone",)}),
            suggest=lambda t: t.game[PREFERENCES].story,
        ),
    ]

    def decide(self, context: Context) -> Events:
        if " " in self.prefix or self.prefix[-1].isalnum():
            raise Refusal(
                "A prefix has no space and ends in a sign, as ! and k! do, so that talk is never taken for it."
            )
        before, after = context.game[PREFERENCES], Preferences(name=self.title, **vars(self))
        if after.story != before.story:
            yield ReadershipSet(readership=after.story, at=context.now)
            if after == (before := context.game[PREFERENCES]):
                return
        event = PreferencesSet(
            preferences=after,
            changes_ai=after.ai != before.ai,
            changes_the_rest=after.model_copy(update={"ai": before.ai}) != before,
            has_model=context.has_model,
            tells_of_posts=context.has_model and after.ai not in (before.ai, AiMode.OFF),
        )
        if after == before:
            raise MissingField("physical-dice", f"Nothing is changed yet. {event.told()}")
        yield event


class StartSession(Command, command="session start", who=Who.STORYTELLER, example="session start The thaw"):
    """Begin a game session."""

    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True)] = ""

    def decide(self, context: Context) -> Events:
        last = context.game[SESSION]
        if last.open:
            raise Refusal(f"{last} is still open. End it first, with “session end”.")
        yield SessionTurned(session=Session(number=last.number + 1, title=self.title, open=True))


class EndSession(Command, command="session end", who=Who.STORYTELLER):
    """End the game session."""

    def decide(self, context: Context) -> Events:
        session = context.game[SESSION]
        if not session.open:
            raise Refusal("No game session is open. Begin one with “session start”.")
        yield SessionTurned(session=session.model_copy(update={"open": False}))
