"""What people write: the lines of the story, and whispers. Their words can be taken back."""
