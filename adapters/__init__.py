"""Translation only: no rule and no card layout. Internal; see docs/interface.md for what is offered."""
