"""Dice that belong to no game: free-form rolls, saved rolls and plain sums."""
