"""Bots, their runs and the statistics."""
