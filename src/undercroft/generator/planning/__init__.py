"""The first half of generating: every choice that no rule set's numbers touch."""
