"""Cards and queries that every rule system shares."""
