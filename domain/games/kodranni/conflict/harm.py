"""Harm and its healing. The Storyteller decides whether it happens; the rolls say how much."""

from collections.abc import Container, Iterable, Sequence
from typing import Annotated

from domain.core.asides import Aside
from domain.core.cast import CHARACTERS, CharacterEvent, Presence, characters, players_of, require
from domain.core.commands import Command, Who
from domain.core.engine import (
    Collection,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    MissingField,
    Named,
    Offer,
    RawCommand,
    Refusal,
    numbered,
)
from domain.core.fields import ActionNumber, Number, Pick, Several, never
from domain.core.wording import Option, listed
from domain.games.kodranni.conflict.foes import FOES, FoeHarmed, foes, is_down
from domain.games.kodranni.rolls.exchanges import exchange, loser_of, shortfall
from domain.games.kodranni.rolls.roll_record import recent_rolls
from domain.games.kodranni.sheet.dying import DYING, BeganDying, depends_on_stabilising
from domain.games.kodranni.sheet.exertion import shift_exertion
from domain.games.kodranni.sheet.foundations import FULL_TRACK, HARM, PHYSICAL, TRACK, Track, tracks
from domain.games.kodranni.sheet.inventory import ARMOUR


def harm_from(shortfall: int, protection: int) -> int:
    """Lasting injury from a lost exchange or a poor roll. Most hits come to 0 or 1."""
    return max(0, shortfall) // protection


class HarmReckoned(Event, topic="kodranni.harm-reckoned.1"):
    character: Named
    rolls: tuple[int, ...]
    shortfall: int
    protection: int
    points: int
    by_armour: bool = False
    """Whether the protection was that of the armour which the character wore."""

    def evolve(self, game: Game) -> None:
        """The tracks that it falls on follow, in events of their own."""
        if self.points:
            game[DEALT][game.number] = self
        if self.by_armour:
            game[ARMOUR].depends_on(self.character.id)

    def told(self) -> str:
        sums = f"lost by {self.shortfall}" if self.shortfall > 0 else "nothing was lost"
        sums += f", divided by protection {self.protection}" if self.protection > 1 and self.shortfall > 0 else ""
        return f"{self.character} takes {self.points or 'no'} Harm from {listed(map(numbered, self.rolls))}: {sums}."

    def follows(self) -> Iterable[int]:
        return self.rolls


DEALT = Collection("harm-dealt", int, HarmReckoned, fleeting=lambda harm: True)


def last_dealt(game: Game, character: Named, rolls: Iterable[int]) -> int | None:
    """The latest action that harmed a character from this exchange, whichever of its cards it was taken from."""
    dealt = game[DEALT].items()
    return max((n for n, h in dealt if h.character.id == character.id and set(h.rolls) <= set(rolls)), default=None)


class TrackChanged(CharacterEvent, topic="kodranni.track-changed.1"):
    track: Track
    before: int
    after: int

    def evolve(self, game: Game) -> None:
        game[HARM.of(self.character)][self.track] = self.after
        if self.after < self.before == FULL_TRACK:
            depends_on_stabilising(game, self.character)

    def told(self) -> str:
        if self.after == self.before:
            return f"{self.character}’s {self.track} is already {self.after}."
        verb = "heals" if self.after < self.before else "is harmed"
        return f"{self.character} {verb}: {self.track} goes from {self.before} to {self.after}."

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, [self.character]) if self.after > self.before else ()


def shift_track(game: Game, character: Named, track: Track, points: int) -> TrackChanged:
    before = game[HARM.of(character)][track]
    return TrackChanged(character=character, track=track, before=before, after=max(0, min(FULL_TRACK, before + points)))


def _sufferers(context: Context) -> Sequence[Option[Named]]:
    return [*characters(Presence.PLAYING)(context), *foes(context)]


def _loser(context: Context) -> Named | None:
    game = context.game
    if "source" not in context.given or not (loser := loser_of(exchange(game, context.given["source"]).values())):
        return None
    context.confide(loser.id in game[FOES])
    return game[FOES][loser.id].named if loser.id in game[FOES] else game[CHARACTERS].get(loser.id)


def protection_worn(game: Game, who: Named) -> int:
    return game[FOES][who.id].protection if who.id in game[FOES] else game[ARMOUR][who.id].protection


def _is_reckoned(context: Context) -> bool:
    return "source" in context.given and "points" not in context.given


def _donned_armour(context: Context) -> int | None:
    if "character" in context.given and context.given.get("track") in PHYSICAL:
        return protection_worn(context.game, context.given["character"])
    return None


def _kindred_tracks(context: Context) -> Sequence[Option[Track]]:
    first = context.given.get("track")
    return [o.offered_if(o.value != first and (o.value in PHYSICAL) == (first in PHYSICAL)) for o in tracks(context)]


_PROTECTIONS = (
    Option(1, "None", "No armour donned, or no lead in Reputation"),
    Option(2, "Light (÷2)", "Light armour, or one tier’s lead", ("light",)),
    Option(3, "Heavy (÷3)", "Heavy armour, or two tiers’ lead", ("heavy",)),
)


