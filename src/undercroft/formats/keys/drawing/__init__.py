"""Draws a floor to fit the rooms and exits of a key that has no map."""
