"""Making characters, from a template, from scratch or from paper, and showing them."""
