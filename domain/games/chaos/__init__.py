"""The rules of The Chaos, a solo game of dice and cards."""
