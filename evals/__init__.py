"""Measures the built-in assistant with a real model. docs/ai.md has the method and the figures."""
