"""Fights: attacks, reactions, the mobs’ turns, loot and duels."""
