"""How bots play, from what a player can see."""
