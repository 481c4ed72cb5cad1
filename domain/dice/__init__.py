"""Where faces come from, and how likely they are."""
