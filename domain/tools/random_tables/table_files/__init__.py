"""Reads random tables and decks as people keep them. `reading.tables_in` is the way in."""
