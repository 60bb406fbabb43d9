"""Monsters from a spreadsheet's CSV: a heading for each figure, and a row for each monster."""

import csv
import io
import re
from collections.abc import Iterator

from undercroft.content.sources import Fault, PackError, Source

_DELIMITERS = ",;\t|"
_NAMES = ("name", "monster", "monster_name", "creature")
_TOTALS = {"total", "totals", "sum", "average"}
_TITLE_ROWS = 50
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,15})?E[-+]0?[0-9]", re.IGNORECASE)
_ASIDE = re.compile(r"\((?!(?:a|de)sc)[^()]*\)")

Cells = dict[str, str]
"""By heading. One that comes again has a space after it for each time."""
SURPLUS = "!"
"""Under this is the cure for a row that has more cells than there are headings."""


def key_for(heading: str) -> str:
    """ "Hit Dice" as `hit_dice`. A note in brackets, such as "(ft)", is no part of it."""
    return "_".join(re.findall(r"[^\W_]+", _ASIDE.sub("", heading.lower())))


def is_table(text: str) -> bool:
    return _layout(text) is not None


def read_rows(source: Source) -> Iterator[tuple[int, Cells]]:
    """The filled cells of each row below the headings, with the number that a spreadsheet shows."""

    def refuse(place: str, cure: str) -> PackError:
        return PackError([Fault(source.path + place, cure)])

    if (layout := _layout(source.text)) is None:
        raise refuse("", "no row holds headings. Add one with `name` and the monsters' figures.")
    delimiter, top, keys = layout
    headings = [key and key + " " * keys[:place].count(key) for place, key in enumerate(keys)]
    last = max(place for place, key in enumerate(keys) if key)
    number = found = 0
    try:
        for number, row in enumerate(_rows(source.text, delimiter, strict=True), 1):
            cells = [_plain(cell.strip()) for cell in row]
            # A row with one cell filled is a subheading or a footnote.
            if number <= top or sum(map(bool, cells)) < 2 or _keys(row) == keys:
                continue
            if _TOTALS.intersection(map(key_for, cells[keys.index("name") :][:1])):
                continue
            filled = {k: cell for k, cell in zip(headings, cells, strict=False) if k and cell}
            if any(cells[len(keys) :]):
                cure = f"it has more cells than headings. Quote any text that holds {delimiter!r}."
                filled[SURPLUS] = cure
            elif margin := [cell for cell in cells[last + 1 :] if cell[:1].isalpha()]:
                filled[" notes"] = " ".join(margin)
            found += 1
            yield number, filled
    except csv.Error as error:
        cure = f"broken CSV ({error}). Close the quotation mark, or save the sheet again."
        raise refuse(f", row {number + 1}", cure) from None
    if not found:
        raise refuse(f", row {top}", "there is no monster below these headings. Give each a row.")


def _plain(cell: str) -> str:
    """A spreadsheet may save 3 as 3E+00."""
    return f"{float(cell.replace(',', '.')):.15g}" if _SCIENTIFIC.fullmatch(cell) else cell


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _keys(row: list[str]) -> list[str]:
    keys = [key_for(cell[:200]) for cell in row[:1000]]
    first = next((name for name in _NAMES if name in keys), None)
    return ["name" if key == first else key for key in keys]


def _layout(text: str) -> tuple[str, int, list[str]] | None:
    """The delimiter, and the number and keys of the row of headings.

    `csv.Sniffer` is misled by a title row, so each delimiter is tried until `name` turns up.
    """
    head = text[: csv.field_size_limit() - 1]
    layouts = [
        (delimiter, number, keys)
        for delimiter in _DELIMITERS
        for number, row in zip(range(1, _TITLE_ROWS), _rows(head, delimiter), strict=False)
        if "name" in (keys := _keys(row)) and sum(map(bool, keys)) > 1
    ]
    return max(layouts, key=lambda layout: _likelihood(layout[2], layout[1]), default=None)


def _likelihood(keys: list[str], number: int) -> tuple[int, int]:
    """A row with a figure in it is a monster's, whose type may well be "Monster"."""
    return (0 if any(key[:1].isdigit() for key in keys) else len(set(keys) - {""})), -number
