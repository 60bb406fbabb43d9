"""Opens the adventure that a command was given."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from undercroft import english

if TYPE_CHECKING:
    from undercroft.adventure.model import Adventure


def opened(file: Path) -> "Adventure":
    """Any lines of a written key that cannot be played are named first."""
    from undercroft.api import reading

    adventure = reading.load(file)
    for fault in adventure.manuscript.faults if adventure.manuscript else ():
        print(f"Warning: {file}: {english.printable(fault)}", file=sys.stderr)
    return adventure
