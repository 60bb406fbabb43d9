"""`undercroft export`."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from undercroft import files
from undercroft.cli._opening import opened

Switch = Annotated[bool, Parameter(negative="")]


def export(
    file: Path,
    /,
    *,
    to: str,
    output: Annotated[str, Parameter(name=["--output", "-o"])] = ".",
    floor: int | None = None,
    area: Annotated[list[str] | None, Parameter(negative="")] = None,
    player: Switch = False,
    paper: str = "a4",
    style: str | None = None,
    party: Path | None = None,
    stats: str = "full",
    preset: str | None = None,
    pixels: int | None = None,
    force: Switch = False,
) -> None:
    """Write an adventure out for paper, for reading, or for a virtual tabletop.

    Parameters
    ----------
    file
        An adventure file.
    to
        svg or png (the map); pdf (the module); onepage, cards, handouts or tiles (for the table);
        html or md (to read); dd2vtt or foundry (for virtual tabletops).
    output
        The file to write, or a folder to write in. Further files go beside it.
    floor
        One floor alone.
    area
        One area alone, for svg, png, cards and tiles. Give it again, or use commas, for more.
    player
        Only what players may see: no secret doors or what lies behind them, traps or numbers.
    paper
        a4, letter, a3, a5 (a booklet), or 4x6 to print cards straight on to index cards.
    style
        ink, colour, or plain to save toner. Tabletops have colour by default, and all else ink.
    party
        A JSON file of your own characters, to print in place of the ready-made ones.
    stats
        full, or none to print it for any game: plain words in place of every figure.
    preset
        roll20 or owlbear: a png that is sized for that tabletop's grid.
    pixels
        Pixels to a 5 ft square, for png, dd2vtt and foundry.
    force
        Replace files that are already there.
    """
    from undercroft.api import exporting, outputs

    adventure = opened(file)
    target = Path(output)
    into_folder = output.endswith(("/", os.sep)) or os.path.isdir(target)  # noqa: PTH112 (never raises)
    stem, ending = target.stem, target.suffix
    tabletop = preset is not None or to.lower() in exporting.TABLETOP_FORMATS
    # In "crypt.2" the dot starts no ending, and a tabletop would cut the name there.
    unended = tabletop and not re.fullmatch(r"(\.[a-zA-Z][a-zA-Z0-9]*)?", ending)
    made = exporting.export(
        adventure,
        to,
        floor=floor,
        areas=[part.strip() for given in area or () for part in given.split(",") if part.strip()],
        player=player,
        paper=paper,
        style=style,
        party=party,
        stats=stats,
        preset=preset,
        pixels=pixels,
        stem=None if into_folder else target.name if unended else stem,
    )
    paths = [(target if into_folder else target.parent) / name for name in made.files]
    # The main file takes the ending that was asked for, unless each floor has its own.
    main = paths[0]
    others = [path for path in paths[1:] if not path.name.endswith("-import.json")]
    one_main = all(path.suffix != main.suffix for path in others)
    asked = main.with_name(main.stem + ending)
    if one_main and not (into_folder or unended or asked in paths):
        paths[0] = asked
    outputs.vet(paths, force=force, adventure=file, party=party)
    files.write_all(dict(zip(paths, made.files.values(), strict=True)), overwrite=force)
    print(*paths, sep="\n")
    for warning in made.warnings:
        print(f"Warning: {warning.replace(main.name, paths[0].name)}", file=sys.stderr)
