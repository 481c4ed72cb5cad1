"""Filling in a command by taps, and turning any tap or typed line into an answer."""
