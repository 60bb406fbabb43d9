"""Making characters, and what they carry and agree among themselves."""
