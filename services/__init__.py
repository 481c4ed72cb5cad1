"""The ledger, the catalogue, cards, delivery and access. What is offered to programs is in docs/reference/."""
