"""What the campaign is about, as its front page tells a stranger."""

from pydantic import Field

from domain.core.engine import Collection, Frozen
from domain.core.fields import NOTE_LENGTH, TITLE_LENGTH


class Premise(Frozen):
    title: str = Field(min_length=1, max_length=TITLE_LENGTH)
    who: str = Field("", max_length=NOTE_LENGTH)
    pressure: str = Field("", max_length=NOTE_LENGTH)
    choose: str = Field("", max_length=NOTE_LENGTH)


PREMISES = Collection("premise", int, Premise)
"""It holds at most one, under 0."""
