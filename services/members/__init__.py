"""Who the members are, and how they sign in."""
