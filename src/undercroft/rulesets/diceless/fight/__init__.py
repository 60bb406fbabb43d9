"""Fights, counted in rounds and paid for in wounds."""
