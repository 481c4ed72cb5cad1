"""The world's cards and pages, its notes as files, and the search of all that is written."""
