"""`undercroft maze`: a maze on its own, to print and solve."""

import re
import secrets
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from undercroft import english, files
from undercroft.errors import OptionError

_ENDINGS = (".svg", ".png", ".pdf", ".txt")
_SIZE = re.compile(r"(\d{1,9})(?:\s*[x×*,]\s*(\d{1,9}))?", re.IGNORECASE)


def maze(
    *,
    size: str,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    islands: int | None = None,
    seed: str | None = None,
    solution: Annotated[bool, Parameter(negative=())] = False,
    force: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Draw a maze on its own, with one way from its edge to its centre.

    Parameters
    ----------
    size
        Its width and height in cells, such as 20x15.
    output
        The file to write, ending in .svg, .png, .pdf or .txt.
    islands
        How many pieces of wall stand free of the rest. The first surrounds the centre, so that
        following one wall misses it. There is one by default, from 5x5 up.
    seed
        Any text. The same seed gives the same maze, with or without its solution.
    solution
        Draw the way through.
    force
        Replace the file if it exists.
    """
    from undercroft.api import outputs
    from undercroft.engine.streams import Stream
    from undercroft.generator.layouts.puzzle import make_puzzle
    from undercroft.render import picture
    from undercroft.render.maze import maze_svg, maze_text, picture_size

    if not (sides := _SIZE.fullmatch(size.strip())):
        raise OptionError(f"--size {size}: give a width and a height in cells, such as 20x15.")
    ending = output.suffix.lower()
    if ending not in _ENDINGS:
        raise OptionError(f"{output}: the name must end in {english.listed(_ENDINGS, 'or')}.")
    outputs.vet([output], force=force)
    if seed is None:
        seed = str(secrets.randbelow(1_000_000))
    puzzle = make_puzzle(int(sides[1]), int(sides[2] or sides[1]), Stream(seed, "maze"), islands)
    drawn = (maze_text if ending == ".txt" else maze_svg)(puzzle, solution=solution)
    data: str | bytes = drawn
    if ending == ".png":
        data = picture.svg_to_png(drawn, *picture_size(puzzle))
    elif ending == ".pdf":
        data = picture.svg_to_pdf(drawn)
    files.write(output, data, overwrite=force)
    print(
        f"{output}: {puzzle.width}x{puzzle.height}, "
        f"{english.counted(puzzle.islands, 'island')}, seed {seed}"
    )
