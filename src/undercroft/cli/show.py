"""`undercroft show`."""

import json as json_module
from pathlib import Path

_WIDEST = 100


def show(file: Path, /, *, json: bool = False) -> None:
    """Print the referee's key: the story, then every room with all that can happen in it.

    Parameters
    ----------
    file
        An adventure file.
    json
        Print the outline as JSON.
    """
    from undercroft.api import reading

    adventure = reading.load(file)
    if json:
        print(json_module.dumps(reading.outline(adventure), indent=2))
        return

    from rich.console import Console

    from undercroft.render.key.terminal import key_lines

    console = Console(highlight=False)
    lines = key_lines(reading.key(adventure), console, min(console.width, _WIDEST))
    if console.is_terminal:
        console.print(*lines, sep="\n", soft_wrap=True)
    else:
        print("\n".join(line.plain for line in lines))
