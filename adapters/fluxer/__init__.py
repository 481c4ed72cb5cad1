"""Fluxer, through fluxer-py. It has no buttons, menus or private replies, so reactions and direct messages serve."""
