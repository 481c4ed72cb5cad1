"""What any game has: members, characters, commands, requests, game sessions and revert."""
