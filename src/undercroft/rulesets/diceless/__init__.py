"""Diceless Dungeons."""
