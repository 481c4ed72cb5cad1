"""Storage: the append-only ledger, and the private vault beside it."""
