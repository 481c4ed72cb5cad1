"""Read models of a Kodranni campaign."""
