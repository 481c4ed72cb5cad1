"""Where faces come from, how likely they are, and the notation for free-form rolls."""
