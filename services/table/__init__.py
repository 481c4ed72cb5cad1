"""Cards and errands that every rule system shares."""
