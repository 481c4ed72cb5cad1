"""A letter brings a secret event to someone who was not the one to act. Revert takes it back with its action."""

from domain.table.cast import own_characters, seat_of
from domain.table.events import AnyEvent, Event
from domain.table.state import Game, Shelf
from domain.table.values import Frozen, MemberId, Principal

MOST_LETTERS = 100
ANY_STORYTELLER = MemberId("storyteller")
"""In chat the Storyteller is a role, which several may hold."""


class Letter(Frozen):
    to: MemberId
    number: int
    event: AnyEvent
    is_sent: bool = True
    """Whether it goes by direct message, or only waits among the notices."""


LETTERS = Shelf("letters", str, Letter, is_prose=False)


def post(game: Game, to: MemberId, event: Event, *, is_sent: bool = True) -> None:
    letters = game[LETTERS]
    letters[f"{to} {-game.number:09}"] = Letter(to=to, number=game.number, event=event, is_sent=is_sent)
    for key in [key for key in letters if key.startswith(f"{to} ")][:-MOST_LETTERS]:
        del letters[key]


def recall(game: Game, number: int) -> None:
    for key in [key for key, letter in game[LETTERS].items() if letter.number == number]:
        del game[LETTERS][key]


def letters_for(game: Game, actor: Principal) -> list[Letter]:
    """Oldest first."""
    letters = game[LETTERS]
    if not letters:
        return []
    readers = [actor.member, *map(seat_of, own_characters(game, actor.member))]
    if actor.storyteller:
        readers.append(ANY_STORYTELLER)
    names = tuple(f"{each} " for each in readers)
    return sorted((letters[key] for key in letters if key.startswith(names)), key=lambda letter: -letter.number)
