"""Chrysalis: a d20 and a modifier, two pools, lies, and records to hack."""
