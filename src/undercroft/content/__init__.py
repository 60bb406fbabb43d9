"""Reads and checks content packs, ours and users'."""
