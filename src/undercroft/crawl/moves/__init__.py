"""What the party can do in any game, and what comes of it."""
