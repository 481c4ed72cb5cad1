"""Discord, through discord.py, with no privileged intent."""
