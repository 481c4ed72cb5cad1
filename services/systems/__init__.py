"""What a rule system supplies."""
