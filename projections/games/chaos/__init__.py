"""What the public sees of a game of The Chaos."""
