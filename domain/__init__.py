"""Pure rules: no I/O, clock, randomness or framework. Internal; see docs/interface.md for what is offered."""
