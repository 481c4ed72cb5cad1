"""Places on the Diagram that only the Storyteller knows of. They touch nothing public until each is revealed."""

from collections.abc import Sequence

from domain.core.cast import is_storyteller
from domain.core.engine import Backstage, Code, Collection, Context, Frozen, Game, Named, Refusal
from domain.core.fields import Pick, on_or_off
from domain.core.wording import Option
from domain.games.kodranni.community.diagram import Rung
from domain.tools.world.entries import id_for

MOST_HIDDEN = 200


class HiddenPlace(Frozen):
    """With no axis, it is the Ruler's seat or an Outsider's place."""

    name: str
    axis: Named | None = None
    rung: Rung | None = None
    is_outside: bool = False
    faction: str = ""

    @property
    def key(self) -> int:
        return id_for(f"{self.name} {self.axis.id if self.axis else ''}")

    @property
    def where(self) -> str:
        return f"{self.rung} in {self.axis}" if self.axis else "Outsider" if self.is_outside else "Ruler"

    def __str__(self) -> str:
        return f"{self.name}, {self.where}"


HIDDEN_PLACES = Collection("hidden-places", int, HiddenPlace)


class PlaceHidden(Backstage, topic="kodranni.place-hidden.1"):
    place: HiddenPlace
    is_dropped: bool = False

    def evolve(self, game: Game) -> None:
        if self.is_dropped:
            game[HIDDEN_PLACES].pop(self.place.key, None)
        else:
            game[HIDDEN_PLACES][self.place.key] = self.place

    def told(self) -> str:
        return f"{self.place}: {'no longer a hidden place' if self.is_dropped else 'hidden until you reveal it'}."


def hide(place: HiddenPlace, context: Context) -> PlaceHidden:
    context.confide()
    if not context.actor.storyteller:
        raise Refusal("Only the Storyteller keeps a place hidden.", code=Code.FORBIDDEN)
    if len(context.game[HIDDEN_PLACES]) >= MOST_HIDDEN:
        raise Refusal(f"At most {MOST_HIDDEN} places are hidden at once.", code=Code.LIMIT)
    return PlaceHidden(place=place)


def _hidden_places(context: Context) -> Sequence[Option[Named]]:
    return [
        Option(Named(key, each.name), str(each), aliases=(each.name,))
        for key, each in context.game[HIDDEN_PLACES].items()
    ]


HIDDEN_PLACE = Pick("hidden place", _hidden_places, bare=True, key="name", if_no_options="No place is hidden.")
IS_HIDDEN = Pick("Hidden until revealed", on_or_off, key="hidden", when=is_storyteller)
