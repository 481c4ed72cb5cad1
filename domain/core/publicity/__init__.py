"""What the public pages show: addresses, portraits, struck words and when the archive is due."""
