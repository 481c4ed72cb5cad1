"""A query whose card may be longer than one message in chat. Its result is always the whole list."""

from dataclasses import replace
from typing import Annotated

from domain.core.fields import Number, never
from services.cards.model import Block, Card, Style, runs
from services.commands.queries import Query, R

ROOM = 3300


class Paged(Query[R]):
    page: Annotated[int, Number("Page", 1, 9999, when=never)] = 1

    def paged(self, card: Card) -> Card:
        pages: list[list[Block]] = [[]]
        used = 0
        for block in card.body:
            size = len(str(block)) + len("**** \n")
            if pages[-1] and used + size > ROOM:
                pages.append([])
                used = 0
            pages[-1].append(block)
            used += size
        if len(pages) == 1:
            return card
        page = min(self.page, len(pages))
        values = {**self.order().values, "page": page % len(pages) + 1}
        more = runs(f"More ({page} of {len(pages)})", type(self), Style.PRIMARY, **values)
        return replace(card, body=tuple(pages[page - 1]), buttons=(more, *card.buttons))
