"""Drawing a maze on its own, as SVG or as a text map."""

import re
from collections.abc import Iterator
from itertools import pairwise

from undercroft.generator.layouts.puzzle import Puzzle

_CELL = 100
_MARGIN = 1.5
"""In cells: room for the arrow at the entrance."""
_RUN = re.compile(b"\x01+")
_SOLUTION = "#c8402f"


def picture_size(maze: Puzzle) -> tuple[int, int]:
    """In pixels, with a whole number to each cell."""
    cell = max(4, min(40, 2400 // max(maze.width, maze.height) // 2 * 2))
    return int((maze.width + 2 * _MARGIN) * cell), int((maze.height + 2 * _MARGIN) * cell)


def maze_svg(maze: Puzzle, *, solution: bool = False) -> str:
    width, height = picture_size(maze)
    across, down = (int((side + 2 * _MARGIN) * _CELL) for side in (maze.width, maze.height))
    (start, _), (x, y) = maze.solution[0], maze.solution[-1]
    route = ""
    if solution:
        steps = "".join(f"l{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(maze.solution))
        route = (
            f'<path class="solution" d="M{start}.5 0v.5{steps}" stroke="{_SOLUTION}" '
            'stroke-width=".28" stroke-linejoin="round" stroke-linecap="round"/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {across} {down}" role="img">'
        f"<title>A maze of {maze.width} by {maze.height} cells</title>"
        f'<rect width="{across}" height="{down}" fill="#fff"/>'
        f'<g transform="scale({_CELL}) translate({_MARGIN} {_MARGIN})" fill="none">{route}'
        f'<path class="walls" d="{"".join(_walls(maze))}" stroke="#111" stroke-width=".16" '
        'stroke-linecap="square"/>'
        f'<path d="M{start}.5 -.15l-.35 -.5h.22v-.45h.26v.45h.22z" fill="#111"/>'
        f'<circle cx="{x}.5" cy="{y}.5" r=".29" fill="{_SOLUTION}"/></g></svg>\n'
    )


def _walls(maze: Puzzle) -> Iterator[str]:
    """Each straight run of wall as one stroke."""
    width, height, entrance = maze.width, maze.height, maze.solution[0][0]
    yield f"M0 0h{entrance}M{entrance + 1} 0H{width}M0 0v{height}"
    for y in range(height):
        for run in _RUN.finditer(maze.south[y * width : (y + 1) * width]):
            yield f"M{run.start()} {y + 1}H{run.end()}"
    for x in range(width):
        for run in _RUN.finditer(maze.east[x::width]):
            yield f"M{x + 1} {run.start()}V{run.end()}"


def maze_text(maze: Puzzle, *, solution: bool = False) -> str:
    """With no solution on it, this is a text map that can be stocked like any other."""
    rows = [["#"] * (2 * maze.width + 1) for _ in range(2 * maze.height + 1)]
    for node, (east, south) in enumerate(zip(maze.east, maze.south, strict=True)):
        y, x = divmod(node, maze.width)
        rows[2 * y + 1][2 * x + 1 : 2 * x + 3] = ".#" if east else ".."
        rows[2 * y + 2][2 * x + 1] = "#" if south else "."
    for (ax, ay), (bx, by) in pairwise(maze.solution) if solution else ():
        rows[2 * ay + 1][2 * ax + 1] = rows[ay + by + 1][ax + bx + 1] = "o"
    (start, _), (x, y) = maze.solution[0], maze.solution[-1]
    rows[0][2 * start + 1], rows[2 * y + 1][2 * x + 1] = "<", ">"
    return "".join("".join(row) + "\n" for row in rows)
