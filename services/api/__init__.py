"""What the HTTP API, the MCP server and `play --json` share."""
