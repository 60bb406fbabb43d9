"""Works out what a player means by what they say. It reads only what that player may know."""

from undercroft.api.understanding.conversation import LETTERS, Conversation, Turn
from undercroft.api.understanding.meant import Meant, Understanding
from undercroft.api.understanding.reading import understand

__all__ = ["LETTERS", "Conversation", "Meant", "Turn", "Understanding", "understand"]
