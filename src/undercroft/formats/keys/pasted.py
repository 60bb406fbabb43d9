"""Stat blocks that stand in a key's prose, as a module has them: "Goblins (4): AC 6, HD 1-1"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from undercroft import limits
from undercroft.adventure import prose
from undercroft.adventure.manuscript import Block
from undercroft.content.stat_blocks import figures_of, spans_in
from undercroft.formats.keys.phrases import COUNT, FIGURE

_NAME = r"[^\W\d_][\w'’*-]*"
_TAIL = rf"(?: ?\({FIGURE}\)| [x×] ?{FIGURE})?"
_WHOLE = re.compile(rf"(?:{COUNT} (?:[x×] )?)?{_NAME}(?:,? {_NAME}){{0,3}}{_TAIL}", re.IGNORECASE)
_SENTENCE = re.compile(r"\b(?:is|are|has|have|holds?|with|by|here|there)\b", re.IGNORECASE)
_LAST = re.compile(rf"(?:\b{COUNT} (?:{_NAME} ){{0,2}}?)?{_NAME}{_TAIL}$", re.IGNORECASE)


class Pasted(NamedTuple):
    who: str
    """With their number, if it is given."""
    figures: str
    leads: bool
    """No other words of its sentence come before it."""
    after: str
    """The words from there to the next one."""

    def line(self) -> str:
        """As a `Monsters:` line would have it."""
        after = re.sub(r"[()\[\]]", "", self.after).strip(" .,;:")
        return f"{self.who.replace(',', '')} ({self.figures}{after and ', '}{after})"


def pasted_in(block: Block) -> list[Pasted]:
    if block.kind not in ("paragraph", "item") or len(block.markdown) > limits.PLAYED_LENGTH:
        return []
    text = prose.words_of(block.markdown)
    found: list[Pasted] = []
    at = 0
    for start, end in _whole_blocks(text):
        before = text[at:start].rstrip(" \n:.–—-([")
        clause = re.split(r"[.;:!?\n)\]] ", f" {before}".replace(") ", ")  "))[-1].strip()
        leads = bool(_WHOLE.fullmatch(clause) and not _SENTENCE.search(clause))
        who = clause if leads else (named := _LAST.search(clause[-80:])) and named[0]
        if who:
            between = before.removesuffix(who)
            if found:
                found[-1] = found[-1]._replace(after=between)
            leads = leads and bool(found or not between)
            found.append(Pasted(who, text[start:end], leads, text[end:]))
            at = end
    return found


def _whole_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Each has hit dice and something more. A word or two may break its run of figures."""
    opened = None
    for start, end in spans_in(text):
        start = opened[0] if opened and start - opened[1] < 30 else start
        figures = figures_of(text[start:end])[0]
        opened = None if "hit_dice" in figures else (start, end)
        if not opened and len(figures) > 1:
            yield start, end
