"""Whose turn it is: a turn order with its count of rounds, or an open round in which all act at once."""
