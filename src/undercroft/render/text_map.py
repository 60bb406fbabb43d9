"""The map in a terminal. A cell is two characters wide, so that rooms keep their shape."""

from undercroft.adventure.chart import Chart, Doorway, Region
from undercroft.adventure.places import LinkKind
from undercroft.adventure.vocabulary import STEPS, Cell

_DOORS: dict[LinkKind, str] = {
    "door": "+",
    "stuck": "x",
    "locked": "L",
    "sealed": "X",
    "portcullis": "=",
    "secret": "S",
    "one-way": "!",
    "trapdoor": "O",
}
_MEANINGS = {
    "@": "you",
    "&": "companions",
    "?": "unexplored",
    **{mark: kind for kind, mark in _DOORS.items()},
    "<": "up or out",
    ">": "down",
    "*": "feature",
    "^": "trap",
    "o": "pillar",
    "~": "water",
    ":": "chasm",
}
_FLOOR = ". "
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
# A wall's piece, by which of north (1), east (2), south (4) and west (8) it runs on to.
_WALLS = "■│─└││┌├─┘─┴┐┤┬┼"


def text_map(chart: Chart, *, width: int, height: int) -> str:
    """At most `width` by `height` characters, about the party if the whole map will not fit."""
    tiles, party = _tiles(chart)
    if not tiles or width < 2 or height < 1:
        return ""
    columns = _span([x for x, _ in tiles], width // 2, party[0] if party else None)
    rows = _span([y for _, y in tiles], height, party[1] if party else None)
    drawn = ("".join(tiles.get((x, y), "  ") for x in columns).rstrip() for y in rows)
    return "\n".join(drawn).strip("\n")


def text_legend(drawn: str) -> str:
    """One line that explains the symbols on a map from `text_map`."""
    return "  ".join(f"{mark} {meaning}" for mark, meaning in _MEANINGS.items() if mark in drawn)


def _span(places: list[int], room: int, middle: int | None) -> range:
    low, high = min(places), max(places) + 1
    middle = (low + high) // 2 if middle is None else middle
    start = max(low, min(middle - room // 2, high - room))
    return range(start, min(high, start + room))


def _tiles(chart: Chart) -> tuple[dict[Cell, str], Cell | None]:
    floor = chart.cells()
    tiles = dict.fromkeys(floor, _FLOOR)
    tiles.update(dict.fromkeys(chart.water, "~~"))
    tiles.update(dict.fromkeys(chart.chasm, "::"))
    tiles.update(((int(x // 1), int(y // 1)), "o ") for x, y in chart.columns)
    tiles.update((piece.cell, _FLOOR) for piece in chart.furniture if piece.glyph == "span")
    tiles.update((piece.cell, "* ") for piece in chart.furniture if piece.keyed)
    tiles.update((piece.cell, "^ ") for piece in chart.furniture if piece.glyph == "trap")
    tiles.update((mouth.cell, "< " if mouth.kind == "entrance" else "> ") for mouth in chart.mouths)
    for door in chart.doorways:
        if mark := _door(door):
            tiles[door.cell or door.near] = f"{mark} "
        if not door.far_known and (step := STEPS.get(door.direction)):
            x, y = door.cell or door.near
            tiles.setdefault((x + step[0], y + step[1]), "? ")

    walls = {(x + dx, y + dy) for x, y in floor for dx, dy in _AROUND} - tiles.keys()
    tiles.update((cell, _wall(cell, walls, floor)) for cell in walls)

    party = []
    regions = {region.id: region for region in chart.regions}
    for area in dict.fromkeys(chart.party):
        party.append(_free_cells(regions[area], tiles)[0])
        tiles[party[-1]] = "& " if len(party) > 1 else "@ "
    for region in chart.regions:
        if region.label and region.kind == "room":
            _write(region, tiles)
    return tiles, party[0] if party else None


def _door(door: Doorway) -> str:
    if door.kind == "stairs":
        return "<" if door.direction == "up" else ">"
    return _DOORS.get(door.kind, "")


def _wall(cell: Cell, walls: set[Cell], floor: set[Cell]) -> str:
    """Two pieces of wall are joined only if they face the same floor."""
    x, y = cell
    joins = 0
    for bit, (dx, dy) in enumerate(STEPS.values()):
        flanks = ((x + n * dx + s * dy, y + n * dy + s * dx) for n in (0, 1) for s in (-1, 1))
        if (x + dx, y + dy) in walls and not floor.isdisjoint(flanks):
            joins |= 1 << bit
    return _WALLS[joins] + ("─" if joins & 2 else " ")


def _free_cells(region: Region, tiles: dict[Cell, str]) -> list[Cell]:
    """A region's cells, bare floor first, from its middle outwards."""
    mx, my = (sum(axis) / len(region.cells) for axis in zip(*region.cells, strict=True))
    return sorted(
        region.cells,
        key=lambda cell: (tiles[cell] != _FLOOR, abs(cell[0] - mx) + abs(cell[1] - my), cell),
    )


def _write(region: Region, tiles: dict[Cell, str]) -> None:
    label = "".join(c if c.isascii() and c.isprintable() else "_" for c in region.label)
    pairs = [label[n : n + 2].ljust(2) for n in range(0, len(label), 2)]
    for x, y in _free_cells(region, tiles):
        cells = [(x + n, y) for n in range(len(pairs))]
        if all(tiles.get(cell) in (_FLOOR, "~~", "::", "o ", "* ") for cell in cells):
            tiles.update(zip(cells, pairs, strict=True))
            return
