"""Spells, faith powers and magical things."""
