"""The AI on the record: what prompts its turns, and how they end."""
