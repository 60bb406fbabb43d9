"""What parts and their fields are called, for a person."""

import re

from undercroft import english
from undercroft.adventure.contents import Clue, Trigger
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Link
from undercroft.adventure.vocabulary import Worded

# fmt: off
LINES = {
    "title": "Title", "name": "Name", "leader": "Leader", "feeling": "Mood", "role": "Who they are",
    "manner": "Manner", "thing": "Found on",
}
TEXTS = {
    "read_aloud": "Read aloud", "afterwards": "Read aloud once the creatures have gone",
    "notes": "Referee’s notes", "map_note": "The map’s own note", "seen": "Seen at once",
    "closer": "On a closer look", "secret": "Secret", "text": "Told", "want": "Wants",
    "reason": "Fights because", "sound": "Heard next door", "warning": "Warning at the exits",
    "greeting": "When hailed", "hook": "Hook", "task": "The goal, as the players know it",
    "background": "Background", "ending": "Told on winning", "quarrel": "Quarrel",
    "label": "Offered as", "sense": "Sensed next door", "tip": "Said of it elsewhere",
    "situation": "What is going on", "question": "What the players must work out",
    "knows": "Knows", "sign": "What the party notices", "when": "What leads to it",
    "abroad": "Seen away from their room",
}
OCCASIONS = {
    "success": "on success", "failure": "on failure", "on_look": "on a look",
    "on_search": "on a search", "on_greet": "when hailed", "sprung": "when sprung",
    "reward": "once overcome", "loot": "carried", "rules": "while here", "changes": "later on",
}
_OTHERS = {
    "members": "Monsters", "approaches": "Things to try", "effects": "What happens",
    "hints": "Sensed at the exit", "names": "Names",
}
# fmt: on
_KINDS = {
    "CastMember": "cast",
    "ClockStep": "clock",
    "Trigger": "event",
    "Change": "later change",
    "Group": "creatures",
}


def label_of(field: str) -> str:
    if field in OCCASIONS:
        return f"What is told or found {OCCASIONS[field]}"
    return (LINES | TEXTS | _OTHERS).get(field) or english.capital(field.replace("_", " "))


def kind_of(part: Worded) -> str:
    return _KINDS.get(type(part).__name__) or type(part).__name__.lower()


def title_of(part: Worded) -> str:
    match part:
        case Adventure():
            return part.title
        case Area():
            return part.name or f"Area {part.id}"
        case Floor():
            return f"Floor {part.number}"
        case Link():
            return f"the way between {part.a} and {part.b}"
        case Trigger():
            return f"On {part.on}"
        case Clue():
            return f"the clue “{opening(part.text)}”"
    told = getattr(part, "sign", "") or getattr(part, "text", "")
    return getattr(part, "name", "") or opening(told) or f"the {kind_of(part)}"


def opening(text: str) -> str:
    """Its first few words."""
    text = " ".join(text.split())
    return text if len(text) <= 40 else re.sub(r" \S*$", "", text[:40]) + "…"
