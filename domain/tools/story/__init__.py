"""What people write: lines of the story, whispers and the journal. Their words can be taken back."""
