"""What the rest of The Crawler rests on: stats, sheets, items, dice and the party’s state."""
