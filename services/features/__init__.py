"""The cards and queries that games share."""
