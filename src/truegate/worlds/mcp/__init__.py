"""A user's MCP server as a world. Only `settings` can be imported without the extra."""
