"""The Model Context Protocol server behind `undercroft mcp`."""
