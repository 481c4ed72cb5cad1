"""The campaign’s site: its public pages, those for members, and the archive."""
