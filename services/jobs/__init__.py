"""Work that nobody waits for: backups, archives and timers."""
