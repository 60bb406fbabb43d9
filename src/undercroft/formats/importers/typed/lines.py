"""Telling the rows of a typed map from the words around it, and one floor from the next."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from undercroft import limits
from undercroft.formats.importers.survey import check_size
from undercroft.formats.importers.typed.alphabet import FLOORS, STAIRS, WALLS, WORD

_DRAWN = frozenset(WALLS + FLOORS + STAIRS + "+~SsX")
_EDGES = frozenset(WALLS + "+XSD")
_FENCE = re.compile(r"\s*(?:```|~~~[a-z])")
_UNSEEN = re.compile(r"\u200b|\x1b\[[\d;]*m")
"""What comes along from a web page, or from a terminal that shows colour."""
_GAP = re.compile(r"(?<=\S)(?: {2,}|\t)\s*")
_HEADING = re.compile(
    r"(?:(?:dungeon )?(?:level|floor|lvl|storey|deck)\.? ?"
    r"(?P<number>-?\d{1,3}|[ivx]{1,4}|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"|(?P<named>(?:ground|first|second|third|fourth|top|upper|middle|lower|\d+(?:st|nd|rd|th))"
    r" (?:level|floor|storey|deck)))"
    r"(?: ?[-–—:.,(]+ ?(?P<name>[^()]{0,80})\)?)?",
    re.IGNORECASE,
)
_ORNAMENT = "#*=-_[]~ \t"


class Line(NamedTuple):
    number: int
    text: str


@dataclass(slots=True)
class TypedFloor:
    rows: list[Line] = field(default_factory=list)
    words: list[Line] = field(default_factory=list)
    name: str = ""


def floors_in(text: str, name: str, first_line: int) -> list[TypedFloor]:
    """Each has rows. Words belong to the floor of the heading or the drawing above them."""
    floors = [TypedFloor()]
    current, headed = floors[0], dict[str, TypedFloor]()
    for drawn, lines in _runs(_lines(text, name, first_line)):
        if drawn:
            for rows in _drawings(lines):
                if current.rows:
                    floors.append(current := TypedFloor())
                for number, typed in rows:
                    row, aside = _parted(typed)
                    current.rows.append(Line(number, row))
                    current.words += [Line(number, aside)] if aside else []
            continue
        for line in lines:
            if not (heading := _heading(line.text)):
                current.words.append(line)
                continue
            # A list of rooms below the last map may repeat the headings.
            which = (heading["number"] or heading["named"]).lower()
            if which not in headed and floors[-1].rows:
                floors.append(TypedFloor())
            current = headed.setdefault(which, floors[-1])
            current.name = current.name or heading["name"] or heading["named"] or ""
    if len(floors) > 1 and not floors[-1].rows:
        floors[-2].words += floors[-1].words
    return [floor for floor in floors if floor.rows]


def _lines(text: str, name: str, first_line: int) -> list[Line]:
    text = text.rstrip()
    limits.within(len(text), limits.TYPED_MAP_LENGTH, "characters in a typed map", name)
    limits.within(text.count("\n") + 1, limits.TYPED_MAP_LINES, "lines in a typed map", name)
    lines = []
    for number, line in enumerate(text.split("\n"), first_line):
        if len(line.rstrip()) > limits.TEXT_LENGTH:
            check_size(len(line.rstrip()), 1, f"{name}, line {number}")
        if not _FENCE.match(line):
            lines.append(Line(number, _UNSEEN.sub("", line).rstrip()))
    return lines


def _heading(text: str) -> re.Match[str] | None:
    return _HEADING.fullmatch(" ".join(text.strip(_ORNAMENT).split()))


def _parted(line: str) -> tuple[str, str]:
    """A row of the map, and any words typed to the right of it."""
    # A word processor turns three dots into an ellipsis, and spaces into ones that don't break.
    row = unicodedata.normalize("NFKC", line)
    if (word := WORD.search(row)) and row[-1] not in _EDGES:
        for gap in reversed(list(_GAP.finditer(row, 0, word.start()))):
            head = row[: gap.start()]
            if head[-1] in _DRAWN and len(head.strip()) > 2 and _is_drawn(head):
                return head, row[gap.end() :]
    return row, ""


def _is_drawn(row: str) -> bool:
    """Whether it is meant as a row of the map, though it may have a slip in it."""
    signs = "".join(row.split())
    drawn = sum(map(_DRAWN.__contains__, signs))
    if drawn == len(signs):
        return bool(signs)
    return len(signs) > 2 and drawn > len(signs) / 2 and not WORD.search(row)


def _runs(lines: list[Line]) -> list[tuple[bool, list[Line]]]:
    """Stretches of rows, with any blank lines among them, and stretches of words."""
    drawn: list[bool] = []
    for blank, group in groupby(lines, lambda line: not line.text):
        texts = [line.text for line in group]
        drawn += [bool(drawn) and drawn[-1]] * len(texts) if blank else _rows_among(texts)
    runs = []
    for is_map, pairs in groupby(zip(drawn, lines, strict=True), lambda pair: pair[0]):
        run = [line for _, line in pairs]
        rows = [line.text for line in run if line.text]
        # A rule under a title, or three dots in the story, is no map.
        if not is_map or _is_map(rows):
            runs.append((is_map, run))
    return runs


def _is_map(rows: list[str]) -> bool:
    signs = set("".join(rows).replace("…", "."))
    if len(rows) == 1:
        return not signs.isdisjoint(FLOORS) and not signs.isdisjoint(WALLS)
    return len(rows) > 2 or not signs.isdisjoint(FLOORS)


def _rows_among(texts: list[str]) -> list[bool]:
    """A line that is mostly numbers or names is a row too, if there are rows above and below."""
    drawn = [_is_drawn(_parted(text)[0]) for text in texts]
    sure = [index for index, is_row in enumerate(drawn) if is_row]
    for index in range(sure[0], sure[-1]) if sure else ():
        text = _parted(texts[index])[0].strip()
        if not (drawn[index] or _heading(text)):
            drawn[index] = not WORD.search(text) or {text[0], text[-1]} <= _EDGES
    return drawn


def _drawings(lines: list[Line]) -> list[list[Line]]:
    """A blank line parts two floors if stairs lead from one to the other."""
    groups = [list(group) for filled, group in groupby(lines, lambda n: bool(n.text)) if filled]
    if all(len(group) == 1 for group in groups):
        return [[group[0] for group in groups]]
    drawings, descends = [list[Line]()], False
    for group in groups:
        text = "".join(line.text for line in group)
        if len(group) == 1 and len(set(text.strip())) == 1 and text[-1] in "-=_":
            continue
        if drawings[-1] and _is_wall(drawings[-1][-1].text) and _is_wall(group[0].text):
            if descends and "<" in text:
                drawings.append([])
                descends = False
            else:
                drawings[-1].append(Line(group[0].number - 1, ""))
        drawings[-1] += group
        descends = descends or ">" in text
    return drawings


def _is_wall(line: str) -> bool:
    return set(_parted(line)[0]) <= {*_EDGES, " ", "\t"} and len("".join(line.split())) > 2
