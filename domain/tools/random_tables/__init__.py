"""Random tables and decks, and the cards that games are built from."""
