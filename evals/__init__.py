"""Measures the built-in assistant with a real model. docs/playing/ai.md has the method and the figures."""
