"""Draws a card’s picture in the look of the site."""
