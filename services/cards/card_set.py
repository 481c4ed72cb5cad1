"""How a rule system's events and commands look, where a sentence is not enough."""

from collections.abc import Callable, Mapping, Sequence

from domain.core.commands import Command, CommandSpec
from domain.core.engine import Context, Event, Game, RawCommand, tell
from domain.core.engine.rulebook import Collision
from projections.handlers import Handlers
from services.cards.model import Block, Button, Card, Fact

Heading = Callable[[Context], Card]


def decorate_card(event: Event, card: Card, game: Game) -> Card:
    """The card of an action whose first event this is."""
    return card


def decorate_letter(event: Event, card: Card, game: Game) -> Card:
    """What a letter needs besides, since it is read away from the cards around it."""
    return card


def leads_to(event: Event, game: Game) -> Sequence[Button]:
    """Buttons for what the table may want to do next. Every event of an action can add some."""
    return ()


def shows(event: Event, game: Game) -> Sequence[Block]:
    """What the card adds below its sentences. Of an action's events of one kind, the last is asked."""
    return ()


def data_of(event: Event) -> Mapping[str, object]:
    """What scripts get beside the text. Where two of an action's events give one key, the first counts."""
    return {}


def next_step(event: Event, context: Context) -> Card | RawCommand | None:
    """What shows the actor, in private, what to do after an action whose first event this is: a card, or a query."""
    return None


def foresee(command: CommandSpec, context: Context) -> Sequence[Block]:
    """What submitting a panel would do. It raises whatever Refusal submitting would meet."""
    if not isinstance(command, Command):
        return ()
    events, rolls = command.rehearse(context)
    context.confide(any(event.audience(context.game) is not None for event in events))
    return () if rolls else [Fact("Then", " ".join(tell(events)) or "nothing changes.")]


class CardSet:
    """A module registers its functions on a set of its own, and a rule system lists the sets that it uses."""

    def __init__(self, *parts: "CardSet") -> None:
        self.decorate_card = Handlers(decorate_card)
        self.decorate_letter = Handlers(decorate_letter)
        self.leads_to = Handlers(leads_to)
        self.shows = Handlers(shows)
        self.data_of = Handlers(data_of)
        self.next_step = Handlers(next_step)
        self.foresee = Handlers(foresee)
        self.headings: dict[type[CommandSpec], Heading] = {}
        for part in parts:
            self.decorate_card.include(part.decorate_card)
            self.decorate_letter.include(part.decorate_letter)
            self.leads_to.include(part.leads_to)
            self.shows.include(part.shows)
            self.data_of.include(part.data_of)
            self.next_step.include(part.next_step)
            self.foresee.include(part.foresee)
            if twice := self.headings.keys() & part.headings.keys():
                raise Collision(f"Two functions head the panel of “{twice.pop().name}”.")
            self.headings |= part.headings

    def heads(self, spec: type[CommandSpec]) -> Callable[[Heading], Heading]:
        """Registers the top of a command's panel. It is drawn from `context.given`, however little is filled in."""
        return lambda heading: self.headings.setdefault(spec, heading)
