"""The ledger, the catalogue, cards, delivery and access. Internal; see docs/interface.md for what is offered."""
