"""The parts of Kodranni that are installed only by those who want them."""

import sys
from enum import Enum
from importlib.util import find_spec


class Extra(Enum):
    """Each is named as in `kodranni[ai]`, and its value is a module that it brings."""

    AI = "pydantic_ai"
    MCP = "mcp"
    TUI = "textual"

    @property
    def advice(self) -> str:
        """How to install it into this very environment. Empty if it is there."""
        if find_spec(self.value):
            return ""
        # The environments that uv makes have no pip.
        pip = (
            f'"{sys.executable}" -m pip install' if find_spec("pip") else f'uv pip install --python "{sys.executable}"'
        )
        return f'That part of Kodranni is not installed. Add it with: {pip} "kodranni[{self.name.lower()}]"'
