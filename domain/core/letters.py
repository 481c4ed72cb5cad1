"""A letter brings a secret event to someone who was not the one to act. Revert takes it back with its action."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping

from domain.core.cast import own_characters, seat_of
from domain.core.engine import AnyEvent, Collection, Event, Frozen, Game, MemberId, Principal

MOST_LETTERS = 100
ANY_STORYTELLER = MemberId("storyteller")
"""The address of a letter for the Storyteller. In chat that is a role, which several people may hold."""


class Letter(Frozen):
    to: MemberId
    number: int
    event: AnyEvent
    is_sent: bool = True
    """Whether it goes by direct message, or only waits among the notices."""


def _lapsed(letters: Mapping[str, Letter], old: Container[int]) -> Iterator[str]:
    """Each reader keeps their last old letters. Recent ones are not counted, so a revert cannot change which go."""
    by_reader: dict[MemberId, list[str]] = defaultdict(list)
    for key, letter in letters.items():
        if letter.number in old:
            by_reader[letter.to].append(key)
    return (key for keys in by_reader.values() for key in keys[:-MOST_LETTERS])


LETTERS = Collection("letters", str, Letter, lapsed=_lapsed, is_prose=False)
"""By reader, and then by position in the record."""


def post(game: Game, to: MemberId, event: Event, *, is_sent: bool = True) -> None:
    game[LETTERS][f"{to} {game.actions:09}"] = Letter(to=to, number=game.number, event=event, is_sent=is_sent)


def recall(game: Game, number: int) -> None:
    game[LETTERS].remove_where(lambda letter: letter.number == number)


def readers_for(game: Game, actor: Principal) -> list[MemberId]:
    """Every id that a letter for this actor may be addressed to."""
    seats = map(seat_of, own_characters(game, actor.member))
    return [actor.member, *seats, *([ANY_STORYTELLER] if actor.storyteller else [])]


def letters_for(game: Game, actor: Principal) -> list[Letter]:
    """Oldest first."""
    letters = game[LETTERS]
    if not letters:
        return []
    names = tuple(f"{each} " for each in readers_for(game, actor))
    keys = sorted((key for key in letters if key.startswith(names)), key=lambda key: key.rpartition(" ")[2])
    return [letters[key] for key in keys[-MOST_LETTERS:] if not letters[key].event.is_overtaken(game)]
