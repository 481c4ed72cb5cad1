"""The Weighing, in which a character is made."""
