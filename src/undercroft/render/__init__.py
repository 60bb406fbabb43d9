"""Maps and print."""
