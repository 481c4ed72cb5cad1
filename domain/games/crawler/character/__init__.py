"""Making a crawler, and all that changes their sheet outside a fight."""
