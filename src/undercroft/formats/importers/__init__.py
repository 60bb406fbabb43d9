"""Maps that were made elsewhere. `maps` tells one kind from another."""
