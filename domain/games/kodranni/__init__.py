"""The rules of Kodranni, a module to a chapter: its state, events and commands together."""
