"""How the rules say no."""

from typing import NamedTuple

from domain.table.values import Order


class Offer(NamedTuple):
    """A way forward that takes one tap."""

    label: str
    order: Order
    opens: bool = False
    """Shows the command's menu instead of running it."""


class Refusal(Exception):
    """Nothing was changed. The text says what was wrong and what to do."""

    def __init__(self, text: str, *offers: Offer) -> None:
        super().__init__(text)
        self.text = text
        self.offers = offers


class MissingField(Refusal):
    """The command needs one more answer, which a menu can ask for."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(text)
        self.key = key
