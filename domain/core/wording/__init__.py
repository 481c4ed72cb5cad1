"""Reading the names that people type, and wording what they are told."""

from domain.core.wording.names import Fit, Option, by_name, find, fold
from domain.core.wording.prose import Worded, clipped, counted, listed, quoted, signed

__all__ = ["Fit", "Option", "Worded", "by_name", "clipped", "counted", "find", "fold", "listed", "quoted", "signed"]
