"""`undercroft convert`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from undercroft import english
from undercroft.errors import OptionError


def convert(
    file: Path,
    /,
    *,
    rules: str,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    force: bool = False,
) -> None:
    """Restock the same place and story for another rule set.

    Parameters
    ----------
    file
        An adventure file.
    rules
        realms, diceless, d6 or bx.
    output
        Where to write the new adventure.
    force
        Replace the output if it is already there.
    """
    from undercroft.api import making, outputs, reading

    adventure = reading.load(file)
    outputs.vet([output], force=force, key=file if reading.is_key(file) else None)
    try:
        converted = making.convert(adventure, rules)
    except OptionError as error:
        raise OptionError(f"{file}: {error}") from None
    for warning in converted.warnings:
        print(f"Warning: {english.printable(warning)}", file=sys.stderr)
    print(converted.save(output, overwrite=force))
