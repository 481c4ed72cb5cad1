"""Harm, and the Storyteller’s foes."""
