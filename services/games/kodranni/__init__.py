"""Kodranni at the table: its cards, queries and importer."""
