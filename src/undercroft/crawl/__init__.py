"""What every game shares: exploring, doors, light, time, talking, resting and town."""