class Harm(Command, command="harm", who=Who.STORYTELLER, example="harm Mara Bleeding from:7 protection:2"):
    """Harm a character or a foe, by points that you name or that are worked out from a roll."""

    verb = "Apply Harm"
    message_menu = "Harm"
    sign = "🩸"
    source: Annotated[int | None, ActionNumber("From the roll", recent_rolls, key="from", seldom=True)] = None
    character: Annotated[Named, Pick("character or foe", _sufferers, bare=True, suggest=_loser)]
    track: Annotated[Track, TRACK]
    points: Annotated[int | None, Number("Points", 1, 9, bare=True, usual=lambda context: range(1, 6))] = None
    protection: Annotated[
        int, Pick("protection", lambda context: _PROTECTIONS, suggest=_donned_armour, when=_is_reckoned)
    ] = 1
    split: Annotated[
        tuple[Track, ...],
        Several("further track to split over", _kindred_tracks, when=lambda t: "track" in t.given, seldom=True),
    ] = ()
    share: Annotated[int, Number("Points on each further track", 1, 3, when=lambda t: "split" in t.given)] = 1
    besides: Annotated[
        int | None, ActionNumber("Earlier Harm from the same roll", reply=False, when=never, is_a_guard=True)
    ] = None

    @classmethod
    def usual_keys(cls, context: Context) -> Container[str]:
        return ("track",) if _is_reckoned(context) else ("track", "points")

    def decide(self, context: Context) -> Events:
        return self._harm_a_foe(context.game) if self.character.id in context.game[FOES] else self._harm(context.game)

    def _harm_a_foe(self, game: Game) -> Events:
        reckoned = None if self.points else self._reckon(game)
        shares, harm = self._shares(reckoned.points if reckoned else self.points or 0), game[HARM.of(self.character)]
        falls = not is_down(game, self.character) and any(
            harm[t] + points >= FULL_TRACK for t, points in shares.items()
        )
        rolls = tuple(exchange(game, self.source)) if self.source else ()
        yield FoeHarmed(foe=self.character, points=shares, rolls=rolls, falls=falls)
        if reckoned:
            yield Aside(events=(reckoned,))

    def _harm(self, game: Game) -> Events:
        who = self.character
        require(game, who, Presence.PLAYING)
        points = self.points
        if points is None:
            reckoned = self._reckon(game)
            points = reckoned.points
            yield reckoned
        harmed = self._shares(points)
        for track, share in harmed.items():
            yield shift_track(game, who, track, share)
        if not game[DYING][who.id] and any(game[HARM.of(who)][track] == FULL_TRACK for track in harmed):
            yield BeganDying(character=who)
            # This shows the Exertion left, kills at 0, and makes Dying depend on earlier changes to Exertion.
            yield from shift_exertion(game, who, 0)

    def _reckon(self, game: Game) -> HarmReckoned:
        if self.source is None:
            raise MissingField("points", "Name the points of Harm, or the roll that they come from.")
        rolls = exchange(game, self.source)
        short = shortfall(rolls.values(), self.character)
        if (earlier := last_dealt(game, self.character, rolls)) and earlier != self.besides:
            # Defaults are left out, so that the order fits on a button.
            values = {key: text for key, text in self.order().values.items() if (key, text) != ("share", "1")}
            again = Offer("Deal it again", RawCommand(self.name, values | {"besides": str(earlier)}))
            raise Refusal(f"{self.character} has already taken Harm from that roll, in {numbered(earlier)}.", again)
        worn = game[ARMOUR][self.character.id].protection
        return HarmReckoned(
            character=self.character,
            rolls=tuple(rolls),
            shortfall=short,
            protection=self.protection,
            points=harm_from(short, self.protection),
            by_armour=short > 0
            and self.track in PHYSICAL
            and self.protection == worn
            and self.character.id in game[CHARACTERS],
        )

    def _shares(self, points: int) -> dict[Track, int]:
        if self.track in self.split:
            raise Refusal(f"{self.track} already takes whatever is not split off. Split onto other tracks.")
        if len({track in PHYSICAL for track in (self.track, *self.split)}) > 1:
            raise Refusal("Harm cannot be split between physical tracks and mental or social ones.")
        rest = points - self.share * len(self.split)
        if self.split and rest < 1:
            raise Refusal(f"{points} Harm is too little to split that way: at least 1 must stay on {self.track}.")
        return {self.track: rest} | dict.fromkeys(self.split, self.share) if rest else {}


def _harmed_tracks(context: Context) -> Sequence[Option[Track]]:
    harm = context.game[HARM.of(context.given["character"])] if "character" in context.given else {}
    return [option.offered_if(bool(harm.get(option.value))) for option in tracks(context)]


class Heal(Command, command="heal", who=Who.STORYTELLER, example="heal Mara Bleeding 1"):
    """Heal Harm: usually 1 after a short rest, and 1 or 2 after a long one. It restores no Exertion."""

    verb = "Heal"
    sign = "🌿"
    character: Annotated[Named, Pick("character or foe", _sufferers, bare=True)]
    track: Annotated[Track, Pick("Harm track", _harmed_tracks, bare=True)]
    points: Annotated[int, Number("Points", 1, 9, bare=True, usual=lambda context: (1, 2, 3))]

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        if who.id not in game[FOES]:
            require(game, who, Presence.PLAYING, Presence.DRAFT, Presence.RETIRED)
        if not (harm := game[HARM.of(who)][self.track]):
            raise Refusal(f"{who} has no {self.track} to heal.")
        if who.id in game[FOES]:
            yield FoeHarmed(foe=who, points={self.track: -min(harm, self.points)})
            return
        if harm == FULL_TRACK and game[DYING][who.id]:
            raise Refusal(f"{who} is Dying, so {self.track} cannot heal. Use “stabilise” first.")
        yield shift_track(game, who, self.track, -self.points)
