"""Spells and magical things."""
