"""Getting cards and letters to chat channels and their members."""
