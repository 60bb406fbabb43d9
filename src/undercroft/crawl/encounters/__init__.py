"""Choosing creatures for a scene: what a fight should cost, what it does cost, and the search."""
