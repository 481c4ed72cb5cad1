"""What a character does: jobs, journeys, fights, rest and trade."""
