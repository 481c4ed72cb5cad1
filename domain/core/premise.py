"""What the campaign is about, as its front page tells a stranger."""

from domain.core.engine import Collection, Frozen


class Premise(Frozen):
    title: str
    who: str = ""
    pressure: str = ""
    choose: str = ""


PREMISES = Collection("premise", int, Premise)
"""It holds at most one, under 0."""
