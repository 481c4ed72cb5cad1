"""Read models built from a game or its record. Internal; see docs/reference/interface.md for what is offered."""
