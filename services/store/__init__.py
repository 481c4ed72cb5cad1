"""Storage: the append-only ledger, and the private private store beside it."""
