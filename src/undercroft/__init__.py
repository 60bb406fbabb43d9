"""Undercroft makes a dungeon adventure, has bots play it, prints it and referees it."""
