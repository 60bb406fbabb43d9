"""How bots fight, cast, heal and shop, from what a player can see."""
