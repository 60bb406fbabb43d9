"""Creatures and treasure for the generator."""
