"""Stocking: how many of what, for this party, and what they have."""
