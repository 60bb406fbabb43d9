"""Battles in two ranks."""
