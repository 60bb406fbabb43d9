"""The words in an adventure that are a person's own, which no step may lose unasked."""

from collections import Counter

from undercroft.adventure.contents import Group
from undercroft.adventure.parts import texts_by_field, within
from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Part, Worded


def writing_in(part: Part) -> Counter[str]:
    found: Counter[str] = Counter()
    for inner in within(part):
        if isinstance(inner, Worded):
            found.update(filter(None, _own(inner)))
    return found


def _own(part: Worded) -> list[str]:
    following = {text for text, _ in part.mentions}
    texts = [
        text
        for field, text in (texts_by_field(part) if part.written else ())
        if field in part.written and text not in following
    ]
    if isinstance(part, Group) and "members" in part.written:
        texts += (kind.name for kind in part.members)
    if isinstance(part, Area):
        texts.append(part.map_note)
        # No scene made this room, so whatever it says was typed, if only into the file.
        if part.kind == "room" and not part.scenes:
            fields = ("name", "read_aloud", "afterwards", "notes")
            texts += (getattr(part, name) for name in fields if name not in part.written)
    return texts
