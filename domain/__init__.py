"""Pure rules: no I/O, clock, randomness or framework. Internal; see docs/reference/interface.md for what is offered."""
