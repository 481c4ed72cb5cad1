"""A whisper reaches the players whom it names. Like every secret, the Storyteller can read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from domain.core.cast import IN_STORY, NPCS, STORYTELLER_NAMES, characters, name_of, persona, player_of, reader_for
from domain.core.commands import Command
from domain.core.engine import (
    Audience,
    Code,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    Named,
    Refusal,
    RevertPolicy,
    Words,
)
from domain.core.fields import Lines, Pick, Several, never
from domain.core.letters import ANY_STORYTELLER, post
from domain.core.wording import Fit, Option, fold, listed, quoted
from domain.core.wording.names import best

LONGEST_WHISPER = 1500

_STORYTELLER = Option("Storyteller", "Storyteller", aliases=STORYTELLER_NAMES)
_JOINT = re.compile(r" ?(?:,(?: and| &)?|and\b|&) ?")
_ABOUT_THEM = re.compile(
    r" (?:is|was|has|had|will|would|can|could|did|may|must|knew|took|[a-z]+(?:n[’']t|[^\Wsiu]s|[^\We]ed))\b"
)


class Whispered(Event, topic="tools.whispered.2", replaces={"tools.whispered.1": dict}):
    revert_policy = RevertPolicy.PERMANENT
    sender: MemberId
    name: str
    reader: MemberId
    other_readers: tuple[MemberId, ...] = ()
    to: str
    text: Words

    def evolve(self, game: Game) -> None:
        for reader in (self.reader, *self.other_readers):
            post(game, reader, self)

    def told(self) -> str:
        return f"{self.name} whispers to {self.to}"

    def audience(self, game: Game) -> Audience:
        return tuple(each for each in (self.sender, self.reader, *self.other_readers) if each != ANY_STORYTELLER)


def _hearers(context: Context) -> Sequence[Option[Named | str]]:
    game, own = context.game, (None, context.actor.member)
    played = [each.offered_if(player_of(game, each.value) not in own) for each in characters(*IN_STORY)(context)]
    return [*played, _STORYTELLER.offered_if(not context.actor.storyteller)]


@dataclass(frozen=True)
class _Listener(Pick):
    """Takes no abbreviation. A whisper cannot be reverted, so "whisper to Mara" must not go to someone called Tom."""

    def fits(self, text: str, context: Context) -> Fit:
        fit, found = best(text, self.options(context))
        is_whole = fold(text) != "the" and any(f" {fold(text)} " in f" {fold(each.label)} " for each in found)
        return fit if fit >= Fit.ALIAS or is_whole else Fit.NONE

    def read(self, text: str, context: Context) -> Any:
        if not self.fits(text, context):
            names = listed((each.label for each in self.offers(context)), "or")
            raise Refusal(f"Start a whisper with who hears it. Nobody is called {quoted(text)}. Choose from {names}.")
        return super().read(text, context)


_LISTENER = _Listener("listener", _hearers, bare=True)


class Whisper(Command, command="whisper", example="whisper Mara The ferryman is lying", aliases=("w",)):
    """Say something to one character's player or several, or to the Storyteller, who can read every whisper."""

    verb = "Whisper"
    screened = True
    to: Annotated[Named | str, _LISTENER]
    text: Annotated[str, Lines("What you whisper", LONGEST_WHISPER, bare=True)]
    also: Annotated[tuple[Named | str, ...], Several("further listener", _hearers, when=never)] = ()

    @classmethod
    def reread(cls, values: dict[str, str], context: Context) -> dict[str, str]:
        """Finds the further listeners in "Bran, Ann the door is trapped" and in "Bran and Ann …"."""
        if "also" in values or "to" not in values:
            return values
        first, comma, rest = values["to"].partition(",")
        if not _LISTENER.fits(first, context) or (rest and _LISTENER.fits(values["to"], context)):
            return values
        text, also = f"{comma}{rest} {values['text']}", []
        while (joint := _JOINT.match(text)) and (name := _name_at_the_start(text[joint.end() :], context)):
            also.append(name)
            text = text[joint.end() + len(name) :]
        if not also:
            return values
        if _ABOUT_THEM.match(text):
            alone, both = f'whisper {first} "{values["text"]}"', f"whisper {first} also:{','.join(also)} text:…"
            raise Refusal(
                f"Is that for {also[-1]}, or about them? A whisper cannot be reverted, so type {quoted(alone)} "
                f"or {quoted(both)}.",
                code=Code.AMBIGUOUS,
            )
        return values | {"to": first, "also": "".join(f"{name}\n" for name in also), "text": text.lstrip(",: ")}

    def decide(self, context: Context) -> Events:
        listeners = list(dict.fromkeys([self.to, *self.also]))
        if npc := next((who for who in listeners if isinstance(who, Named) and context.game[NPCS][who.id]), None):
            raise Refusal(f"{npc} is an NPC. Whisper to the Storyteller instead.")
        readers = (reader_for(context.game, who) if isinstance(who, Named) else ANY_STORYTELLER for who in listeners)
        reader, *others = dict.fromkeys(readers)
        yield Whispered(
            sender=context.actor.member,
            name=name_of(context, persona(context)),
            reader=reader,
            other_readers=tuple(others),
            to=listed((who if isinstance(who, Named) else "the Storyteller" for who in listeners), most=4),
            text=context.pen.write(self.text),
        )


def _name_at_the_start(text: str, context: Context) -> str:
    words = text.split(" ")
    names = (" ".join(words[:count]).rstrip(",:") for count in range(min(len(words), 4), 0, -1))
    return next((name for name in names if name and _LISTENER.fits(name, context)), "")
