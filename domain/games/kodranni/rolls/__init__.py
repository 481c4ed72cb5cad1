"""Pools, rolls, Omens, calls and the Tide."""
