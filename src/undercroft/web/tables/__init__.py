"""A game with people sitting at it: seats, what they may ask for, and what they are sent."""
