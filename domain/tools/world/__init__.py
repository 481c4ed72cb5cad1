"""The world: one entry for each person, place, faction, thing and thread, in every game."""
