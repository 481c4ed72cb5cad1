"""The ledger, the catalogue, cards, delivery and access. Internal; see docs/reference/interface.md for what is offered."""
