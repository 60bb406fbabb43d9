"""Where everything in a room stands. It is worked out from the room, and never stored."""
