"""The road, the town and its market."""
