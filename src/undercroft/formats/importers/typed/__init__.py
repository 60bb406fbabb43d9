"""The steps of reading a typed map: its lines, its words, its cells, its signs and its numbers."""
