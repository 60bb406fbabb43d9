"""Monsters and sums in a room's prose, which a line would bring into play."""

import re
from collections.abc import Iterator

from undercroft import english
from undercroft.adventure import prose
from undercroft.formats.keys.bestiary import Bestiary
from undercroft.formats.keys.context import KeyContext
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.pasted import pasted_in
from undercroft.formats.keys.phrases import COUNT, FIGURE, label_of
from undercroft.formats.keys.treasure import SUM

_WORD = re.compile(r"[^\W\d_]+")
_BEFORE = re.compile(rf"\b({COUNT})(?: (?!of\b|the\b)[^\W\d]+){{0,2}}? $", re.IGNORECASE)
_AFTER = re.compile(rf" \(({FIGURE})\)")
_MOST = 6


def suggest(context: KeyContext, bestiary: Bestiary, room: Room) -> None:
    labels = {label_of(block)[0] for block in room.blocks}
    for block in room.blocks:
        if block.kind == "code" or label_of(block)[0]:
            continue
        text = prose.words_of(block.markdown)
        pasted = [one.who.lower() for one in pasted_in(block)]
        met = list(dict.fromkeys(pasted or _creatures(bestiary, text)))
        if met and "monsters" not in labels and not context.groups(room.id):
            context.say(
                block, "suggestion", f"to play them, add `Monsters: {', '.join(met[:_MOST])}`."
            )
        sums = [] if "treasure" in labels or id(block) in context.ties else SUM.finditer(text)
        if found := [found[0] for found in sums]:
            context.say(
                block, "suggestion", f"to play it, add `Treasure: {', '.join(found[:_MOST])}`."
            )


def _creatures(bestiary: Bestiary, text: str) -> Iterator[str]:
    """Those that are given a number. Any other mention may be of creatures elsewhere."""
    words, index = list(_WORD.finditer(text)), 0
    while index < len(words):
        for length in (3, 2, 1):
            start, end = words[index].start(), words[min(index + length, len(words)) - 1].end()
            if bestiary.exactly(text[start:end]):
                count = _AFTER.match(text, end) or _BEFORE.search(text[max(0, start - 50) : start])
                if count and count[1].lower() not in ("a", "an"):
                    yield f"{count[1].lower()} {text[start:end].lower()}"
                elif count:
                    yield english.a(text[start:end].lower())
                index += length - 1
                break
        index += 1
