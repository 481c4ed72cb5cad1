"""The dungeon running itself, and the choices that it offers."""
