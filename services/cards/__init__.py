"""The one card model that every surface draws, and the cards of stored actions."""
