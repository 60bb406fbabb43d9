"""One package for each game. They are found through the entry point group alone."""
