"""Translation only: no rule and no card layout. Internal; see docs/reference/interface.md for what is offered."""
