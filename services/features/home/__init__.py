"""What matters to one member just now: what waits for them, their home card, and what they have missed."""
