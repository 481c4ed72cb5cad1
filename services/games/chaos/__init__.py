"""The Chaos: its cards, its screen, its AI's moves and its `System`."""
