"""The AI, as parts for a rule system to include."""

from domain.core.engine.rulebook import declared_in
from domain.tools.ai import turns
from domain.tools.ai.commands import Act, AskTheAi, Retry, tell_what_was_awaited
from services.assistant.cards import CARDS
from services.assistant.table_moves import MOVES
from services.systems.system import Part

COPILOT = Part(declared=declared_in(turns), chapters={"The AI": (AskTheAi, Retry)}, cards=[CARDS], moves=MOVES)

GAME_MASTER = Part(declared=(), chapters={"With an AI as game master": (Act,)}, reactions=[tell_what_was_awaited])
"""For a rule system that also has COPILOT, and moves which run the game."""
