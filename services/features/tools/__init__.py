"""Cards and queries for the tools that every table has."""
