"""Filling a dungeon with monsters and treasure that suit the party."""
