"""`undercroft pack`."""

import sys
from pathlib import Path
from typing import Literal

from undercroft import english
from undercroft.errors import FileError, OptionError


def pack(
    action: Literal["new", "check"], path: Path, /, *, theme: str | None = None, force: bool = False
) -> None:
    """Start or check a pack of your own monsters, items, traps, rooms, themes and house rules.

    Parameters
    ----------
    action
        new writes a commented example. check names each fault with its file, place and cure.
    path
        A folder, one .toml file, or a .csv of monsters.
    theme
        For new: start from a copy of this theme of ours, such as tomb.
    force
        For new: replace files that are already there.
    """
    from undercroft.api import homebrew

    if action == "new":
        for file in homebrew.start(path, theme, overwrite=force):
            print(file)
        print(f"Edit it, then try: undercroft new --pack {path}", file=sys.stderr)
        return
    if theme or force:
        raise OptionError("--theme and --force are for `pack new`. Leave them out.")
    found = homebrew.read(path)
    faults, advice = homebrew.review(found)
    if faults:
        raise FileError("\n  ".join((f"{path}: {english.counted(len(faults), 'fault')}.", *faults)))
    print(english.printable(f"{path}: sound. It holds {english.listed(homebrew.contents(found))}."))
    for note in advice:
        print(f"  Advice. {english.printable(note)}")
