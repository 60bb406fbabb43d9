"""The second half of generating: a design becomes an adventure for one rule set."""
