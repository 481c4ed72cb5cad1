"""What the public sees of each game."""
