"""Making characters, raising them in level and showing them."""
