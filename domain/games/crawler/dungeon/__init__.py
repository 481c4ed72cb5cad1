"""Floors, obstacles, quests and the daily dungeon."""
