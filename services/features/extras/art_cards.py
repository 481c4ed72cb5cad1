"""A picture's card, and the page where pictures are offered and approved."""

from collections.abc import Mapping
from dataclasses import replace

from domain.core.engine import Context, Game
from domain.tools.art import (
    GALLERY,
    PICTURES,
    Art,
    ArtOffered,
    ArtShown,
    MakePortrait,
    MakeSceneArt,
    RemoveArt,
    ShowArt,
    may_see,
    on_show,
)
from projections.censor import Censor
from projections.site import Page
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Painting, Picture, Style, opens, runs
from services.systems.system import MemberPage

CARDS = CardSet()


def _with_the_art(card: Card, art: Art) -> Card:
    return replace(
        card, body=(*card.body, Painting(art.digest, art.named.name)), picture=Picture(art.named.name, art=art.digest)
    )


def _decisions(art: Art) -> tuple[Button, ...]:
    show = runs("Hang it" if art.sitter else "Show the table", ShowArt, Style.PRIMARY, picture=art.named)
    if art.shown_in:
        show = show._replace(label="Show it again", style=Style.PLAIN)
    remove = runs("Take it down" if art.shown_in else "Discard", RemoveArt, picture=art.named)
    show = show._replace(storyteller_only=not art.sitter)
    return tuple(each._replace(meant_for=(art.member,)) for each in (show, remove))


@CARDS.decorate_card.register
def _shown(event: ArtShown, card: Card, game: Game) -> Card:
    art = game[GALLERY].get(event.picture.id)
    if not (art and art.shown_in):
        return replace(card, title="A picture, since taken down.")
    card = replace(card, title=event.picture.name)
    return _with_the_art(card, art) if art.shown_in == card.number and PICTURES.is_on(game) else card


@CARDS.decorate_card.register
def _offered(event: ArtOffered, card: Card, game: Game) -> Card:
    if not (art := game[GALLERY].get(event.art.named.id)):
        return replace(card, title="A picture, since taken down.")
    if art.shown_in:
        return replace(card, title=f"A picture, since shown to the table: {event.art.named}")
    return replace(card, body=(Painting(art.digest, art.named.name),), buttons=_decisions(art))


def art_on_show(game: Game) -> list[Card]:
    return [_with_the_art(Card(art.named.name), art)] if (art := on_show(game)) else []


def _in_the_gallery(art: Art, game: Game) -> Card:
    if art.shown_in:
        state = "On the shared screen." if (now := on_show(game)) and now.shown_in == art.shown_in else "Shown earlier."
    else:
        state = "" if art.sitter else "Waiting for the Storyteller to show it."
    return _with_the_art(Card(art.named.name, (state,) if state else (), buttons=_decisions(art)), art)


def _page(context: Context, query: Mapping[str, str]) -> Page:
    PICTURES.require(context.game, context.actor)
    gallery = reversed(list(Censor(context.game).game(context.game)[GALLERY].values()))
    cards = [_in_the_gallery(art, context.game) for art in gallery if may_see(art, context.actor)]
    makers = [opens(spec.caption(), spec) for spec in (MakeSceneArt, MakePortrait) if context.has_painter]
    return Page("Pictures", "pictures.html", {"actor": context.actor, "cards": cards, "commands": makers})


ART_PAGE = MemberPage("Pictures", _page, lambda game, actor: PICTURES.is_on(game))
