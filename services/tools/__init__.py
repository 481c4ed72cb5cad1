"""Cards and errands for the tools that every table has."""
