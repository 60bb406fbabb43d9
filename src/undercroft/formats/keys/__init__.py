"""Reads a written key: Markdown with numbered rooms. `reader` puts the parts together."""
