"""The cards, errands and pages of Chrysalis."""
