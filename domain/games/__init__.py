"""The rules of each game. No game knows another."""
