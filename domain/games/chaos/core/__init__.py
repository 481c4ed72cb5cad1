"""What the rest of The Chaos rests on: sheets, gear, the clock, cards and rolls."""
