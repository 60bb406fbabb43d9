"""Moves, questions, rolls and events. It knows nothing of hit points."""
