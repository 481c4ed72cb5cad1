"""The story as the record tells it: its fold, its chapters, and the book that they make."""
