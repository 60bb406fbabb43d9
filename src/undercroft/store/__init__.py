"""Saved games and campaigns, in SQLite."""
