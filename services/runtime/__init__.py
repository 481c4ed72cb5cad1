"""A running process: its settings, its open campaigns, and what keeps it going."""
