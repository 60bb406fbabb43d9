"""What characters can do between fights."""
