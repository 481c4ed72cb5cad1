"""Kodranni at the table: its cards, errands and importer."""
