"""A Model Context Protocol server, so that someone's own assistant can sit at the table."""
