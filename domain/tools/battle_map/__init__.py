"""The battle map and its commands."""
