"""The cards, queries and pages of Chrysalis."""
