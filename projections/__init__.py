"""Read models built from a game or its record. Internal; see docs/interface.md for what is offered."""
