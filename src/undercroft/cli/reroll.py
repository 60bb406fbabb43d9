"""`undercroft reroll`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from undercroft.errors import OptionError


def reroll(
    file: Path,
    /,
    *,
    area: str,
    seed: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    force: bool = False,
) -> None:
    """Give one area new contents, and put right whatever pointed at it.

    Parameters
    ----------
    file
        An adventure file. It is changed in place, unless -o names another. A written key is never
        changed: the adventure goes beside it, as JSON.
    area
        The area's number, as `undercroft show` gives it.
    seed
        Any text. The same seed gives the same new room.
    output
        Write the changed adventure here.
    force
        Replace the output if it is already there, or what you wrote in the area.
    """
    from undercroft.api import editing, making, outputs, reading

    adventure = reading.load(file)
    key = file if reading.is_key(file) else None
    output = output or (file.with_suffix(".json") if key else file)
    in_place = not key and outputs.same_file(output, file)
    if not in_place:
        outputs.vet([output], force=force, key=key)
    going = [
        w for one in adventure.areas if one.id == area for w in editing.at_stake(adventure, one)
    ]
    if going and in_place and not force:
        raise OptionError(
            f"{file}: that would replace what you wrote in area {area}: {'; '.join(going)}. "
            "Write a copy with -o, or replace it with --force."
        )
    try:
        changed = making.reroll(adventure, area, seed)
    except OptionError as error:
        raise OptionError(f"{file}: {error}") from None
    scenes = [[a.scenes for a in one.areas if a.id == area] for one in (adventure, changed)]
    if scenes[0] == scenes[1]:
        print(
            f"The story rests on area {area}, so only its creatures and tests were rerolled.",
            file=sys.stderr,
        )
    print(changed.save(output, overwrite=force or in_place))
