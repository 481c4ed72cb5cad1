"""Reading the names that people type, and wording what they are told."""
