"""Finds the maps that are typed in a key."""

import re

from undercroft.formats.keys.remarks import Remark

_FENCE = re.compile(r"\s*(```|~~~)[`~]*\s*(\w*)")
_ROW = re.compile(r"\s*#[#.+<>\dA-Z ~^=|/-]*#\s*")
_FEWEST_ROWS = 3


def take_maps(text: str, remarks: list[Remark]) -> tuple[list[tuple[str, int]], str]:
    """Each map with the number of its first line, and the text with those lines blank."""
    lines, maps, index = text.split("\n"), [], 0
    while index < len(lines):
        start = end = index
        if fence := _FENCE.match(lines[index]):
            rest = range(index + 1, len(lines))
            end = next((n for n in rest if lines[n].lstrip().startswith(fence[1])), 0)
            named = fence[2].lower() == "map"
            if not end:
                end = next((n for n in rest if not lines[n].strip()), len(lines))
                cure = f"this block is never closed. Put {fence[1]} on a line after it."
                remarks.append(Remark(index + 1, "fault", cure))
                lines[index] = ""
            rows, index = lines[start + 1 : end], end + 1
            if named or sum(bool(_ROW.fullmatch(row)) for row in rows) >= _FEWEST_ROWS:
                maps.append(("\n".join(rows), start + 2))
                lines[start:index] = [""] * len(lines[start:index])
            continue
        while end < len(lines) and _ROW.fullmatch(lines[end]):
            end += 1
        index = max(end, index + 1)
        if end - start >= _FEWEST_ROWS and "###" in lines[start] and "###" in lines[end - 1]:
            maps.append(("\n".join(lines[start:end]), start + 1))
            lines[start:end] = [""] * (end - start)
    return maps, "\n".join(lines)
