"""Gives each room the size, shape and furniture of what it is."""
