"""donjon's TSV map: a table with a short code in each cell of floor.

It may have been through a spreadsheet, which changes the separator and may add quotes or a title.
"""

import csv
import re
import unicodedata
from collections import Counter
from pathlib import PurePath

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.entrance_and_goal import finish, orient
from undercroft.formats.importers.survey import Survey, SurveyedDoor, check_size, trace
from undercroft.generator.layouts.grid import beside, bounds

_DOORS = {
    code + side: door
    for code, door in (
        ("D", SurveyedDoor()),
        ("DS", SurveyedDoor("secret")),
        ("DP", SurveyedDoor("portcullis")),
    )
    for side in "TBLR"
}
_CODES = {"F", "SU", "SUU", "SD", "SDD", *_DOORS}
_ANY_CODE = re.compile(rf"\b({'|'.join(sorted(_CODES))})\b", re.IGNORECASE)
_TWO_FLOORS = re.compile(r'\bF"? {0,9}([\t,;|]) {0,9}"?F\b', re.IGNORECASE)
_DOWNLOAD = re.compile(r"(.+?)(?: \d+)? ?\(tsv\)")


def recognises(text: str) -> bool:
    return bool(_TWO_FLOORS.search(text))


def read(text: str, name: str) -> Plan:
    codes, captions = _table(text, name)
    survey = Survey(name, floor=set(codes))
    survey.doors = {cell: _DOORS[code] for cell, code in codes.items() if code in _DOORS}
    for cell, code in codes.items():
        # A staircase is two cells long, and ends at the one with the doubled letter.
        half = code in ("SU", "SD") and code + code[1] in map(codes.get, beside(cell))
        if code in ("SU", "SUU", "SD", "SDD") and not half:
            survey.stairs[cell] = "entrance" if code[1] == "U" else "descent"
    if unknown := sorted(set(codes.values()) - _CODES):
        shown = english.listed(repr(code[:20]) for code in unknown[:5])
        survey.warnings.append(f"Cells with an unknown code ({shown}) were taken to be floor.")
    survey.infer_rooms()
    survey.warnings.append(
        "A TSV map names no rooms, so floor that is two cells wide or more was taken to be one."
    )
    sketch = trace(survey)
    downloaded = _DOWNLOAD.match(PurePath(name).name)
    sketch.title = captions[0].lstrip("# ") if captions else downloaded[1] if downloaded else ""
    sketch.notes = "\n".join(captions[1:])
    orient(sketch)
    return finish(sketch, name)


def _table(text: str, name: str) -> tuple[dict[Cell, str], list[str]]:
    """The code in each cell, counted from the map's own corner, and any lines of words."""
    first = _TWO_FLOORS.search(text)
    assert first
    # A spreadsheet may pad the table far past the map, but not this far.
    lines = text.strip("\n").split("\n", 4 * limits.FLOOR_SIDE)
    if "\n" in lines[-1].rstrip("\t,;| \n"):
        check_size(lines[0].count(first[1]) + 1, text.count("\n"), name)
    lines = [line.rstrip("\t,;| \n") for line in lines if not line.lower().startswith("sep=")]
    if len(lines) > 4 and not any(text.strip("\n").split("\n")[1::2]):
        lines = lines[::2]  # every line end was doubled
    width = max(line.count(first[1]) for line in lines)
    check_size(width, sum(bool(_ANY_CODE.search(line)) for line in lines), name)
    codes: dict[Cell, str] = {}
    captions = []
    for y, line in enumerate(lines):
        line = unicodedata.normalize("NFKC", line)
        try:
            fields = next(csv.reader([line], delimiter=first[1], skipinitialspace=True), [])
        except csv.Error:
            raise _not_a_map(name, f"line {y + 1} cannot be read as a row of cells") from None
        row = {(x, y): code for x, field in enumerate(fields) if (code := field.strip().upper())}
        if _CODES.isdisjoint(row.values()):
            captions += [" ".join(" ".join(fields).split())] if row else []
        else:
            codes |= row
    counts = Counter(code in _CODES for code in codes.values())
    if counts[True] <= 4 * counts[False] + len(captions):
        raise _not_a_map(name, "this table holds more than a map's codes, such as F and DT")
    left, top, _, _ = bounds(codes)
    return {(x - left, y - top): code for (x, y), code in codes.items()}, captions


def _not_a_map(name: str, fault: str) -> FileError:
    return FileError(f"{name}: {fault}. Download the TSV map from donjon again.")
