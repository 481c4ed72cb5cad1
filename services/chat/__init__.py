"""What Discord, Fluxer and the terminal share."""
